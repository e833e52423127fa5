//! Writing tables as tab-separated text.

use std::borrow::Cow;
use std::io::{self, Write};

use itertools::Itertools;
use rayon::prelude::*;

use super::row::{names_a_total, needs_apostrophe, opens_comment};
use crate::data::counts::Counts;
use crate::table::{Column, Table};

/// Text as a cell that stays one cell, stays text in a spreadsheet, and opens no comment.
pub(super) fn escape(text: &str) -> Cow<'_, str> {
    let mut cell = Cow::from(text);
    if text.contains(char::is_control) {
        cell = text.replace(char::is_control, " ").into();
    }
    if cell.len() > 1 && needs_apostrophe(&cell) {
        cell = format!("'{cell}").into();
    }
    if cell.contains('"') || opens_comment(&cell) {
        cell = format!("\"{}\"", cell.replace('"', "\"\"")).into();
    }
    cell
}

/// Writes a number to the precision of `f32`, or nothing for NaN.
fn push_number(line: &mut Vec<u8>, number: f64) {
    if number == 0.0 || (1e-4..1e30).contains(&number.abs()) {
        line.extend(zmij::Buffer::new().format(number as f32).bytes());
    } else if !number.is_nan() {
        line.extend(format!("{number:.5e}").bytes());
    }
}

/// Formats `rows` rows on all threads, a bounded batch at a time, and writes them in order. The
/// last byte of each becomes its line end.
pub(super) fn write_rows(
    out: &mut dyn Write,
    rows: usize,
    cells_per_row: usize,
    format: impl Fn(usize, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let chunk = (50_000 / cells_per_row.max(1)).max(1);
    for start in (0..rows).step_by(32 * chunk) {
        let chunks = (start..rows.min(start + 32 * chunk)).into_par_iter();
        let texts: Vec<Vec<u8>> = chunks
            .fold_chunks(chunk, Vec::new, |mut text, row| {
                format(row, &mut text);
                text.pop();
                text.push(b'\n');
                text
            })
            .collect();
        texts.iter().try_for_each(|text| out.write_all(text))?;
    }
    Ok(())
}

/// Writes a table with one header line.
pub fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", table.columns.iter().map(|(name, _)| escape(name)).join("\t"))?;
    let levels = table.levels(escape);
    write_rows(out, table.rows, table.columns.len(), |row, line| {
        for ((_, column), levels) in table.columns.iter().zip(&levels) {
            push_cell(line, column, levels, row);
            line.push(b'\t');
        }
    })
}

/// Writes one cell. `levels` are the column's, escaped for the format.
#[inline]
pub(crate) fn push_cell(
    line: &mut Vec<u8>,
    column: &Column,
    levels: &[impl AsRef<str>],
    row: usize,
) {
    match column {
        Column::Text(codes, _) => {
            line.extend_from_slice(levels[codes[row] as usize].as_ref().as_bytes())
        }
        Column::Integer(cells) => {
            line.extend_from_slice(itoa::Buffer::new().format(cells[row]).as_bytes())
        }
        Column::Number(cells) => push_number(line, cells[row]),
        Column::Flag(cells) => line.extend_from_slice(if cells[row] { b"true" } else { b"false" }),
    }
}

/// A table of modules as GMT: an id, a label and the members on each line.
pub fn gmt(modules: &Table) -> String {
    let [ids, labels, proteins] = ["module", "label", "protein"].map(|name| modules.texts(name));
    let sets = ids.zip(labels).zip(proteins).chunk_by(|row| row.0);
    let lines = sets.into_iter().map(|((id, label), rows)| {
        [id, label].into_iter().chain(rows.map(|row| row.1)).map(escape).join("\t") + "\n"
    });
    lines.collect()
}

/// The name of a genome or a family, as a cell that is not taken for the label of a sum.
fn label(name: &str) -> Cow<'_, str> {
    if names_a_total(name) { format!("'{name}").into() } else { escape(name) }
}

/// Writes counts with genomes as rows and families, sorted, as columns.
pub fn write_counts(counts: &Counts, out: &mut dyn Write) -> io::Result<()> {
    let order = counts.sorted_families();
    writeln!(
        out,
        "genome\t{}",
        order.iter().map(|&family| label(&counts.families[family])).join("\t")
    )?;
    write_rows(out, counts.genomes.len(), order.len(), |row, line| {
        let mut dense = vec![0; order.len()];
        counts.genomes[row].iter().for_each(|(family, count)| dense[family] = count);
        line.extend(label(&counts.names[row]).bytes().chain([b'\t']));
        for &family in &order {
            match dense[family] {
                digit @ ..10 => line.push(b'0' + digit as u8),
                count => line.extend(itoa::Buffer::new().format(count).bytes()),
            }
            line.push(b'\t');
        }
    })
}
