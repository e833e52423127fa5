//! Two proteins a row, perhaps with a score, and with or without a header.

use super::{Collector, Reader};
use crate::Result;
use crate::io::row::{Row, is_missing, key, parse_number};
use crate::io::rows::{Format, Rows};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> =
    Format { name: "edges", options: &["score", "min"], recognise, read };

/// Words that the names of the partners' columns hold, the best kind of id first.
const PARTNERS: [&str; 12] = [
    "uniprot",
    "protein",
    "interactor",
    "locus",
    "node",
    "gene",
    "orf",
    "partner",
    "name",
    "symbol",
    "prot",
    "id",
];
const ROLES: [[&str; 2]; 8] = [
    ["bait", "prey"],
    ["source", "target"],
    ["from", "to"],
    ["a", "b"],
    ["p1", "p2"],
    ["u", "v"],
    ["v1", "v2"],
    ["0", "1"],
];
/// The first two are of `scales predict`: complexes are found from the one, and scores are the other.
const SCORES: [&str; 9] = [
    "pdirect",
    "probability",
    "confidence",
    "weight",
    "score",
    "combinedscore",
    "prob",
    "strength",
    "value",
];

/// The columns of the two proteins, if this row names them.
fn partner_columns(row: &Row) -> Option<[usize; 2]> {
    let keys: Vec<String> = row.iter().map(key).collect();
    // The two names differ in one character, as in `protein_a` and `protein_b`.
    let are_twins = |a: &str, b: &str| {
        a.len() == b.len()
            && matches!(
                a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).collect::<Vec<_>>()[..],
                [(b'a', b'b') | (b'1', b'2')]
            )
    };
    let twins = |word: &&str| {
        let first = keys.iter().enumerate().filter(|(_, key)| {
            key.contains(word) && key.bytes().filter(u8::is_ascii_digit).count() < 2
        });
        first
            .filter_map(|(first, a)| Some([first, keys.iter().position(|b| are_twins(a, b))?]))
            .next()
    };
    let roles = |roles: &[&str; 2]| {
        let [first, second] = roles.map(|role| {
            keys.iter().position(|key| key == role || role.len() > 3 && key.starts_with(role))
        });
        Some([first?, second?])
    };
    // Short names could as well be the nodes of a small network, unless a score's name follows.
    let believed = if row.column(&SCORES).is_some() { ROLES.len() } else { 3 };
    PARTNERS.iter().find_map(twins).or_else(|| ROLES[..believed].iter().find_map(roles))
}

/// The line of the header: a row that names the partners, or that has words above numbers.
fn header_line(rows: &Rows) -> Option<u64> {
    let is_data = |row: &Row| parse_number(row.get(2)).is_some();
    let above_numbers = rows.mostly(is_data);
    let mut top = rows
        .head
        .iter()
        .take(20)
        .take_while(|row| !above_numbers || !is_data(row) || row.get(0).starts_with('#'));
    // In a network of `gene1`, `gene2` and so on, such a row is data.
    let recurs = |header: &Row, column: usize| {
        rows.sample().any(|row| {
            !row.iter().eq(header.iter()) && row.iter().any(|cell| cell == header.get(column))
        })
    };
    let numbered_alike = |header: &Row, column: usize| {
        let stem = header.get(column).trim_end_matches(char::is_numeric);
        stem.len() < header.get(column).len()
            && rows
                .sample()
                .filter(|row| {
                    row.get(column).trim_end_matches(char::is_numeric) == stem
                        && !row.iter().eq(header.iter())
                })
                .count()
                > 0
    };
    let names_partners = |row: &&Row| {
        partner_columns(row).is_some_and(|columns| {
            columns.iter().all(|&column| !recurs(row, column) && !numbered_alike(row, column))
        })
    };
    let named = top.clone().take(if above_numbers { 20 } else { 8 }).find(names_partners);
    let worded = || {
        top.find(|row| {
            above_numbers
                && row.width() > 2
                && !row.get(0).starts_with('#')
                && !is_missing(row.get(2))
        })
    };
    named.or_else(worded).map(|row| row.line)
}

pub(super) fn has_header(rows: &Rows) -> bool {
    header_line(rows).is_some()
}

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

fn read(mut rows: Rows, collector: &mut Collector) -> Result<()> {
    let line = header_line(&rows);
    let header = rows.take_header(|row| Some(row.line) == line);
    let usual = rows.sample().last().map_or(2, Row::width);
    if header.is_none() {
        rows.skip_title(|row| is_pair(row) && row.width() <= usual.max(3));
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
            Err(header.error(format!("cannot tell whether {names} holds strengths, where more means stronger; choose with {source}::score=NAME or ::score=none")))
        }
    }
}
