//! Tables of OrthoFinder, Roary and Panaroo that list each family's proteins, genome by genome.

use super::grid::{is_description, is_total};
use super::row::{Row, is_missing};
use super::rows::{Fate, Rows};
use super::signature::{is_orthogroup, is_pangenome_header};
use crate::data::counts::{Counts, GenomeCounts};
use crate::{Result, limits};

/// The last of the columns that stand before the genomes, in Roary, Panaroo and OrthoFinder's N0.
const LAST_LEADING: [&str; 3] = ["avggroupsizenuc", "annotation", "genetreeparentclade"];

/// The header, and the column of the first genome.
pub(super) fn header(rows: &mut Rows) -> Result<(Row, usize)> {
    let first_family = rows.head.iter().position(|row| is_orthogroup(row.get(0)));
    let above = first_family.and_then(|row| row.checked_sub(1)).map(|row| rows.head[row].line);
    let header = rows.take_header(|row| is_pangenome_header(row) || Some(row.line) == above);
    let header = header.ok_or_else(|| rows.error("no header names its genomes; restore it"))?;
    let first = header.column(&LAST_LEADING).map_or(1, |last| last + 1);
    Ok((header, first))
}

/// The ids in one cell.
pub(super) fn proteins(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', '\t', ' ']).filter(|id| !is_missing(id))
}

pub(super) fn read_counts(mut rows: Rows) -> Result<Counts> {
    let (header, first) = header(&mut rows)?;
    let origin = rows.source.to_string();
    let is_aside =
        |column: &usize| is_total(&header, *column) || is_description(header.get(*column));
    let (aside, columns): (Vec<usize>, Vec<usize>) = (first..header.width()).partition(is_aside);
    rows.reading.columns_ignored =
        (1..first).chain(aside).map(|own| rows.column_name(own)).collect();
    rows.limit(limits::FAMILIES, "families")?;
    let names: Vec<String> = columns.iter().map(|&column| header.get(column).into()).collect();
    let (mut families, mut genomes) = (Vec::new(), vec![GenomeCounts::default(); names.len()]);
    rows.each(|row| {
        if is_total(row, 0) {
            return Ok(Fate::Dropped("total"));
        }
        row.require(header.width())?;
        for (genome, cell) in genomes.iter_mut().zip(columns.iter().map(|&column| row.get(column)))
        {
            genome.push(families.len(), u16::try_from(proteins(cell).count()).unwrap_or(u16::MAX));
        }
        families.push(row.get(0).to_string());
        Ok(Fate::Used)
    })?;
    Counts::new(&origin, names, &families, genomes)
}
