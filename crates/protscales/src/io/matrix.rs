//! A count matrix, with genomes as rows or as columns.

use itertools::Itertools;
use rayon::prelude::*;

use crate::data::counts::{Counts, GenomeCounts};
use crate::data::family::{FamilyKind, canonical};
use crate::io::grid::{Grid, is_numeric, is_total};
use crate::io::row::{Row, is_missing, key, parse_number};
use crate::io::rows::{Fate, Rows};
use crate::io::signature::is_numbered_family;
use crate::text::{examples, quoted};
use crate::{Error, Map, Result, limits};

const GENOME_WORDS: [&str; 12] = [
    "genome",
    "genomes",
    "genomeid",
    "genomename",
    "strain",
    "isolate",
    "organism",
    "species",
    "assembly",
    "sample",
    "proteome",
    "taxon",
];
const FAMILY_WORDS: [&str; 11] = [
    "family",
    "families",
    "gene",
    "genefamily",
    "orthogroup",
    "og",
    "hog",
    "ko",
    "cog",
    "pfam",
    "funcid",
];

/// Columns that describe a genome, and count no family.
const GENOME_FACTS: [&str; 6] =
    ["completeness", "contamination", "genomesize", "size", "length", "gccontent"];

/// What the rows of a matrix are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowsAre {
    Genomes,
    Families,
}

fn is_family(label: &str) -> bool {
    FamilyKind::of(&canonical(label)) != FamilyKind::Other || is_numbered_family(label)
}

pub(super) fn recognise(rows: &Rows) -> bool {
    // Two columns could also be proteins and numbered families.
    let names_families = || {
        rows.mostly(|row| is_family(row.get(0)))
            || rows.sample().any(|row| {
                FAMILY_WORDS.contains(&key(row.get(0)).as_str()) && key(row.get(0)) != "gene"
            })
    };
    let has_numbers = rows.mostly(is_numeric)
        || rows
            .sample()
            .last()
            .is_some_and(|row| rows.head.len() < 8 && is_numeric(row) && !is_total(row, 0));
    let is_header =
        |row: &Row| GENOME_WORDS.contains(&key(row.get(0)).as_str()) && is_family(row.get(1));
    let is_annotation =
        rows.mostly(|row| is_family(row.get(1)) && row.has_number(2) && !row.has_number(0));
    !is_annotation && has_numbers && (rows.mostly(|row| row.len() > 2) || names_families())
        || rows.sample().any(is_header)
}

fn orientation(row_labels: &[String], grid: &Grid) -> Result<RowsAre> {
    let families = |labels: &[String]| labels.par_iter().filter(|label| is_family(label)).count();
    let are_families = |labels: &[String]| 2 * families(labels) > labels.len();
    match (are_families(&grid.labels), are_families(row_labels), grid.corner.as_str()) {
        (true, false, _) => Ok(RowsAre::Genomes),
        (false, true, _) => Ok(RowsAre::Families),
        (.., corner) if GENOME_WORDS.contains(&corner) => Ok(RowsAre::Genomes),
        (.., corner) if FAMILY_WORDS.contains(&corner) => Ok(RowsAre::Families),
        _ => Err(grid.header.error(format!(
            "cannot tell whether the genomes are the rows ({}) or the columns ({}); say which with \
             `format=genome-rows` or `format=family-rows`",
            examples(row_labels),
            examples(&grid.labels)
        ))),
    }
}

/// Missing values are zeros only in a matrix that never writes a zero, as a pivot table does.
#[derive(Default)]
struct Zeros {
    written: bool,
    first_empty: Option<(u64, Error)>,
}

impl Zeros {
    #[inline]
    fn count(&mut self, cell: &str, row: &Row, label: &str) -> Result<u16> {
        let count = match cell.as_bytes() {
            &[digit @ b'0'..=b'9'] => u16::from(digit - b'0'),
            _ => match cell.parse() {
                Ok(count) => count,
                Err(_) => return self.unusual(cell.trim(), row, label),
            },
        };
        self.written |= count == 0;
        Ok(count)
    }

