//! One set a line: GMT, which names it first, or members alone.

use itertools::Itertools;

use super::Reader;
use crate::Result;
use crate::data::names::Names;
use crate::data::sets::LabelledSets;
use crate::io::format::{Format, Test};
use crate::io::ids::{Ids, is_title};
use crate::io::row::{Row, is_fraction, is_missing, items};
use crate::io::rows::{Fate, Rows};
use crate::text::quoted;

pub(super) const GMT: Format<Reader> =
    Format { name: "gmt", options: &[], test: Test::Shape(is_gmt), read: read_gmt };
pub(super) const LINES: Format<Reader> = Format {
    name: "lines",
    options: &[],
    test: Test::Shape(|rows| rows.sample().any(|row| row.width() > 1)),
    read: read_lines,
};

/// At most this many leading cells name and describe a set.
const NAMING_COLUMNS: usize = 3;

pub(in crate::io) fn is_gmt(rows: &Rows) -> bool {
    let describes = |cell: &str| is_missing(cell) || cell.contains(' ') || cell.contains("://");
    rows.source.has_ending("gmt") || rows.mostly(|row| row.width() > 2 && describes(row.get(1)))
}

fn add_members<'a>(
    row: &Row,
    set: &str,
    members: impl Iterator<Item = &'a str>,
    sets: &mut LabelledSets,
) -> Result<Fate> {
    let mut fate = Fate::Dropped("no members");
    for member in members.filter(|member| !is_missing(member)) {
        if is_fraction(member) {
            return Err(row.error(format!(
                "member {} is a measurement, so this is not a list of sets; check the file, or give \
                 it a header that names its columns",
                quoted(member)
            )));
        }
        sets.add(set, member);
        fate = Fate::Used;
    }
    Ok(fate)
}

fn read_gmt(mut rows: Rows, _: &Names, sets: &mut LabelledSets) -> Result<()> {
    rows.skip_title(|row| row.width() > 2);
    rows.each(|row| {
        let fate = add_members(row, row.get(0), row.iter().skip(2), sets)?;
        if !is_missing(row.get(1)) && !row.get(1).contains("://") {
            sets.name(row.get(0), row.get(1));
        }
        Ok(fate)
    })
}

/// The first column of members. Leading cells that are never proteins name the set.
fn first_members(rows: &Rows, names: &Names) -> usize {
    let is_known =
        |row: &Row, column| items(row.get(column)).any(|id| names.find(id).one().is_some());
    let known = (0..NAMING_COLUMNS).find(|&column| rows.sample().any(|row| is_known(row, column)));
    known.unwrap_or_else(|| {
        let cells = || rows.sample().map(|row| row.get(0));
        let first: Ids = cells().collect();
        let others: Ids =
            rows.sample().flat_map(|row| row.iter().skip(1)).flat_map(items).collect();
        let are_unlike = cells().all_unique()
            && first.len() > 1
            && !first.shares_an_id(&others)
            && first.similarity(&others) == 0.0;
        usize::from(are_unlike || cells().any(|cell| cell.contains(' ')))
    })
}

fn read_lines(mut rows: Rows, names: &Names, sets: &mut LabelledSets) -> Result<()> {
    rows.load_all()?;
    let has_prose = rows.mostly(|row| row.get(0).contains(' '));
    rows.skip_title(|row| {
        let is_lone_id = row.width() == 1 && !row.get(0).contains(' ');
        is_lone_id || row.filled().count() > 1 && (has_prose || !is_title(row))
    });
    let first = first_members(&rows, names);
    rows.reading.columns.insert("members", vec![format!("column {} onwards", first + 1)]);
    let mut number = 0;
    rows.each(|row| {
        number += 1;
        let id = if first == 0 { format!("set{number:05}") } else { row.get(0).into() };
        let cells = row.iter().skip(first).filter(|cell| !is_missing(cell));
        let cells = cells
            .flat_map(|cell| if is_fraction(cell) { vec![cell] } else { items(cell).collect() });
        add_members(row, &id, cells.flat_map(str::split_whitespace), sets)
    })
}
