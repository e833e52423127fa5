//! The layout of an edge list that has a header.

use itertools::Itertools;

use super::header::describes;
use super::{Layout, Partners, Weight, asked_partners, asked_weight, split_edge_name};
use crate::Result;
use crate::io::network::collector::Rules;
use crate::io::network::weights::{self, Meaning, Weights};
use crate::io::partners::{SCORES, partner_columns};
use crate::io::row::{Row, is_missing, key, parse_answer};
use crate::io::rows::Rows;
use crate::text::examples;

/// Names that any kind of number may stand under.
const VAGUE: [&str; 3] = ["weight", "score", "value"];
pub(super) fn layout<'a>(
    rows: &mut Rows<'a>,
    header: &Row,
    rules: &mut Rules,
) -> Result<Layout<'a>> {
    let (partners, is_declared) = partners(rows, header)?;
    let weight = match asked_weight(rows)? {
        Some(asked) => asked,
        None => weight(rows, header, partners, rules)?.map(Weight::Column),
    };
    if let (Some(Weight::Column(column)), None) = (weight, rules.weights) {
        let name = header.get(column);
        match Meaning::of(name) {
            _ if VAGUE.contains(&key(name).as_str()) => {}
            _ if SCORES.contains(&key(name).as_str()) => rules.weights = Some(Weights::Strengths),
            Meaning::Strength => rules.weights = Some(Weights::Strengths),
            Meaning::Reversed => return Err(header.error(weights::reversed(name, rows.source))),
            Meaning::Bookkeeping | Meaning::Unknown => {}
        }
    }
    Ok(Layout { partners, weight, is_declared })
}

/// The partners, and whether the header or an option names them.
fn partners(rows: &Rows, header: &Row) -> Result<(Partners, bool)> {
    if let Some(columns) = asked_partners(rows)?.or(partner_columns(header)) {
        return Ok((Partners::Columns(columns), true));
    }
    let is_joined = |&column: &usize| rows.mostly(|row| split_edge_name(row.get(column)).is_some());
    if let Some(column) = header.column(&["sharedname", "name"]).filter(is_joined) {
        return Ok((Partners::Joined(column), true));
    }
    // pandas and R put row numbers first, under no name.
    let first = usize::from(header.get(0).is_empty());
    let is_narrow = header.width() <= first + 3 && !header.iter().skip(first + 1).any(describes);
    if is_narrow || rows.source.option("format").is_some() {
        return Ok((Partners::Columns([first, first + 1]), false));
    }
    let is_matrix =
        rows.mostly(|row| (first + 1..row.width()).all(|column| row.has_number(column)));
    let looks_like = match is_matrix {
        true => "a table of numbers, not a list of pairs or a square matrix",
        false => "a table that describes single proteins or other things, not a network",
    };
    Err(header.error(format!(
        "no two of its columns ({}) are named as partners, so it looks like {looks_like}; if it \
         does list pairs, name their columns with {}::partners=NAME,NAME",
        examples(header.filled()),
        rows.source
    )))
}

/// The column of the weight: the one with a usual name, or the only one that can be meant.
fn weight(
    rows: &mut Rows,
    header: &Row,
    partners: Partners,
    rules: &Rules,
) -> Result<Option<usize>> {
    let is_partner = |column: usize| match partners {
        Partners::Columns(columns) => columns.contains(&column),
        Partners::Joined(own) => own == column,
    };
    let others = (0..header.width()).filter(|&column| !is_partner(column)).collect_vec();
    let with_meaning = |meanings: &[Meaning]| {
        let has_one = |column: &usize| meanings.contains(&Meaning::of(header.get(*column)));
        others.iter().copied().filter(has_one).collect_vec()
    };
    // True and false count as numbers, since a pair that is marked false is no edge.
    let is_number = |row: &Row, column: usize| {
        row.has_number(column) || parse_answer(row.get(column)).is_some()
    };
    let has_number = |rows: &Rows, column: usize| rows.sample().any(|row| is_number(row, column));
    let has_word = |rows: &Rows, column: usize| {
        rows.sample().any(|row| !is_number(row, column) && !is_missing(row.get(column)))
    };

    // One number settles that a column is used, and one word that it is not. Only where the first
    // rows show neither are all rows needed.
    let usual = header.column(&SCORES[usize::from(rules.is_signed)..]);
    let mut strengths = usual.map_or_else(|| with_meaning(&[Meaning::Strength]), |own| vec![own]);
    if strengths.iter().any(|&column| !has_number(rows, column)) {
        rows.load_all()?;
        strengths.retain(|&column| has_number(rows, column));
    }
    let mut doubtful = with_meaning(&[Meaning::Reversed, Meaning::Unknown]);
    if strengths.is_empty() && doubtful.iter().any(|&column| !has_word(rows, column)) {
        rows.load_all()?;
    }
    let is_reversed = |column: usize| Meaning::of(header.get(column)) == Meaning::Reversed;
    let varies = |column: usize| !rows.sample().map(|row| row.optional(column)).all_equal();
    doubtful.retain(|&own| {
        !has_word(rows, own) && has_number(rows, own) && (varies(own) || is_reversed(own))
    });

    let is_declared = rules.weights.is_some();
    let wants_reversed = rules.weights.is_some_and(|weights| weights != Weights::Strengths);
    let candidates = match (&strengths[..], &doubtful[..]) {
        ([], []) => return Ok(None),
        ([only], []) => return Ok(Some(*only)),
        ([only], _) if !wants_reversed => return Ok(Some(*only)),
        ([], [only]) if is_declared || is_reversed(*only) => return Ok(Some(*only)),
        _ => [strengths, doubtful].concat(),
    };
    Err(header.error(format!(
        "cannot tell whether {} holds strengths, where more means stronger; choose with \
         {}::score=NAME or ::score=none, and convert p-values or distances with ::weights=p-values \
         or ::weights=distances",
        examples(candidates.iter().map(|&column| header.get(column))),
        rows.source
    )))
}