    fn unusual(&mut self, cell: &str, row: &Row, label: &str) -> Result<u16> {
        let error = |problem| {
            row.error(format!("count {} in column {} {problem}", quoted(cell), quoted(label)))
        };
        if is_missing(cell) {
            self.first_empty.get_or_insert_with(|| {
                (row.line, error("is missing, though other cells hold 0; write its count"))
            });
            return Ok(0);
        }
        if cell.split_once(',').is_some_and(|(head, tail)| head != "0" && tail.len() == 3) {
            return Err(error(
                "may have a decimal comma or a thousands separator; save it without either",
            ));
        }
        let count = Counts::checked(parse_number(cell).unwrap_or(f64::NAN)).map_err(error)?;
        self.written |= count == 0;
        Ok(count)
    }
}

/// The rows that one thread has read.
#[derive(Default)]
struct Part {
    /// Each row's line, label and counts.
    lines: Vec<(u64, String, GenomeCounts)>,
    zeros: Zeros,
    dense: Vec<u16>,
}

pub(super) fn read(mut rows: Rows, rows_are: Option<RowsAre>) -> Result<Counts> {
    let grid = Grid::take(&mut rows, &[&GENOME_WORDS[..], &FAMILY_WORDS].concat(), &GENOME_FACTS)?;
    rows.limit(limits::FAMILIES, "families or genomes")?;
    if is_family(&grid.corner) {
        return Err(grid.header.error("no column names the genomes; add one at the left"));
    }
    let origin = format!("{}, line {}", rows.source, grid.header.line);
    let source = rows.source;
    let parts = rows.pass_in_parallel(Part::default, |part, row| {
        let label = row.get(grid.label_column);
        if is_total(row, grid.label_column) {
            return Ok(Fate::Dropped("total"));
        }
        if label.is_empty() {
            return Err(row.error("this row has no name; give it one"));
        }
        part.dense.clear();
        for (cell, label) in grid.cells(row)?.zip(&grid.labels) {
            part.dense.push(part.zeros.count(cell, row, label)?);
        }
        part.lines.push((row.line, label.into(), GenomeCounts::of_dense(&part.dense)));
        Ok(Fate::Used)
    })?;
    let (lines, zeros): (Vec<_>, Vec<_>) =
        parts.into_iter().map(|part| (part.lines, part.zeros)).unzip();
    if zeros.iter().any(|zeros| zeros.written)
        && let Some((_, error)) =
            zeros.into_iter().filter_map(|zeros| zeros.first_empty).min_by_key(|empty| empty.0)
    {
        return Err(error);
    }
    let (mut labels, mut vectors) = (Map::<String, u64>::default(), Vec::new());
    for (line, label, vector) in lines.into_iter().kmerge_by(|a, b| a.0 < b.0) {
        if let Some(earlier) = labels.get(&label) {
            let message = format!(
                "{} is also on line {earlier}; remove or rename one of them",
                quoted(&label)
            );
            return Err(Error::input(format_args!("{source}, line {line}"), message));
        }
        labels.insert(label, line);
        vectors.push(vector);
    }
    let labels: Vec<String> = labels.into_keys().collect();
    let rows_are = match rows_are {
        None if !labels.is_empty() => orientation(&labels, &grid)?,
        given => given.unwrap_or(RowsAre::Genomes),
    };
    let sides =
        if rows_are == RowsAre::Genomes { ["rows", "columns"] } else { ["columns", "rows"] };
    rows.reading
        .columns
        .extend(["genomes", "families"].into_iter().zip(sides.map(|side| vec![side.into()])));
    rows.finish()?;
    if rows_are == RowsAre::Genomes {
        return Counts::new(&origin, labels, &grid.labels, vectors);
    }
    let mut genomes = vec![GenomeCounts::default(); grid.labels.len()];
    for (family, vector) in vectors.into_iter().enumerate() {
        vector.iter().for_each(|(genome, count)| genomes[genome].push(family, count));
    }
    Counts::new(&origin, grid.labels, &labels, genomes)
}
