//! A square matrix of weights, with the same proteins along its top and its side.

use itertools::Itertools;

use super::collector::{Collector, Reader};
use super::weights::Weights;
use crate::io::format::{Format, Test};
use crate::io::row::{Row, is_missing, parse_number};
use crate::io::rows::{Fate, Rows, TOP_ROWS};
use crate::text::quoted;
use crate::{Result, Set};

pub(super) const FORMAT: Format<Reader> = Format {
    name: "adjacency",
    options: &["weights", "min"],
    test: Test::Shape(|rows| Layout::of(rows).is_some()),
    read,
};

/// The rows' proteins stand in one of this many leading columns.
const LABEL_COLUMNS: usize = 3;

struct Layout {
    header_line: u64,
    /// The header's cell that names the first protein.
    first_label: usize,
    /// The column of the rows' proteins.
    side: usize,
}

impl Layout {
    /// Finds a row that ends with the proteins of the rows below it, in any order.
    fn of(rows: &Rows) -> Option<Self> {
        let sample: Vec<&Row> = rows.sample().collect();
        let mut places = (0..sample.len().min(TOP_ROWS)).cartesian_product(0..LABEL_COLUMNS);
        places.find_map(|(top, side)| {
            let (header, below) = (sample[top], &sample[top + 1..]);
            let is_weight = |cell: &str| is_missing(cell) || parse_number(cell).is_some();
            // R writes no cell above the rows' labels.
            let first_label = if below.first()?.len() > header.len() { 0 } else { side + 1 };
            let cells = header.iter().take(header.width()).skip(first_label);
            let labels: Set<&str> = cells.clone().collect();
            let own: Set<&str> = below.iter().map(|row| row.get(side)).collect();
            // A few labels may be misspelled, so that reading can name them.
            let is_nearly = |part: usize, whole: usize| 10 * part >= 9 * whole;
            let matching = own.intersection(&labels).count();
            let is_square = matching > 2
                && is_nearly(matching, below.len())
                && is_nearly(labels.len(), cells.count());
            let holds_weights = |row: &&Row| {
                row.len() >= header.width() && row.iter().skip(side + 1).all(is_weight)
            };
            (is_square && below.iter().all(holds_weights)).then_some(Self {
                header_line: header.line,
                first_label,
                side,
            })
        })
    }
}

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<()> {
    let found = Layout::of(rows)
        .and_then(|layout| Some((rows.take_header(|row| row.line == layout.header_line)?, layout)));
    let (header, Layout { first_label, side, .. }) = found.ok_or_else(|| {
        rows.error("its rows and columns do not name the same proteins; give a square matrix")
    })?;
    // R writes no cell above the rows' labels.
    let shift = usize::from(first_label == 0);
    let labels: Set<&str> = header.iter().take(header.width()).skip(first_label).collect();
    let is_converted = collector.rules.weights.is_some_and(|own| own != Weights::Strengths);
    rows.reading.columns.insert("partners", vec!["rows".into(), "columns".into()]);
    rows.reading.columns.insert("weight", vec!["cells".into()]);
    collector.gather(rows, |collector, row| {
        row.require(header.width() + shift)?;
        let own = row.get(side);
        if !labels.contains(own) {
            let own = quoted(own);
            return Err(
                row.error(format!("this row is called {own}, but no column is; correct one"))
            );
        }
        for column in first_label..header.width() {
            if is_missing(row.get(column + shift)) {
                continue;
            }
            // A zero is no edge, even among p-values or distances.
            let weight = row.number(column + shift, "weight")?;
            if weight != 0.0 || !is_converted {
                collector.scored(row, [own, header.get(column)], weight)?;
            }
        }
        Ok(Fate::Used)
    })?;
    collector.is_scored = collector.edges.iter().any(|edge| edge.weight != 1.0);
    collector.has_many_pairs_a_row = true;
    Ok(())
}
