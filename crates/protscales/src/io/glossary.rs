//! The table of what is known of families.

use super::rows::{Fate, Rows};
use super::source::Source;
use crate::data::glossary::{FamilyFacts, Glossary};
use crate::{Result, Run};

/// Reads the gene name, product and terms of each family.
pub fn read_glossary(source: &Source, run: &Run) -> Result<Glossary> {
    let (mut rows, mut glossary) = (Rows::open(source, run)?, Glossary::default());
    let (_, columns) = rows.require_header(["family", "gene", "product", "terms"])?;
    rows.each(|row| {
        let [family, gene, product, terms] = columns.map(|column| row.optional(column).to_string());
        glossary.0.insert(family, FamilyFacts { gene, product, terms });
        Ok(Fate::Used)
    })?;
    Ok(glossary)
}
