//! A count matrix, with genomes as rows or as columns.

use crate::Result;
use crate::data::counts::{Counts, Genome};
use crate::data::family::{Namespace, canonical};
use crate::io::grid::{Grid, is_numeric, is_total};
use crate::io::pangenome::is_orthogroup;
use crate::io::row::{Row, key, parse_number};
use crate::io::rows::{Fate, Rows};
use crate::text::{examples, quoted};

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

/// What the rows of a matrix are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RowsAre {
    Genomes,
    Families,
}

fn is_family(label: &str) -> bool {
    Namespace::of(&canonical(label)) != Namespace::Other
        || is_orthogroup(label)
        || label.starts_with("group_")
}

pub(in crate::io) fn recognise(rows: &Rows) -> bool {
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
            .is_some_and(|row| rows.head.len() < 8 && is_numeric(row) && !is_total(row.get(0)));
    let is_header =
        |row: &Row| GENOME_WORDS.contains(&key(row.get(0)).as_str()) && is_family(row.get(1));
    has_numbers && (rows.mostly(|row| row.len() > 2) || names_families())
        || rows.sample().any(is_header)
}

fn orientation(rows: &Rows, grid: &Grid) -> Result<RowsAre> {
    let on_top =
        2 * grid.labels.iter().filter(|label| is_family(label)).count() > grid.labels.len();
    match (on_top, rows.mostly(|row| is_family(row.get(0))), grid.corner.as_str()) {
        (true, false, _) => Ok(RowsAre::Genomes),
        (false, true, _) => Ok(RowsAre::Families),
        (.., corner) if GENOME_WORDS.contains(&corner) => Ok(RowsAre::Genomes),
        (.., corner) if FAMILY_WORDS.contains(&corner) => Ok(RowsAre::Families),
        _ => Err(grid.header.error(format!(
            "cannot tell whether the genomes are the rows ({}) or the columns ({}); say which with \
             --format genome-rows or --format family-rows",
            examples(rows.sample().map(|row| row.get(0))),
            examples(&grid.labels)
        ))),
    }
}

/// Empty cells are zeros only in a matrix that never writes a zero, as a pivot table does.
#[derive(Default)]
struct Zeros {
    written: bool,
    first_empty: Option<crate::Error>,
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
        if cell.is_empty() {
            self.first_empty.get_or_insert_with(|| {
                error("is empty, though other cells hold 0; write its count")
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

pub(super) fn read(mut rows: Rows, rows_are: Option<RowsAre>) -> Result<Counts> {
    let grid = Grid::take(&mut rows, &[&GENOME_WORDS[..], &FAMILY_WORDS].concat(), &[])?;
    let rows_are = rows_are.map_or_else(|| orientation(&rows, &grid), Ok)?;
    if is_family(&grid.corner) {
        return Err(grid.header.error("no column names the genomes; add one at the left"));
    }
    let origin = rows.source.to_string();
    let (mut labels, mut zeros) = (crate::Map::<String, u64>::default(), Zeros::default());
    let mut genomes =
        vec![Genome::default(); if rows_are == RowsAre::Families { grid.labels.len() } else { 0 }];
    let mut counts = Vec::new();
    rows.each(|row| {
        if is_total(row.get(0)) {
            return Ok(Fate::Dropped("total"));
        }
        counts.clear();
        for (cell, label) in grid.cells(row)?.zip(&grid.labels) {
            counts.push(zeros.count(cell, row, label)?);
        }
        match rows_are {
            RowsAre::Genomes => genomes.push(Genome::of_dense(&counts)),
            RowsAre::Families => genomes
                .iter_mut()
                .zip(&counts)
                .for_each(|(genome, &count)| genome.push(labels.len(), count)),
        }
        match labels.insert(row.get(0).into(), row.line) {
            Some(line) => Err(row.error(format!(
                "{} is also on line {line}; remove or rename one of them",
                quoted(row.get(0))
            ))),
            None if row.get(0).is_empty() => Err(row.error("this row has no name; give it one")),
            None => Ok(Fate::Used),
        }
    })?;
    if let (true, Some(error)) = (zeros.written, zeros.first_empty) {
        return Err(error);
    }
    let (labels, origin): (Vec<String>, _) =
        (labels.into_keys().collect(), format!("{origin}, line {}", grid.header.line));
    match rows_are {
        RowsAre::Genomes => Counts::new(&origin, labels, &grid.labels, genomes),
        RowsAre::Families => Counts::new(&origin, grid.labels, &labels, genomes),
    }
}
