//! What is known of families themselves, for genomes whose annotation has nothing but their ids.

use itertools::Itertools;

use super::genome::Genome;
use super::sets::Sets;
use crate::Map;

/// One family.
#[derive(Debug, Clone, Default)]
pub struct FamilyFacts {
    /// The usual name of its gene, or nothing.
    pub gene: String,
    /// What it does, or nothing.
    pub product: String,
    /// Its pathways and modules, with commas between.
    pub terms: String,
}

/// Families by their ids.
#[derive(Debug, Clone, Default)]
pub struct Glossary(pub Map<String, FamilyFacts>);

impl Glossary {
    /// Names each protein of one family after it, in a genome that names none itself.
    pub fn lend_names(&self, genome: &mut Genome) {
        for protein in &mut genome.proteins {
            if let Ok(facts) = protein.families.iter().filter_map(|id| self.0.get(id)).exactly_one()
            {
                (protein.name, protein.description) = (facts.gene.clone(), facts.product.clone());
                genome.has_borrowed_names = true;
            }
        }
    }

    /// The proteins of each term that a genome's families have. `place` gives a protein's index in the sets.
    pub fn term_sets(&self, genome: &Genome, place: impl Fn(usize) -> Option<u32>) -> Sets {
        let mut sets = Sets::default();
        for (index, protein) in genome.proteins.iter().enumerate() {
            let known = protein.families.iter().filter_map(|id| self.0.get(id));
            for term in
                known.flat_map(|own| own.terms.split(',')).filter(|own| !own.is_empty()).unique()
            {
                sets.entry(term.into()).or_default().proteins.extend(place(index));
            }
        }
        sets
    }
}
