//! The proteins of a FASTA file: their ids, the names in their headers, and their sequences.

use itertools::Itertools;
use needletail::parser::{FastaReader, FastxReader};

use super::rows::{Fate, Rows};
use crate::data::genome::{Genome, Protein};
use crate::{Map, Result};

/// The value of UniProt's `GN=x` or NCBI's `[gene=x]`.
fn tag<'a>(header: &'a str, opening: &str) -> &'a str {
    let closing = if opening.starts_with('[') { ']' } else { ' ' };
    header.split_once(opening).and_then(|(_, rest)| rest.split(closing).next()).unwrap_or("")
}

fn protein(header: &str, sequence: Vec<u8>) -> Protein {
    let (id, rest) = header.trim().split_once(' ').unwrap_or((header.trim(), ""));
    let first_filled = |texts: [&str; 2]| {
        texts.into_iter().find(|text| !text.is_empty()).unwrap_or("").to_string()
    };
    // The free text ends where UniProt's organism, NCBI's tags or Prodigal's positions start.
    let free_text = rest.split(" OS=").flat_map(|text| text.split(['[', '#'])).next().unwrap_or("");
    let aliases = ["[locus_tag=", "[protein_id="].map(|opening| tag(header, opening));
    Protein {
        full_id: id.into(),
        name: first_filled([tag(header, " GN="), tag(header, "[gene=")]),
        description: first_filled([tag(header, "[protein="), free_text.trim()]),
        aliases: aliases.into_iter().filter(|alias| !alias.is_empty()).map(String::from).collect(),
        sequence,
        ..Protein::default()
    }
}

pub(super) fn read(mut rows: Rows) -> Result<Genome> {
    // The table reader has dealt with encodings, line ends and titles, and counts the records.
    let mut text = String::new();
    rows.skip_title(|row| row.get(0).starts_with('>'));
    rows.pass(|row| {
        let is_header = row.get(0).starts_with('>');
        text += &row.filled().join(" ");
        // The empty line keeps a header without a sequence a whole record.
        text += if is_header { "\n\n" } else { "\n" };
        Ok(if is_header { Fate::Used } else { Fate::Skipped })
    })?;
    let (mut reader, mut proteins) = (FastaReader::new(text.as_bytes()), Map::default());
    while let Some(record) = reader.next() {
        let record = record.map_err(|error| {
            rows.error(format!("it is no FASTA file ({error}); check the file"))
        })?;
        let protein = protein(&String::from_utf8_lossy(record.id()), record.seq().into_owned());
        if proteins.contains_key(protein.id()) {
            rows.tally.drop_used_rows("repeated id", 1);
        } else {
            proteins.insert(protein.id().to_string(), protein);
        }
    }
    let (name, origin) = (rows.source.stem(), rows.source.to_string());
    rows.finish().map(|()| Genome {
        name,
        origin,
        proteins: proteins.into_values().collect(),
        ..Genome::default()
    })
}
