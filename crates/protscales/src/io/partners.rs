//! Telling the header of an edge list from its first pair.

use itertools::Itertools;

use crate::io::row::{Row, is_missing, key, parse_number};
use crate::io::rows::Rows;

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
pub(super) const SCORES: [&str; 9] = [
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
pub(super) fn partner_columns(row: &Row) -> Option<[usize; 2]> {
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
pub(super) fn header_line(rows: &Rows) -> Option<u64> {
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

/// The runs of digits, capitals and small letters in an id, such as `a9` for `b0001`.
pub(super) fn shape(id: &str) -> String {
    let kind = |c: char| match c {
        '0'..='9' => '9',
        'A'..='Z' => 'A',
        'a'..='z' => 'a',
        other => other,
    };
    id.chars().map(kind).dedup().collect()
}

/// A header of unknown words gives itself away by looking like none of the many ids below it.
pub(super) fn is_unlike_the_rest(first: &Row, rows: &Rows) -> bool {
    let ids = rows.sample().skip(1).flat_map(|row| row.iter().take(2));
    let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    let shapes: crate::Set<String> = ids.clone().map(shape).collect();
    ids.count() >= 20
        && first.iter().take(2).all(|cell| !has_digit(cell) && !shapes.contains(&shape(cell)))
}
