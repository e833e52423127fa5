//! Two proteins a row, perhaps with a score, and with or without a header.

use itertools::Itertools;

use super::edge_header::{
    SCORES, has_header, header_line, is_unlike_the_rest, partner_columns, shape,
};
use super::{Collector, Reader};
use crate::Result;
use crate::io::row::{Row, is_missing, key, parse_number};
use crate::io::rows::{Format, Rows};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> =
    Format { name: "edges", options: &["score", "min"], recognise, read };

pub(super) fn has_scores(rows: &Rows) -> bool {
    rows.mostly(|row| parse_number(row.get(2)).is_some() && row.width() < 6)
}

/// Lists of complexes have rows of many widths.
fn recognise(rows: &Rows) -> bool {
    let widths: Vec<usize> =
        rows.sample().skip_while(|row| !is_pair(row)).map(Row::width).collect();
    let has_title =
        widths.len() > 2 && widths[0] > 3 && widths[1..].iter().all(|&width| width == 2);
    let is_even = has_title
        || widths.iter().all(|&width| width == widths[0] || width == 1)
        || 10 * widths.iter().filter(|&&width| width == 2).count() >= 9 * widths.len() + 9;
    has_header(rows) || has_scores(rows) || !widths.is_empty() && is_even
}

/// A title is one cell, or a sentence that spaces have cut into many.
fn is_pair(row: &Row) -> bool {
    row.width() > 1 && !row.get(0).is_empty()
}

/// A third column of ids could as well make each row a complex.
fn refuse_third_partners(rows: &Rows) -> Result<()> {
    let looks_like_id = |row: &Row| {
        parse_number(row.get(2)).is_none()
            && !is_missing(row.get(2))
            && shape(row.get(2)) == shape(row.get(1))
    };
    let distinct = rows.sample().map(|row| row.get(2)).unique().count();
    match rows.sample().find(|row| looks_like_id(row)) {
        Some(row)
            if rows.source.option("format").is_none()
                && rows.mostly(looks_like_id)
                && distinct > 2
                && 2 * distinct > rows.sample().count() =>
        {
            let (third, source) = (quoted(row.get(2)), rows.source);
            Err(row.error(format!(
                "cannot tell whether {third} is a third protein or a remark on a pair; give \
                 {source}::format=lines or ::format=edges"
            )))
        }
        _ => Ok(()),
    }
}

/// Names paired only with numbers are a matrix or a list of scores.
fn refuse_numbers_as_partners(rows: &Rows, [a, b]: [usize; 2]) -> Result<()> {
    let is_unlike =
        |row: &Row| parse_number(row.get(a)).is_none() && parse_number(row.get(b)).is_some();
    match rows.sample().next() {
        Some(row)
            if rows.source.option("format").is_none()
                && rows.sample().count() > 4
                && rows.sample().all(is_unlike) =>
        {
            Err(row.error(format!(
                "partner {} is a number, like all below it; give two proteins a row or a \
                 square matrix, or add ::format=edges if these are ids",
                quoted(row.get(b))
            )))
        }
        _ => Ok(()),
    }
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<()> {
    let line = header_line(&rows);
    let header = rows.take_header(|row| Some(row.line) == line);
    let usual = rows.sample().last().map_or(2, Row::width);
    if header.is_none() {
        rows.skip_title(|row| is_pair(row) && row.width() <= usual.max(3));
        let stranger = rows
            .sample()
            .next()
            .filter(|first| is_unlike_the_rest(first, &rows))
            .map(|first| first.line);
        rows.skip_title(|row| Some(row.line) != stranger);
        refuse_third_partners(&rows)?;
    }
    // R writes no cell above its row numbers.
    let shift = usize::from(
        header
            .as_ref()
            .is_some_and(|header| rows.sample().all(|row| row.len() == header.len() + 1)),
    );
    let named = |find: &dyn Fn(&Row) -> Option<usize>| {
        header.as_ref().and_then(find).map(|column| column + shift)
    };
    let is_indexed = header.as_ref().is_some_and(|header| header.get(0).is_empty());
    let [a, b] = [0, 1].map(|side| {
        named(&|header| Some(partner_columns(header)?[side]))
            .unwrap_or(side + shift + usize::from(is_indexed))
    });
    refuse_numbers_as_partners(&rows, [a, b])?;
    let holds_numbers =
        |column: usize| rows.sample().any(|row| parse_number(row.get(column)).is_some());
    let score = match rows.source.option("score") {
        Some("none") => None,
        Some(asked) => {
            let numbered = asked.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let missing = || {
                rows.error(format!(
                    "it has no column {}; give a name from its header, a number, or none",
                    quoted(asked)
                ))
            };
            Some(named(&|header| header.column(&[&key(asked)])).or(numbered).ok_or_else(missing)?)
        }
        None if header.is_none() => Some(2).filter(|&column| holds_numbers(column)),
        None => named(&|header| header.column(&SCORES[usize::from(collector.is_signed)..]))
            .filter(|&column| holds_numbers(column))
            .map_or_else(
                || only_score(&rows, header.as_ref(), [a, b], shift),
                |column| Ok(Some(column)),
            )?,
    };
    collector.gather(rows, |collector, row| match score {
        Some(score) => {
            collector.scored(row, [row.get(a), row.get(b)], row.number(score, "weight")?, 1.0)
        }
        None => row.require(a.max(b) + 1).map(|()| collector.pair(row.get(a), row.get(b))),
    })
}

/// The one column of fractions under a name that is not known. Whole numbers may be years or ids,
/// and a p-value falls as evidence grows, so neither is taken unasked.
fn only_score(
    rows: &Rows,
    header: Option<&Row>,
    partners: [usize; 2],
    shift: usize,
) -> Result<Option<usize>> {
    let Some(header) = header else { return Ok(None) };
    let is_candidate = |&column: &usize| {
        let numbers = || rows.sample().filter_map(|row| parse_number(row.get(column)));
        !partners.contains(&column)
            && (numbers().any(|number| number.fract() != 0.0)
                || key(header.get(column - shift)).contains("score") && numbers().count() > 0)
    };
    let is_reversed = |column: usize| {
        let name = key(header.get(column - shift));
        ["p", "q"].contains(&name.as_str())
            || ["pval", "qval", "padj", "fdr", "evalue", "distance"]
                .iter()
                .any(|word| name.contains(word))
    };
    match (shift..header.width() + shift).filter(is_candidate).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [only] if !is_reversed(only) => Ok(Some(only)),
        ref several => {
            let names =
                crate::text::examples(several.iter().map(|column| header.get(column - shift)));
            let source = rows.source;
            Err(header.error(format!(
                "cannot tell whether {names} holds strengths, where more means stronger; \
                 choose with {source}::score=NAME or ::score=none"
            )))
        }
    }
}
