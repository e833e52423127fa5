//! The layout of an edge list that has no header, from all of its rows.

use itertools::Itertools;

use super::{Layout, Partners, Weight, asked_partners, asked_weight, attributes, has_attributes};
use crate::io::ids::Ids;
use crate::io::row::{Row, is_missing, parse_number};
use crate::io::rows::Rows;
use crate::io::sets::is_gmt;
use crate::text::{examples, quoted};
use crate::{Error, Result};

/// `None` if each row is a set of proteins.
pub(super) fn layout<'a>(rows: &Rows<'a>) -> Result<Option<Layout<'a>>> {
    let (asked, weight) = (asked_partners(rows)?, asked_weight(rows)?);
    let partners = asked.unwrap_or([0, 1]);
    let layout = |weight| {
        Some(Layout { partners: Partners::Columns(partners), weight, is_declared: asked.is_some() })
    };
    if let Some(weight) = weight {
        return Ok(layout(weight));
    }
    if has_attributes(rows) {
        let numbers =
            rows.sample().flat_map(attributes).filter(|own| parse_number(&own.1).is_some());
        let names = numbers.map(|own| own.0).unique().sorted().collect_vec();
        return match names.iter().any(|name| name == "weight") {
            true => Ok(layout(Some(Weight::Attribute("weight")))),
            false if names.is_empty() => Ok(layout(None)),
            false => Err(cannot_tell(
                rows,
                &format!("whether {} holds strengths", examples(names)),
                "::score=NAME or ::score=none",
            )),
        };
    }
    let is_declared = asked.is_some() || rows.source.option("format").is_some();
    let is_ragged = !rows.sample().map(Row::width).all_equal();
    let has_numbered_ids = rows.sample().all(|row| row.iter().all(is_whole_or_empty));
    if has_numbered_ids && is_ragged && rows.columns() > 3 && !is_declared {
        return Ok(None);
    }
    let others = (0..rows.columns()).filter(|column| !partners.contains(column));
    let first_other = others.clone().next();
    match others.filter(|&column| holds_numbers(rows, column)).collect_vec()[..] {
        [] if is_declared || rows.columns() <= 2 => Ok(layout(None)),
        [] if is_gmt(rows) => Ok(None),
        [] => Ok(if has_more_members(rows, is_ragged)? { None } else { layout(None) }),
        [only] if Some(only) == first_other || asked.is_some() => {
            Ok(layout(Some(Weight::Column(only))))
        }
        _ => Err(cannot_tell(
            rows,
            "which of its columns are the two proteins and which is the weight",
            "::partners=2,3::score=4, or the columns that are right",
        )),
    }
}

fn is_whole_or_empty(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a column has a fraction, or more numbers than words.
fn holds_numbers(rows: &Rows, column: usize) -> bool {
    let cells = rows.sample().map(|row| row.get(column)).filter(|cell| !is_missing(cell));
    let numbers = cells.clone().filter_map(parse_number);
    numbers.clone().any(|number| number.fract() != 0.0) || 2 * numbers.count() > cells.count()
}

/// Whether the words after the first two are more proteins, or else remarks on a pair.
fn has_more_members(rows: &Rows, is_ragged: bool) -> Result<bool> {
    let pairs: Ids = rows.sample().flat_map(|row| row.iter().take(2)).collect();
    let cells = rows.sample().map(|row| row.get(2)).filter(|cell| !is_missing(cell));
    let third: Ids = cells.clone().collect();
    let are_shared = third.shares_an_id(&pairs);
    let are_alike = are_shared || third.similarity(&pairs) > 0.0;
    let are_repeated = 2 * third.len() <= cells.count();
    match (are_alike, is_ragged) {
        _ if are_repeated && !are_shared => Ok(false),
        (true, true) => Ok(true),
        (false, false) => Ok(false),
        _ => Err(cannot_tell(
            rows,
            &format!(
                "whether its third column ({}) holds proteins or remarks on a pair",
                third.examples()
            ),
            "::format=lines for a complex a row, ::format=edges for pairs, or ::format=sif",
        )),
    }
}

fn cannot_tell(rows: &Rows, question: &str, options: &str) -> Error {
    let widest = rows.sample().find(|row| row.width() > 2).unwrap_or(&rows.head[0]);
    widest.error(format!(
        "{} has no header, so it is not clear {question}; add a header, or give {}{options}",
        quoted(&widest.filled().take(6).join(" ")),
        rows.source
    ))
}
