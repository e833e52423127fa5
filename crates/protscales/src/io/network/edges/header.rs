//! Telling the title and the header of an edge list from its first pair.

use crate::Set;
use crate::data::names::is_gene_name;
use crate::io::ids::{is_title, pattern};
use crate::io::partners::partner_header;
use crate::io::row::{Row, is_missing, key};
use crate::io::rows::Rows;

/// The ids that it takes to say that a row looks like none of them.
const FEWEST_IDS: usize = 20;

/// Whether a column's name says that it describes a protein, and so holds no partner.
pub(super) fn describes(name: &str) -> bool {
    const NAMES: [&str; 13] = [
        "name",
        "gene",
        "symbol",
        "family",
        "families",
        "description",
        "product",
        "function",
        "alias",
        "annotation",
        "term",
        "phylum",
        "locustag",
    ];
    NAMES.contains(&key(name).as_str())
}

/// Drops the title, and takes the header if there is one.
pub(super) fn take(rows: &mut Rows) -> Option<Row> {
    let line = partner_header(rows).map(|row| row.line).or_else(|| {
        let is_spaced = |row: &Row| row.iter().any(|cell| cell.contains(' '));
        let has_remarks = rows.mostly(is_spaced);
        rows.skip_title(|row| row.filled().count() > 1 && (has_remarks || !is_title(row)));
        let first = rows.sample().next()?;
        let is_header = rows.awaits_declared_header()
            || first.iter().any(describes)
                && !below(first, rows).any(|row| row.iter().any(describes))
            || has_words_above_numbers(first, rows)
            || is_unlike_the_ids(first, rows);
        is_header.then_some(first.line)
    });
    rows.take_header(|row| Some(row.line) == line)?;
    rows.aligned_header()
}

fn below<'a>(first: &'a Row, rows: &'a Rows) -> impl Iterator<Item = &'a Row> + Clone {
    rows.sample().filter(|row| row.line > first.line && !row.iter().eq(first.iter()))
}

/// Whether a column has a word in this row, and numbers in most rows below it.
fn has_words_above_numbers(first: &Row, rows: &Rows) -> bool {
    let has_numbers = |column: usize| {
        let filled = below(first, rows).filter(|row| !is_missing(row.get(column)));
        let numbers = filled.clone().filter(|row| row.has_number(column)).count();
        2 * numbers > filled.count()
    };
    // A pair whose weight is a word, such as `n.d.`, still has ids like those below it.
    let is_id = |cell: &str| {
        let is_coded = is_gene_name(cell) || cell.contains(|c: char| c.is_ascii_digit());
        let mut ids = below(first, rows).flat_map(|row| row.iter().take(2));
        ids.any(|id| id == cell || is_coded && pattern(id) == pattern(cell))
    };
    !first.iter().take(2).all(is_id)
        && (0..first.width()).all(|column| !first.has_number(column))
        && (0..first.width()).any(|column| !is_missing(first.get(column)) && has_numbers(column))
}

/// Whether both cells are words of a kind that none of the many ids below is.
fn is_unlike_the_ids(first: &Row, rows: &Rows) -> bool {
    let ids = below(first, rows).flat_map(|row| row.iter().take(2));
    let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    let patterns: Set<String> = ids.clone().map(pattern).collect();
    // Among gene names such as `atpA`, a short word such as `rho` is one more.
    let could_be_gene = |cell: &str| cell.len() == 3 && !ids.clone().all(has_digit);
    let could_be_genes = first.iter().take(2).all(could_be_gene);
    ids.clone().count() >= FEWEST_IDS
        && !first.has_number(2)
        && !could_be_genes
        && first.iter().take(2).all(|cell| {
            !is_missing(cell)
                && !has_digit(cell)
                && (!patterns.contains(&pattern(cell))
                    || cell.len() == 1 && ids.clone().all(|id| id.len() > 2))
        })
}
