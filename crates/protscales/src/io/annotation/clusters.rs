//! Clusters of the proteins of many genomes, in files that name no genome: the tables of MMseqs2 and
//! DIAMOND, and OrthoFinder's `Orthogroups.txt`.

use itertools::Itertools;

use super::collector::pick;
use super::genomes::{Entry, Reader, Visit};
use crate::data::family::FamilyKind;
use crate::data::names::accession;
use crate::io::companions::Role;
use crate::io::format::{Format, Test};
use crate::io::genome::{Content, read_sequences};
use crate::io::ids::is_title;
use crate::io::row::Row;
use crate::io::rows::{Fate, Rows};
use crate::io::signature::is_orthogroup;
use crate::io::source::Source;
use crate::text::quoted;
use crate::{Error, Map, Result};

const OPTIONS: &[&str] = &["genome", "proteomes"];
pub(super) const FORMAT: Format<Reader> =
    Format { name: "clusters", options: OPTIONS, test: Test::Shape(is_cluster_table), read };
pub(super) const ORTHOGROUPS: Format<Reader> = Format {
    name: "orthogroups",
    options: OPTIONS,
    test: Test::Shape(|rows| rows.mostly(|row| orthogroup(row).is_some())),
    read,
};

/// A cluster of this many proteins can fill the sample before its representative is listed.
const LARGE_CLUSTER: usize = 100;

fn words(row: &Row) -> impl Iterator<Item = &str> + Clone {
    row.iter().flat_map(str::split_whitespace)
}

fn orthogroup(row: &Row) -> Option<&str> {
    words(row).next()?.strip_suffix(':').filter(|id| is_orthogroup(id))
}

fn is_header(row: &Row) -> bool {
    row.width() == 2 && row.column(&["centroid", "representative"]) == Some(0)
}

/// A representative and a member on each row, where each representative is its own member.
fn is_cluster_table(rows: &Rows) -> bool {
    let pairs = rows.sample().filter(|row| row.width() > 1 && !is_title(row));
    let sizes = pairs.clone().map(|row| row.get(0)).counts();
    let represented = pairs.clone().filter(|row| row.get(0) == row.get(1)).count();
    let is_one_large = sizes.len() == 1 && pairs.clone().count() >= LARGE_CLUSTER;
    rows.top().any(is_header)
        || pairs.clone().all(|row| row.width() == 2 && !row.has_number(1))
            && pairs.clone().map(|row| row.get(1)).all_unique()
            && (is_one_large || represented > 0 && represented + 1 >= sizes.len())
}

/// The genome and the protein in `GENOME|PROTEIN`, or in a locus tag such as `ABCD_00010`.
fn split_id(id: &str) -> Option<(&str, &str)> {
    const DATABASES: [&str; 8] = ["sp", "tr", "lcl", "gnl", "gi", "ref", "fig", "ENA"];
    if let Some(parts) = id.split_once('Ω').or(id.split_once('|')) {
        return Some(parts).filter(|parts| !DATABASES.contains(&parts.0));
    }
    let (prefix, number) = id.split_once('_')?;
    let number = number.strip_prefix("RS").unwrap_or(number);
    let is_tag = prefix.len() >= 3
        && prefix.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && number.len() >= 4
        && number.bytes().all(|byte| byte.is_ascii_digit());
    is_tag.then_some((prefix, id))
}

/// The genomes that have each id, from the files that were clustered.
fn owners(folder: &str, rows: &Rows) -> Result<Map<String, Vec<String>>> {
    let mut owners = Map::<String, Vec<String>>::default();
    for file in Role::PROTEINS.files(&[Source::file(folder)])? {
        let Content::Proteins(genome) = read_sequences(&file, rows.run)? else {
            return Err(Error::input(
                file,
                "it holds contigs; give the proteins that were clustered",
            ));
        };
        for protein in &genome.proteins {
            owners.entry(protein.id().into()).or_default().push(genome.name.clone());
        }
    }
    Ok(owners)
}

/// A row's family and its proteins.
fn members(row: &Row) -> (&str, impl Iterator<Item = &str> + Clone) {
    (orthogroup(row).unwrap_or(row.get(0)), words(row).skip(1))
}

/// Within one genome, most proteins are alone in their cluster.
fn is_of_one_genome(rows: &Rows) -> bool {
    let ids = rows.sample().flat_map(|row| members(row).1);
    let families = rows.sample().map(|row| members(row).0).unique().count();
    2 * ids.clone().count() <= 3 * families
        && ids.map(|id| split_id(id).map(|parts| parts.0)).all_equal()
}

fn read(rows: &mut Rows, wanted: Option<&FamilyKind>, visit: Visit) -> Result<FamilyKind> {
    let (family_kind, source) = (pick(rows, wanted, &[FamilyKind::Other])?, rows.source);
    let owners = source.option("proteomes").map(|folder| owners(folder, rows)).transpose()?;
    rows.take_header(is_header);
    rows.skip_title(|row| orthogroup(row).is_some() || row.width() == 2 && !is_title(row));
    rows.load_all()?;
    let is_one_genome = owners.is_none() && is_of_one_genome(rows);
    let stem = source.stem();
    rows.pass(|row| {
        let (family, proteins) = members(row);
        let mut fate = Fate::Skipped;
        for id in proteins {
            let found = match &owners {
                None if is_one_genome => Some(vec![(stem.as_str(), id)]),
                None => split_id(id).map(|parts| vec![parts]),
                Some(owners) => owners
                    .get(accession(id))
                    .map(|genomes| genomes.iter().map(|genome| (genome.as_str(), id)).collect()),
            };
            let unknown = || {
                row.error(format!(
                    "the genome of {} is not known; give the folder of all FASTA files that were \
                     clustered, as in {source}::proteomes=FOLDER",
                    quoted(id)
                ))
            };
            for (genome, protein) in found.ok_or_else(unknown)? {
                let entry = Entry { genome, protein, families: vec![family], ..Entry::default() };
                let own = visit(row, entry)?;
                fate = if matches!(fate, Fate::Used) { fate } else { own };
            }
        }
        Ok(fate)
    })?;
    Ok(family_kind)
}
