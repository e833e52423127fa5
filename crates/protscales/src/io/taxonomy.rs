//! Taxonomies: a column per rank, or GTDB or NCBI lineage strings.

use super::format::{Format, Test, choose};
use super::row::{Row, is_missing};
use super::rows::{Fate, Rows};
use super::source::Source;
use crate::data::taxonomy::{Lineage, RANKS, Taxonomy};
use crate::text::quoted;
use crate::{Result, Run};

type Reader = fn(Rows) -> Result<Taxonomy>;

const FORMATS: [Format<Reader>; 2] = [
    Format {
        name: "ranks",
        options: &[],
        test: Test::Shape(|rows| rows.top().any(names_ranks)),
        read: read_ranks,
    },
    Format {
        name: "lineages",
        options: &[],
        test: Test::Shape(|rows| rows.mostly(has_lineage)),
        read: read_lineages,
    },
];
const GENOME: [&str; 7] =
    ["genome", "usergenome", "genomeid", "genomename", "accession", "assembly", "name"];

/// Reads the lineages of genomes.
pub fn read_taxonomy(source: &Source, run: &Run) -> Result<Taxonomy> {
    let mut rows = Rows::open(source, run)?;
    rows.load_all()?;
    choose(&mut rows, &FORMATS, "a taxonomy")?(rows)
}

fn names_ranks(row: &Row) -> bool {
    // A lone `family` or `class` column is as likely of genes or of pairs.
    let has = |rank: &&str| row.column(&[rank]).is_some();
    row.width() > 1
        && (["phylum", "genus"].iter().any(has)
            || RANKS.iter().any(has) && row.column(&GENOME[..6]).is_some()
            || RANKS.into_iter().filter(has).count() > 1)
}

fn is_domain(taxon: &str) -> bool {
    ["bacteria", "archaea"].contains(&split_rank(taxon).1.to_lowercase().as_str())
}

/// The taxa of a row from the domain on, whether one cell holds them or a cell each.
fn taxa(row: &Row) -> impl Iterator<Item = &str> {
    let is_lineage = |(column, cell): (usize, &str)| {
        (column > 0 || cell.contains([';', '|'])) && cell.split([';', '|']).any(is_domain)
    };
    let start = row.iter().enumerate().position(is_lineage).unwrap_or(row.len());
    let cells = if row.get(start).contains([';', '|']) { 1 } else { 8 };
    row.iter().skip(start).take(cells).flat_map(|cell| cell.split([';', '|'])).map(str::trim)
}

fn has_lineage(row: &Row) -> bool {
    taxa(row).next().is_some()
}

/// Splits `g__Bacillus` into its rank's letter and its name.
fn split_rank(taxon: &str) -> (Option<&str>, &str) {
    taxon
        .trim()
        .split_once("__")
        .filter(|parts| parts.0.len() == 1)
        .map_or((None, taxon.trim()), |(rank, name)| (Some(rank), name))
}

/// A taxon's name, or nothing for the many ways of saying that it is not known.
fn known(taxon: &str) -> String {
    let (name, vague) = (
        split_rank(taxon).1,
        ["unclassified", "unknown", "unassigned", "uncultured", "incertae", "environmental"],
    );
    let lower = name.to_lowercase();
    if is_missing(name) || vague.iter().any(|word| lower.contains(word)) {
        String::new()
    } else {
        name.into()
    }
}

fn collect(rows: Rows, genome: usize, lineage: impl Fn(&Row) -> Lineage) -> Result<Taxonomy> {
    let mut taxonomy = Taxonomy { origin: rows.source.to_string(), ..Taxonomy::default() };
    rows.each(|row| {
        let lineage = lineage(row);
        if is_missing(row.get(genome)) || lineage.iter().all(String::is_empty) {
            return Ok(Fate::Dropped("no genome or no taxon"));
        }
        match taxonomy.lineages.insert(row.get(genome).into(), lineage.clone()) {
            Some(earlier) if earlier != lineage => Err(row.error(format!(
                "genome {} has another lineage above; keep one",
                quoted(row.get(genome))
            ))),
            _ => Ok(Fate::Used),
        }
    })?;
    Ok(taxonomy)
}

fn read_ranks(mut rows: Rows) -> Result<Taxonomy> {
    let header =
        rows.take_header(names_ranks).and_then(|_| rows.aligned_header()).ok_or_else(|| {
            rows.error("no header names the ranks, such as phylum and genus; add one")
        })?;
    let columns = RANKS.map(|rank| header.column(&[rank]));
    let genome = header.column(&GENOME).unwrap_or(0);
    rows.assign("genomes", [genome]);
    rows.assign("ranks", columns.into_iter().flatten());
    collect(rows, genome, |row| columns.map(|column| known(row.optional(column))))
}

fn read_lineages(mut rows: Rows) -> Result<Taxonomy> {
    let header = rows.take_header(|row| row.width() > 1 && row.column(&GENOME).is_some());
    rows.skip_title(has_lineage);
    let is_lineage_first = rows.mostly(|row| row.get(0).split([';', '|']).any(is_domain));
    let genome =
        header.and_then(|header| header.column(&GENOME)).unwrap_or(usize::from(is_lineage_first));
    collect(rows, genome, |row| {
        let taxa: Vec<&str> = taxa(row).skip_while(|taxon| !is_domain(taxon)).skip(1).collect();
        if taxa.iter().all(|taxon| split_rank(taxon).0.is_none()) {
            return by_endings(&taxa);
        }
        RANKS.map(|rank| {
            taxa.iter()
                .find(|taxon| {
                    split_rank(taxon)
                        .0
                        .is_some_and(|letter| letter.eq_ignore_ascii_case(&rank[..1]))
                })
                .map_or(String::new(), |taxon| known(taxon))
        })
    })
}

/// NCBI's ranks have no fixed place. Orders and families have fixed endings, and the others are
/// found from them, once informal groups and the ranks in between are passed over.
pub(crate) fn by_endings(taxa: &[&str]) -> Lineage {
    let is_between = |taxon: &str| {
        taxon.contains([' ', '/'])
            || ["ati", "idae", "ineae", "oideae"].iter().any(|ending| taxon.ends_with(ending))
    };
    let taxa: Vec<&str> = taxa
        .iter()
        .map(|taxon| taxon.trim_start_matches("Candidatus "))
        .filter(|taxon| !is_between(taxon))
        .collect();
    let [order, family] =
        ["ales", "aceae"].map(|ending| taxa.iter().position(|taxon| taxon.ends_with(ending)));
    let above = order.or(family).unwrap_or(taxa.len());
    let places = [
        (above > 0).then_some(0),
        (above > 1).then_some(1),
        order,
        family,
        family.map(|family| family + 1),
    ];
    places.map(|place| {
        place.and_then(|place| taxa.get(place)).map_or(String::new(), |taxon| known(taxon))
    })
}
