//! The proteins or contigs of a FASTA file, with all that its headers say of them.

use itertools::Itertools;
use needletail::parser::{FastaReader, FastxReader};

use super::genome::Content;
use super::rows::{Fate, Rows};
use crate::data::genome::sequence::{are_nucleotides, is_coding, letters, translate};
use crate::data::genome::{Assembly, Contig, Genome, Locus, Protein};
use crate::text::quoted;
use crate::{Map, Result, Set, limits};

/// The value of UniProt's `GN=x` or NCBI's `[gene=x]`.
fn tag<'a>(header: &'a str, opening: &str) -> &'a str {
    let closing = if opening.starts_with('[') { ']' } else { ' ' };
    header.split_once(opening).and_then(|(_, rest)| rest.split(closing).next()).unwrap_or("")
}

/// Whether a word is one of NCBI's accessions, such as `NP_064721.1`.
fn is_accession(word: &str) -> bool {
    let number =
        word.trim_start_matches(|letter: char| letter.is_ascii_uppercase() || letter == '_');
    number.len() < word.len()
        && number
            .split_once('.')
            .is_some_and(|(own, _)| own.len() >= 5 && own.parse::<u64>().is_ok())
}

fn protein(header: &str, sequence: Vec<u8>) -> Protein {
    let (id, rest) = header.trim().split_once(' ').unwrap_or((header.trim(), ""));
    let first_filled = |texts: [&str; 2]| {
        texts.into_iter().find(|text| !text.is_empty()).unwrap_or("").to_string()
    };
    // The free text ends where UniProt's organism, NCBI's tags or Prodigal's positions start.
    let free_text = rest.split(" OS=").flat_map(|text| text.split(['[', '#'])).next().unwrap_or("");
    let (first_word, after) = free_text.split_once(' ').unwrap_or_default();
    let (accession, free_text) =
        if is_accession(first_word) { (first_word, after) } else { ("", free_text) };
    let aliases = [tag(header, "[locus_tag="), tag(header, "[protein_id="), accession];
    Protein {
        full_id: id.into(),
        name: first_filled([tag(header, " GN="), tag(header, "[gene=")]),
        description: first_filled([tag(header, "[protein="), free_text.trim()]),
        aliases: aliases.into_iter().filter(|alias| !alias.is_empty()).map(String::from).collect(),
        sequence,
        ..Protein::default()
    }
}

/// The organism in UniProt's `OS=x OX=1`, or in the brackets that end NCBI's headers.
fn organism(header: &str) -> Option<&str> {
    let of_uniprot = header.split_once(" OS=").and_then(|(_, rest)| {
        let tag = rest.find('=').and_then(|sign| rest[..sign].rfind(' '));
        rest.get(..tag.unwrap_or(rest.len()))
    });
    let of_ncbi = || Some(header.trim_end().strip_suffix(']')?.rsplit_once(" [")?.1);
    of_uniprot.or_else(of_ncbi).filter(|name| !name.contains('='))
}

/// The place in Prodigal's `CONTIG_3 # START # END # STRAND # …`.
fn prodigal_locus(header: &str, contigs: &mut Set<String>) -> Option<Locus> {
    let [id, start, end, strand] = header.split('#').map(str::trim).next_array()?;
    let (start, end, contig) = (start.parse().ok()?, end.parse().ok()?, id.rsplit_once('_')?.0);
    Some(Locus { contig: crate::intern(contigs, contig), start, end, forward: strand != "-1" })
}

/// What becomes of different sequences under one id.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum RepeatedIds {
    /// Where only names matter.
    Dropped,
    /// Where results must tell proteins apart.
    Refused,
    /// Where only sequences matter.
    Kept,
}

