//! The names in the headers of a protein FASTA file.

use super::rows::{Fate, Rows};
use crate::Result;
use crate::data::names::{Names, Rank, accession};

/// The value of UniProt's `GN=x` or NCBI's `[gene=x]`.
fn tag<'a>(header: &'a str, opening: &str) -> &'a str {
    let closing = if opening.starts_with('[') { ']' } else { ' ' };
    header.split_once(opening).and_then(|(_, rest)| rest.split(closing).next()).unwrap_or("")
}

pub(super) fn read_names(rows: Rows) -> Result<Names> {
    let mut names = Names::default();
    rows.each(|row| {
        let Some(header) = row.get(0).strip_prefix('>') else { return Ok(Fate::Skipped) };
        let (id, rest) = header.trim().split_once(' ').unwrap_or((header.trim(), ""));
        let index = names.add(accession(id));
        for opening in [" GN=", "[gene="] {
            names.alias(index, tag(header, opening), Rank::Primary);
        }
        for alias in [
            tag(header, "[locus_tag="),
            tag(header, "[protein_id="),
            id.rsplit('|').next().unwrap_or(""),
        ] {
            names.alias(index, alias, Rank::Synonym);
        }
        names.describe(index, tag(header, "[protein="));
        names.describe(
            index,
            rest.split(" OS=").flat_map(|text| text.split(['[', '#'])).next().unwrap_or("").trim(),
        );
        Ok(Fate::Used)
    })?;
    Ok(names)
}
