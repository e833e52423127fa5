//! The genome that a classifier learned from, on which its results prove nothing.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::data::genome::Genome;

/// A genome is taken for the training genome if that has this share of its families, and it has
/// this share of that one's. The second is lower, since annotations differ in depth.
const LEAST_SHARES: [f64; 2] = [0.95, 0.6];

/// A genome, known by its families so that other ids or another annotation do not hide it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TrainingGenome {
    /// What summaries call it.
    pub name: String,
    /// Its families, for each kind that it was annotated with.
    families: Vec<BTreeSet<String>>,
}

fn families(genome: &Genome) -> impl Iterator<Item = &String> {
    genome.proteins.iter().flat_map(|protein| &protein.families)
}

impl TrainingGenome {
    pub(super) fn new<'a>(name: &str, views: impl Iterator<Item = &'a Genome>) -> Self {
        let families = views.map(|genome| families(genome).cloned().collect::<BTreeSet<_>>());
        Self { name: name.into(), families: families.unique().collect() }
    }

    /// Whether a genome is this one, or a close relative.
    pub fn resembles(&self, genome: &Genome) -> bool {
        let theirs: crate::Set<&String> = families(genome).collect();
        self.families.iter().any(|ours| {
            let shared = theirs.iter().filter(|family| ours.contains(**family)).count() as f64;
            shared >= LEAST_SHARES[0] * theirs.len() as f64
                && shared >= LEAST_SHARES[1] * ours.len() as f64
        })
    }
}
