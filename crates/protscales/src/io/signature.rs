//! The kinds of file that their content gives away, whichever kind is expected.
//!
//! They are told apart in this one place, so that no reader takes another's file for a plain table.

use super::row::{Row, items};
use super::rows::Rows;
use crate::data::family::FamilyKind;

/// A kind of file with a header or a row layout of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Signature {
    Fasta,
    GenBank,
    Gff,
    Obo,
    Markup,
    Emapper,
    KofamScan,
    Koala,
    InterProScan,
    Bakta,
    Anvio,
    Dram,
    CheckM2,
    Blast,
    Pangenome,
    Mitab,
    BioGrid,
    StringLinks,
    StringAliases,
    StringInfo,
    Gaf,
    ComplexPortal,
}

impl Signature {
    pub fn of(rows: &Rows) -> Option<Self> {
        let first = rows.sample().next().map_or("", |row| row.get(0));
        let starts_a_row = |start: &str| rows.head.iter().any(|row| row.get(0).starts_with(start));
        let has_header = |test: fn(&Row) -> bool| rows.top().any(test);
        Some(match () {
            () if has_header(is_emapper_header) => Self::Emapper,
            () if starts_a_row("##gff") || rows.mostly(is_gff_feature) => Self::Gff,
            () if first.starts_with('>') || is_titled_fasta(rows) => Self::Fasta,
            () if first.starts_with("LOCUS") && starts_a_row("FEATURES") => Self::GenBank,
            () if starts_a_row("[Term]") || starts_a_row("format-version:") => Self::Obo,
            () if is_markup(first) => Self::Markup,
            () if rows.mostly(|row| emapper_groups_column(row).is_some()) => Self::Emapper,
            () if rows.has_columns(&["thrshld"]) || is_bare_kofamscan(rows) => Self::KofamScan,
            () if rows.mostly(is_koala_row) => Self::Koala,
            () if rows.mostly(is_checkm2_hit) => Self::CheckM2,
            () if rows.mostly(is_blast_hit) => Self::Blast,
            () if rows.mostly(is_interproscan_match) => Self::InterProScan,
            () if has_header(is_bakta_header) => Self::Bakta,
            () if rows.has_columns(&["genecallersid", "accession", "function"]) => Self::Anvio,
            () if rows.has_columns(&["fasta", "scaffold", "geneposition"]) => Self::Dram,
            () if has_header(is_pangenome_header) || rows.sample().any(lists_orthogroup) => {
                Self::Pangenome
            }
            () if rows.mostly(is_mitab_row) => Self::Mitab,
            () if rows.has_columns(&["biogridinteractionid"]) => Self::BioGrid,
            () if has_header(is_string_header) => Self::StringLinks,
            () if rows.has_columns(&["stringproteinid", "alias"]) => Self::StringAliases,
            () if rows.has_columns(&["stringproteinid", "preferredname"]) => Self::StringInfo,
            () if rows.mostly(is_gaf_row) => Self::Gaf,
            () if rows.has_columns(&["complexac", PORTAL_MEMBERS]) => Self::ComplexPortal,
            () => return None,
        })
    }

    /// What a message calls it.
    pub fn description(self) -> &'static str {
        match self {
            Self::Fasta => "a FASTA file of sequences",
            Self::GenBank => "a GenBank file",
            Self::Gff => "a GFF file of gene positions",
            Self::Obo => "an OBO ontology",
            Self::Markup => "an XML, HTML or JSON document",
            Self::Emapper => "an annotation by eggNOG-mapper",
            Self::KofamScan => "an annotation by KofamScan",
            Self::Koala => "an annotation by BlastKOALA or GhostKOALA",
            Self::InterProScan => "an annotation by InterProScan",
            Self::Bakta => "an annotation by Bakta or Prokka",
            Self::Dram => "DRAM's table of many genomes",
            Self::Anvio => "a table of anvi'o's functions",
            Self::CheckM2 => "CheckM2's table of DIAMOND hits",
            Self::Blast => "a table of BLAST or DIAMOND hits",
            Self::Pangenome => "a pangenome table",
            Self::Mitab => "a PSI-MITAB file of interactions",
            Self::BioGrid => "a BioGRID table of interactions",
            Self::StringLinks => "a STRING network",
            Self::StringAliases => "STRING's table of aliases",
            Self::StringInfo => "STRING's table of proteins",
            Self::Gaf => "a GAF file of GO annotations",
            Self::ComplexPortal => "a table of the Complex Portal",
        }
    }
}

fn is_titled_fasta(rows: &Rows) -> bool {
    let is_letters =
        |row: &Row| row.width() == 1 && row.get(0).bytes().all(|own| own.is_ascii_alphabetic());
    rows.top()
        .zip(rows.top().skip(1))
        .any(|(row, next)| row.get(0).starts_with('>') && is_letters(next))
}

fn is_markup(first: &str) -> bool {
    let first = first.to_ascii_lowercase();
    ["<?xml", "<!doctype", "<html", "<graphml", "{", "[{", "graph ["]
        .iter()
        .any(|tag| first.starts_with(tag))
}

pub(super) fn is_gff_feature(row: &Row) -> bool {
    row.len() >= 9
        && row.has_number(3)
        && row.has_number(4)
        && matches!(row.get(6), "+" | "-" | "." | "?")
        && !row.has_number(2)
}

