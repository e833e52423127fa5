//! Simulated genomes with planted pathways and complexes, noisy screens of them, and the truth.

mod evolution;
mod experiments;
mod files;

use std::ops::Range;

use protscales_numerics::random::stream;
use rand::RngExt;
use serde::Serialize;

use crate::data::counts::Counts;
use crate::error::require;
use crate::{Result, Run, limits};

/// What to simulate.
#[derive(Debug, Clone, Serialize)]
pub struct SimulationOptions {
    /// The number of genomes.
    pub genomes: usize,
    /// The number of gene families. About two in five belong to a pathway.
    pub families: usize,
    /// The seed of all draws.
    pub seed: u64,
}

impl Default for SimulationOptions {
    fn default() -> Self {
        Self { genomes: 600, families: 1500, seed: 0 }
    }
}

/// A simulated collection of genomes, and what was planted in it.
///
/// Protein `i` of the simulated proteome belongs to family `i`; paralogs follow.
#[derive(Debug, Clone)]
pub struct Simulation {
    /// The genomes' counts.
    pub counts: Counts,
    /// The families of each complex.
    pub complexes: Vec<Range<usize>>,
    /// The complexes of each pathway.
    pub pathways: Vec<Range<usize>>,
    /// Each genome's clade, from phylum to genus.
    clades: Vec<[usize; 5]>,
    seed: u64,
}

/// Plants pathways of complexes, and evolves them with unrelated families on a random tree.
///
/// ```
/// use protscales::simulate::{SimulationOptions, simulate};
/// let options = SimulationOptions { genomes: 60, families: 100, seed: 1 };
/// assert_eq!(simulate(&options, &protscales::Run::silent())?.counts.genomes.len(), 60);
/// # Ok::<(), protscales::Error>(())
/// ```
pub fn simulate(options: &SimulationOptions, run: &Run) -> Result<Simulation> {
    let &SimulationOptions { genomes, families, seed } = options;
    require!(
        (2..=limits::GENOMES).contains(&genomes),
        "the number of genomes, {genomes}, is out of range; choose 2 to {}",
        limits::GENOMES
    );
    require!(
        (50..=limits::PROTEINS / 2).contains(&families),
        "the number of families, {families}, is out of range; choose 50 to {}",
        limits::PROTEINS / 2
    );
    limits::ensure_memory(
        "the simulation",
        4 * genomes * families,
        "ask for fewer genomes or families",
    )?;

    let mut draws = stream(seed, 0);
    let (mut complexes, mut pathways, mut planted) = (Vec::new(), Vec::new(), 0);
    while 5 * planted < 2 * families {
        let first = complexes.len();
        for _ in 0..draws.random_range(2..=4) {
            let size = draws.random_range(2..=6);
            complexes.push(planted..planted + size);
            planted += size;
        }
        pathways.push(first..complexes.len());
    }
    let tree = evolution::Tree::grow(genomes, &mut draws);
    let counts = tree.evolve(families, &complexes, &pathways, seed, run)?;
    Ok(Simulation { counts, complexes, pathways, clades: tree.clades(), seed })
}

impl Simulation {
    /// The id of a protein of the simulated proteome.
    pub fn protein(index: usize) -> String {
        format!("simp{:05}", index + 1)
    }

    /// The families of a pathway.
    pub fn pathway_families(&self, pathway: &Range<usize>) -> Range<usize> {
        self.complexes[pathway.start].start..self.complexes[pathway.end - 1].end
    }
}
