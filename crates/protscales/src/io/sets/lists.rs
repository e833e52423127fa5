//! One set a line: GMT, which names it first, or members alone.

use super::Reader;
use crate::Result;
use crate::data::names::Names;
use crate::data::sets::LabelledSets;
use crate::io::row::{Row, is_missing};
use crate::io::rows::{Fate, Format, Rows};

pub(super) const GMT: Format<Reader> =
    Format { name: "gmt", options: &[], recognise: is_gmt, read: read_gmt };
pub(super) const LINES: Format<Reader> = Format {
    name: "lines",
    options: &[],
    recognise: |rows| rows.sample().any(|row| row.width() > 1),
    read: read_lines,
};

pub(in crate::io) fn is_gmt(rows: &Rows) -> bool {
    let describes = |cell: &str| is_missing(cell) || cell.contains(' ') || cell.contains("://");
    rows.source.to_string().to_lowercase().contains(".gmt")
        || rows.mostly(|row| row.width() > 2 && describes(row.get(1)))
}

fn read_gmt(mut rows: Rows, _: &Names, sets: &mut LabelledSets) -> Result<()> {
    rows.skip_title(|row| row.width() > 2);
    rows.each(|row| {
        row.iter()
            .skip(2)
            .filter(|member| !member.is_empty())
            .for_each(|member| sets.add(row.get(0), member));
        if !is_missing(row.get(1)) && !row.get(1).contains("://") {
            sets.name(row.get(0), row.get(1));
        }
        Ok(if row.width() > 2 { Fate::Used } else { Fate::Dropped("no members") })
    })?;
    Ok(())
}

fn read_lines(mut rows: Rows, names: &Names, sets: &mut LabelledSets) -> Result<()> {
    rows.skip_title(|row| row.filled().count() > 1 && !row.get(1).contains(' '));
    // Leading cells that are never proteins, where later ones are, name the set.
    let is_known = |row: &Row, column| names.find(row.get(column)).one().is_some();
    let first = (0..3).find(|&column| rows.sample().any(|row| is_known(row, column))).unwrap_or(0);
    let mut number = 0;
    rows.each(|row| {
        number += 1;
        let id = if first == 0 { format!("set{number:05}") } else { row.get(0).into() };
        row.iter()
            .skip(first)
            .flat_map(str::split_whitespace)
            .for_each(|member| sets.add(&id, member));
        Ok(Fate::Used)
    })?;
    Ok(())
}