pub(super) fn is_emapper_header(row: &Row) -> bool {
    row.column(&["query", "queryname"]).is_some()
        && row.column(&["seedortholog", "seedeggnogortholog", "eggnogogs", "keggko"]).is_some()
}

/// The release of eggNOG that a list of groups is from.
pub(super) fn eggnog_release(groups: &str) -> Option<u8> {
    match items(groups).next().filter(|group| group.contains('@')).map(FamilyKind::of)? {
        FamilyKind::Eggnog { release, .. } => release,
        _ => None,
    }
}

/// Where a row has its eggNOG groups, of the places that the versions of eggNOG-mapper use.
pub(super) fn emapper_groups_column(row: &Row) -> Option<usize> {
    [4, 9, 18].into_iter().find(|&column| eggnog_release(row.get(column)).is_some())
}

/// Whether a KofamScan hit passed its threshold, and the words from the gene's name on.
pub(super) fn kofamscan_words(row: &Row) -> (bool, impl Iterator<Item = &str>) {
    let mut words = row.iter().flat_map(str::split_whitespace).peekable();
    (words.next_if_eq(&"*").is_some(), words)
}

/// A gene, a KO, a threshold and a score.
pub(super) fn is_kofamscan_hit(row: &Row) -> bool {
    let is_number = |word: &str| super::row::parse_number(word).is_some();
    let words = itertools::Itertools::next_array(&mut kofamscan_words(row).1);
    words.is_some_and(|[_, ko, threshold, score]| {
        FamilyKind::of(ko) == FamilyKind::Ko
            && (threshold == "-" || is_number(threshold))
            && is_number(score)
    })
}

fn is_bare_kofamscan(rows: &Rows) -> bool {
    rows.sample().any(|row| kofamscan_words(row).0) && rows.mostly(is_kofamscan_hit)
}

/// A gene, its KO, the KO's definition and a score, then the runner-up and its score.
pub(super) fn is_koala_row(row: &Row) -> bool {
    let is_ko = |column| matches!(row.optional(column), ko if ko.is_empty() || FamilyKind::of(ko) == FamilyKind::Ko);
    (4..=6).contains(&row.width())
        && is_ko(1)
        && !row.has_number(2)
        && row.has_number(3)
        && is_ko(4)
        && (row.len() >= 6
            || row.get(2).contains("; ")
            || row.width() == 4 && row.get(1).is_empty())
}

/// Two ids, a percent identity, seven whole numbers, an E-value and a bit score.
fn is_blast_hit(row: &Row) -> bool {
    row.width() == 12
        && !row.has_number(1)
        && (3..10).all(|column| row.get(column).parse::<u64>().is_ok())
        && [2, 10, 11].into_iter().all(|column| row.has_number(column))
        && row.iter().skip(2).any(|cell| cell.contains(['.', 'e']))
}

pub(super) fn is_checkm2_hit(row: &Row) -> bool {
    row.width() == 12 && super::annotation::kos_of_subject(row.get(1)).next().is_some()
}

pub(super) fn is_interproscan_match(row: &Row) -> bool {
    row.len() >= 11
        && [2, 6, 7].into_iter().all(|column| row.has_number(column))
        && [3, 4]
            .into_iter()
            .all(|column| !row.optional(column).is_empty() && !row.has_number(column))
}

pub(super) const BAKTA_TYPE: [&str; 2] = ["type", "ftype"];
pub(super) const BAKTA_REFERENCES: [&str; 2] = ["dbxrefs", "cog"];

pub(super) fn is_bakta_header(row: &Row) -> bool {
    [&["locustag"][..], &BAKTA_TYPE, &BAKTA_REFERENCES]
        .iter()
        .all(|names| row.column(names).is_some())
}

pub(super) fn is_pangenome_header(row: &Row) -> bool {
    row.column(&["nonuniquegenename", "genetreeparentclade"]).is_some()
}

/// Whether a family is numbered by one run of OrthoFinder, Roary or Panaroo.
pub(super) fn is_numbered_family(id: &str) -> bool {
    is_orthogroup(id) || id.starts_with("group_")
}

pub(super) fn is_orthogroup(id: &str) -> bool {
    id.to_ascii_uppercase()
        .rsplit_once("OG")
        .is_some_and(|(_, number)| number.len() >= 7 && number.parse::<u32>().is_ok())
}

/// An orthogroup followed by its proteins, and not by their numbers.
fn lists_orthogroup(row: &Row) -> bool {
    row.len() > 2
        && is_orthogroup(row.get(0))
        && (1..row.len()).any(|column| !row.optional(column).is_empty())
        && !(1..row.len()).any(|column| row.has_number(column))
}

pub(super) fn is_mitab_row(row: &Row) -> bool {
    row.len() >= 15
        && row.get(0).contains(':')
        && [9, 10].iter().any(|&column| row.get(column).starts_with("taxid:"))
}

/// The names of STRING's two proteins and its score, in the downloads and in the web export.
pub(super) const STRING_COLUMNS: [&[&str]; 3] = [
    &["node1stringid", "protein1", "node1"],
    &["node2stringid", "protein2", "node2"],
    &["combinedscore"],
];

pub(super) fn is_string_header(row: &Row) -> bool {
    STRING_COLUMNS.iter().all(|names| row.column(names).is_some())
}

pub(super) fn is_gaf_row(row: &Row) -> bool {
    row.len() >= 13 && row.get(4).starts_with("GO:")
}

pub(super) const PORTAL_MEMBERS: &str = "identifiersandstoichiometryofmoleculesincomplex";
