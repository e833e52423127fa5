//! The coding genes of a GFF3 file.

use percent_encoding::percent_decode_str;

use super::row::Row;
use super::rows::{Fate, Format, Rows};
use super::source::Source;
use crate::data::genes::{Gene, Genes};
use crate::data::names::Rank;
use crate::{Map, Result, Run, Set};

const ALIASES: [&str; 6] = ["ID", "Name", "protein_id", "old_locus_tag", "gene_synonym", "Dbxref"];

fn is_feature(row: &Row) -> bool {
    row.len() >= 9 && row.get(3).parse::<u64>().is_ok() && row.get(8).contains('=')
}

pub(super) fn recognise(rows: &Rows) -> bool {
    rows.head[0].get(0).starts_with("##gff") || rows.mostly(is_feature)
}

/// The decoded values of one attribute.
fn values(attributes: &str, name: &str) -> impl Iterator<Item = String> {
    let pairs = attributes.split(';').filter_map(|pair| pair.trim().split_once('='));
    let listed = pairs
        .filter(move |pair| pair.0.eq_ignore_ascii_case(name))
        .flat_map(|pair| pair.1.split(','));
    listed.map(|value| percent_decode_str(value).decode_utf8_lossy().into_owned())
}

pub(super) fn read(mut rows: Rows) -> Result<Genes> {
    let mut found = Genes { origin: rows.source.to_string(), ..Genes::default() };
    let (mut contigs, mut parents, mut in_sequences) =
        (Set::default(), Map::<String, String>::default(), false);
    rows.skip_title(is_feature);
    rows.each(|row| {
        in_sequences |= row.get(0).starts_with('>');
        if in_sequences {
            return Ok(Fate::Irrelevant);
        }
        row.require(9)?;
        let own = row.get(8);
        if !row.get(2).eq_ignore_ascii_case("CDS") {
            parents.extend(values(own, "ID").map(|id| (id, own.into())));
            return Ok(Fate::Irrelevant);
        }
        let parent =
            values(own, "Parent").find_map(|id| parents.get(&id)).map_or("", String::as_str);
        let all = |name| values(own, name).chain(values(parent, name));
        let Some(id) = ["locus_tag", "protein_id", "ID"].into_iter().flat_map(all).next() else {
            return Ok(Fate::Dropped("no id"));
        };
        let (names, known) = (&mut found.names, found.genes.len());
        let protein = names.add(&id);
        all("gene").for_each(|name| names.alias(protein, &name, Rank::Primary));
        names.describe(protein, &values(own, "product").collect::<Vec<_>>().join(","));
        for alias in ALIASES.into_iter().flat_map(all) {
            names.alias(protein, alias.rsplit(':').next().unwrap_or(""), Rank::Synonym);
        }
        // Prodigal numbers its proteins by contig name, but its features by contig number.
        if row.get(1).starts_with("Prodigal")
            && let Some((_, number)) =
                id.split_once('_').filter(|parts| parts.0.parse::<u32>().is_ok())
        {
            names.alias(protein, &format!("{}_{number}", row.get(0)), Rank::Synonym);
        }
        let (start, end) = (row.number(3, "start")? as i64, row.number(4, "end")? as i64);
        // The parts of a split gene follow each other.
        match found.genes[known.saturating_sub(1)..]
            .iter_mut()
            .find(|gene| gene.protein == protein && start.abs_diff(gene.end) < 10_000)
        {
            Some(gene) => (gene.start, gene.end) = (gene.start.min(start), gene.end.max(end)),
            None => found.genes.push(Gene {
                contig: crate::intern(&mut contigs, row.get(0)),
                start,
                end,
                forward: row.get(6) != "-",
                protein,
            }),
        }
        Ok(Fate::Used)
    })?;
    found.genes.sort();
    Ok(found)
}

/// Reads the coding genes of a genome.
pub fn read_genes(source: &Source, run: &Run) -> Result<Genes> {
    let mut rows = Rows::open(source, run)?;
    rows.choose([&Format { name: "gff", options: &[], recognise, read: () }], "a GFF3 file")?;
    read(rows)
}
