//! Headers that name the two partners of a pair.

use itertools::Itertools;

use super::ids::is_title;
use super::row::{Row, key};
use super::rows::Rows;
use crate::data::names::is_gene_name;

/// Words that the names of the partners' columns hold, the best kind of id first.
const PARTNERS: [&str; 16] = [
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
    "chain",
    "subunit",
    "item",
    "var",
    "id",
];
/// Names of the two columns that no protein has.
const ROLES: [[&str; 2]; 9] = [
    ["bait", "prey"],
    ["source", "target"],
    ["from", "to"],
    ["fromnode", "tonode"],
    ["regulator", "target"],
    ["tf", "target"],
    ["query", "hit"],
    ["query", "subject"],
    ["row", "col"],
];
/// Names that could as well be the nodes of a small network.
const SHORT_ROLES: [[&str; 2]; 5] =
    [["a", "b"], ["p1", "p2"], ["u", "v"], ["v1", "v2"], ["0", "1"]];
/// The names of the weight that are looked for first. The first two are those of a prediction:
/// complexes are found from the one, and scores are the other.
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

/// The header of an edge list: a row that names the partners, with nothing but titles above it.
pub(super) fn partner_header<'a>(rows: &'a Rows) -> Option<&'a Row> {
    let could_be_title = |row: &Row| {
        row.is_comment() || row.filled().count() < 2 || is_title(row) || row.get(0).contains(' ')
    };
    // A row that names the weight too is a header even below another, as in a spreadsheet.
    let naming_weight = rows.top().filter(|row| row.column(&SCORES).is_some());
    let mut candidates =
        rows.top().take_while_inclusive(|row| could_be_title(row)).chain(naming_weight);
    candidates
        .find(|row| partner_columns(row).is_some_and(|columns| !holds_data(row, columns, rows)))
}

/// Whether a row only seems to name the partners, as `gidA gidB` and `gene1 gene2 0.9` do.
fn holds_data(row: &Row, partners: [usize; 2], rows: &Rows) -> bool {
    let is_like_others = |column: usize| {
        let name = row.get(column);
        let stem = name.trim_end_matches(char::is_numeric);
        let others = rows.sample().filter(|other| !other.iter().eq(row.iter()));
        let mut cells = others.flat_map(|other| [other.get(0), other.get(1), other.get(column)]);
        is_gene_name(name)
            || cells.any(|cell| {
                cell == name || stem != name && cell.trim_end_matches(char::is_numeric) == stem
            })
    };
    let has_number =
        (0..row.len()).any(|column| !partners.contains(&column) && row.has_number(column));
    rows.source.option("header") != Some("yes")
        && (has_number || partners.into_iter().any(is_like_others))
}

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
    let short = || SHORT_ROLES.iter().find_map(roles).filter(|_| row.column(&SCORES).is_some());
    PARTNERS.iter().find_map(twins).or_else(|| ROLES.iter().find_map(roles)).or_else(short)
}
