//! PSI-MITAB 2.5 to 2.8.

use super::evidence::{self, Evidence};
use super::{Collector, Reader, parent_protein};
use crate::Result;
use crate::io::row::Row;
use crate::io::rows::{Format, Rows};

pub(super) const FORMAT: Format<Reader> = Format {
    name: "mitab",
    options: evidence::OPTIONS,
    recognise: |rows| rows.mostly(is_evidence),
    read,
};

/// Interactor B has the column after each of these.
const ID: usize = 0;
const ALTERNATIVES: usize = 2;
const TAXON: usize = 9;
const MOLECULE: usize = 20;

const METHOD: usize = 6;
const AUTHOR: usize = 7;
const PUBLICATION: usize = 8;
const KIND: usize = 11;
const NEGATIVE: usize = 35;

/// Genetic interactions, as PSI-MI and BioGRID have named them.
const GENETIC: [&str; 5] = ["genetic", "synthetic", "suppress", "epistasis", "phenotypic"];

fn is_evidence(row: &Row) -> bool {
    row.len() >= 15
        && row.get(ID).contains(':')
        && [TAXON, TAXON + 1].iter().any(|&column| row.get(column).starts_with("taxid:"))
}

/// The database and value of each `database:value(text)` of a cell.
fn references(cell: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = cell.split('|').filter_map(|reference| reference.split_once(':'));
    parts.map(|(database, rest)| {
        (database, rest.split('(').next().unwrap_or(rest).trim_matches('"'))
    })
}

/// An accession, if the interactor has one anywhere; `None` for what is no protein.
fn protein(row: &Row, side: usize) -> Option<&str> {
    let molecule = row.optional(MOLECULE + side);
    let (database, own) = references(row.get(ID + side)).next()?;
    let is_protein =
        molecule.is_empty() || molecule.contains("protein)") || molecule.contains("(peptide");
    if !is_protein
        || ["chebi", "rnacentral", "chembl"]
            .iter()
            .any(|other| database.eq_ignore_ascii_case(other))
    {
        return None;
    }
    let mut all = references(row.get(ID + side)).chain(references(row.get(ALTERNATIVES + side)));
    Some(
        all.find(|(database, _)| database.to_lowercase().starts_with("uniprot"))
            .map_or(own, |found| parent_protein(found.1)),
    )
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<()> {
    rows.skip_title(is_evidence);
    evidence::read(rows, collector, |row| {
        row.require(15)?;
        let taxon =
            |side: usize| references(row.get(TAXON + side)).next().map_or("", |found| found.1);
        Ok(match [protein(row, 0), protein(row, 1)] {
            _ if row.get(NEGATIVE).eq_ignore_ascii_case("true") => Err("does not interact"),
            _ if GENETIC.iter().any(|word| row.get(KIND).contains(word)) => Err("genetic"),
            [Some(a), Some(b)] => Ok(Evidence {
                proteins: [a, b],
                taxa: [taxon(0), taxon(1)],
                methods: references(row.get(METHOD))
                    .map(|found| found.1)
                    .chain([row.get(METHOD)])
                    .collect(),
                publications: row.get(PUBLICATION).split('|').chain([row.get(AUTHOR)]).collect(),
            }),
            _ => Err("not two proteins"),
        })
    })
}
