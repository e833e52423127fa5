//! PSI-MITAB 2.5 to 2.8.

use std::ops::RangeInclusive;

use super::collector::{Collector, Reader};
use super::evidence::{self, Evidence};
use crate::Result;
use crate::io::format::{Format, Test};
use crate::io::ids::parent_protein;
use crate::io::row::Row;
use crate::io::rows::Rows;
use crate::io::signature::{Signature, is_mitab_row};

pub(super) const FORMAT: Format<Reader> = Format {
    name: "mitab",
    options: evidence::OPTIONS,
    test: Test::Signed(Signature::Mitab),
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

/// The PSI-MI terms of genetic interactions, BioGRID's dosage and synthetic ones among them, and
/// of genetic interference as a method.
const GENETIC_TERMS: [RangeInclusive<u32>; 8] =
    [208..=208, 254..=254, 439..=439, 441..=441, 794..=802, 930..=937, 1271..=1295, 2366..=2402];
/// Parts of their names, for files that give no ids.
const GENETIC_WORDS: [&str; 6] =
    ["genetic", "synthetic", "suppress", "epistasis", "phenotypic", "dosage"];

fn is_genetic(row: &Row) -> bool {
    let ids = references(row.get(KIND)).chain(references(row.get(METHOD)));
    let mut numbers = ids.filter_map(|found| found.1.strip_prefix("MI:")?.parse().ok());
    numbers.any(|number| GENETIC_TERMS.iter().any(|terms| terms.contains(&number)))
        || GENETIC_WORDS.iter().any(|word| row.get(KIND).contains(word))
}

/// Whether the experiment caught a gene's transcript, as BioGRID's Affinity Capture-RNA does.
fn catches_rna(row: &Row) -> bool {
    [METHOD, KIND].iter().any(|&column| row.get(column).to_ascii_uppercase().contains("-RNA"))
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

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<()> {
    rows.skip_title(is_mitab_row);
    let columns = rows.columns();
    rows.assign("partners", ID..ALTERNATIVES + 2);
    let filters =
        [METHOD, AUTHOR, PUBLICATION, TAXON, TAXON + 1, KIND, MOLECULE, MOLECULE + 1, NEGATIVE];
    rows.assign("filters", filters.into_iter().filter(|&column| column < columns));
    evidence::read(rows, collector, |row| {
        row.require(15)?;
        let taxon =
            |side: usize| references(row.get(TAXON + side)).next().map_or("", |found| found.1);
        Ok(match [protein(row, 0), protein(row, 1)] {
            _ if row.get(NEGATIVE).eq_ignore_ascii_case("true") => Err("does not interact"),
            _ if is_genetic(row) => Err("genetic"),
            _ if catches_rna(row) => Err("not two proteins"),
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
