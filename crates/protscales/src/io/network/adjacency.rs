//! A square matrix of weights, with the same proteins along its top and its side.

use itertools::Itertools;

use super::{Collector, Reader};
use crate::Result;
use crate::io::row::{Row, is_missing, parse_number};
use crate::io::rows::{Fate, Format, Rows};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> = Format {
    name: "adjacency",
    options: &["min"],
    recognise: |rows| Layout::of(rows).is_some(),
    read,
};

struct Layout {
    header_line: u64,
    /// The header's cell that names the first protein.
    first_label: usize,
    /// The column of the rows' proteins.
    side: usize,
}

impl Layout {
    /// Finds a row that ends with the proteins of the rows below it, in their order.
    fn of(rows: &Rows) -> Option<Self> {
        let sample: Vec<&Row> = rows.sample().collect();
        let mut places =
            (0..sample.len().min(10)).flat_map(|top| (0..3).map(move |side| (top, side)));
        places.find_map(|(top, side)| {
            let (header, below) = (sample[top], &sample[top + 1..]);
            let first = below.first()?.get(side);
            let first_label = header.iter().position(|cell| cell == first && !cell.is_empty())?;
            let labels = header.iter().take(header.width()).skip(first_label);
            // A few labels may be misspelled, so that reading can name them.
            let is_header = 10 * labels.clone().unique().count() >= 9 * labels.clone().count()
                && labels.clone().count() >= below.len();
            let matching = labels.zip(below).filter(|(label, row)| *label == row.get(side)).count();
            let holds_weight = |row: &&Row| {
                row.iter()
                    .skip(first_label.max(1))
                    .all(|cell| is_missing(cell) || parse_number(cell).is_some())
            };
            let is_square = is_header && matching > 2 && 10 * matching >= 9 * below.len();
            (is_square && below.iter().all(|row| holds_weight(row) && row.len() >= header.width()))
                .then_some(Self { header_line: header.line, first_label, side })
        })
    }
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<()> {
    let found = Layout::of(&rows)
        .and_then(|layout| Some((rows.take_header(|row| row.line == layout.header_line)?, layout)));
    let (header, Layout { first_label, side, .. }) = found.ok_or_else(|| {
        rows.error(
            "its rows and columns do not name the same proteins in the same order; sort them alike",
        )
    })?;
    let mut labels = rows.sample().zip(header.iter().take(header.width()).skip(first_label));
    if let Some((row, label)) = labels.find(|(row, label)| row.get(side) != *label) {
        let (own, label) = (quoted(row.get(side)), quoted(label));
        return Err(
            row.error(format!("this row is called {own}, but its column {label}; correct one"))
        );
    }
    drop(labels);
    // R writes no cell above the rows' labels.
    let shift = usize::from(first_label == 0);
    collector.gather(rows, |collector, row| {
        row.require(header.width() + shift)?;
        for column in
            (first_label..header.width()).filter(|column| !is_missing(row.get(column + shift)))
        {
            collector.scored(
                row,
                [row.get(side), header.get(column)],
                row.number(column + shift, "weight")?,
                1.0,
            )?;
        }
        Ok(Fate::Used)
    })?;
    collector.is_scored = collector.edges.iter().any(|edge| edge.weight != 1.0);
    collector.has_many_pairs_a_row = true;
    Ok(())
}