/// Each record's header and letters.
fn records(rows: &mut Rows) -> Result<Vec<(String, Vec<u8>)>> {
    // The table reader has dealt with encodings, line ends and titles, and counts the records.
    let mut text = String::new();
    rows.skip_title(|row| row.get(0).starts_with('>'));
    rows.pass(|row| {
        let is_header = row.get(0).starts_with('>');
        row.filled().for_each(|cell| text.extend([cell, " "]));
        // The empty line keeps a header without a sequence a whole record.
        text += if is_header { "\n\n" } else { "\n" };
        Ok(if is_header { Fate::Used } else { Fate::Skipped })
    })?;
    let (mut reader, mut records) = (FastaReader::new(text.as_bytes()), Vec::new());
    while let Some(record) = reader.next() {
        let record = record.map_err(|error| {
            rows.error(format!("it is not a FASTA file ({error}); check the file"))
        })?;
        let header = String::from_utf8_lossy(record.id()).trim().into();
        records.push((header, letters(record.raw_seq())));
    }
    Ok(records)
}

fn genome(
    records: Vec<(String, Vec<u8>)>,
    repeated: RepeatedIds,
    mut rows: Rows,
) -> Result<Genome> {
    let (name, origin) = (rows.source.stem(), rows.source.to_string());
    limits::at_most(limits::PROTEINS, records.len(), "proteins", &origin)?;
    // Proteins that a whole genus shares are named after the genus alone, so the commonest name counts.
    let named = records.iter().filter_map(|record| organism(&record.0)).counts();
    let organism = named.into_iter().max_by_key(|&(name, count)| (count, name));
    let organism = organism.map_or(String::new(), |commonest| commonest.0.into());
    let (mut proteins, mut places, mut contigs) = (Vec::new(), Map::default(), Set::default());
    for (header, sequence) in records {
        let loci = prodigal_locus(&header, &mut contigs).into_iter().collect();
        let protein = Protein { loci, ..protein(&header, sequence) };
        let first = *places.entry(protein.id().to_string()).or_insert(proteins.len());
        let differs = |first: &Protein| first.sequence != protein.sequence;
        match (proteins.get(first).map(differs), repeated) {
            (None, _) | (Some(true), RepeatedIds::Kept) => proteins.push(protein),
            (Some(true), RepeatedIds::Refused) => {
                return Err(rows.error(format!(
                    "different sequences are called {}, since an id ends at the first space; give \
                     each an id of its own, and each genome a file of its own",
                    quoted(protein.id())
                )));
            }
            _ => rows.tally.drop_used_rows("repeated id", 1),
        }
    }
    let contigs = vec![Contig::default(); contigs.len()];
    rows.finish().map(|()| Genome {
        name,
        origin,
        organism,
        proteins,
        contigs,
        ..Genome::default()
    })
}

/// Only the ids and names, of sequences of any kind.
pub(super) fn read_names(mut rows: Rows) -> Result<Genome> {
    genome(records(&mut rows)?, RepeatedIds::Dropped, rows)
}

/// Proteins, or genes, which are translated, or contigs.
pub(super) fn read(mut rows: Rows, repeated: RepeatedIds) -> Result<Content> {
    let mut records = records(&mut rows)?;
    if are_nucleotides(records.iter().map(|record| &record.1[..])) {
        // Files of genes also hold RNA genes and broken ones.
        if 2 * records.iter().filter(|record| is_coding(&record.1)).count() <= records.len().max(2)
        {
            let (name, origin) = (rows.source.stem(), rows.source.to_string());
            let id = |header: &str| header.split_whitespace().next().unwrap_or_default().to_owned();
            let contigs = records.into_iter().map(|(header, bases)| (id(&header), bases)).collect();
            return rows.finish().map(|()| Content::Contigs(Assembly { name, origin, contigs }));
        }
        let listed = records.len();
        records.retain(|record| is_coding(&record.1));
        records.iter_mut().for_each(|record| record.1 = translate(&record.1, true));
        if records.len() < listed {
            rows.tally.drop_used_rows("not a whole coding gene", listed - records.len());
        }
    }
    genome(records, repeated, rows).map(Content::Proteins)
}

/// The proteins of a genome as FASTA, each with its place.
pub fn fasta_of(genome: &Genome) -> String {
    let record = |protein: &Protein| {
        let place = protein.loci.first().map(|own| {
            format!(" # {} # {} # {}", own.start, own.end, if own.forward { 1 } else { -1 })
        });
        let letters = String::from_utf8_lossy(&protein.sequence);
        format!(">{}{}\n{letters}\n", protein.id(), place.unwrap_or_default())
    };
    genome.proteins.iter().map(record).collect()
}
