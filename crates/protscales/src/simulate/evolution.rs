//! Gain and loss of genes along a random tree.

use std::ops::Range;

use protscales_numerics::random::{Stream, stream};
use rand::RngExt;
use rayon::prelude::*;

use crate::data::counts::{Counts, GenomeCounts};
use crate::{Result, Run};

/// The chance, on each branch, that a trait is drawn anew.
const TURNOVER: Range<f64> = 0.03..0.3;
/// The chance that annotation misses a gene that is there, or finds one that is not.
const ERROR: f64 = 0.03;
const DUPLICATION: f64 = 0.05;

/// A binary tree whose nodes come after their parents.
pub(super) struct Tree {
    parents: Vec<usize>,
    leaves: Vec<usize>,
}

impl Tree {
    /// Splits a random leaf until there are `genomes` leaves.
    pub fn grow(genomes: usize, draws: &mut Stream) -> Self {
        let (mut parents, mut leaves) = (vec![0], vec![0]);
        while leaves.len() < genomes {
            let parent = leaves.swap_remove(draws.random_range(0..leaves.len()));
            leaves.extend([parents.len(), parents.len() + 1]);
            parents.extend([parent; 2]);
        }
        Self { parents, leaves }
    }

    /// Each leaf's ancestors at five times, which stand for phylum to genus.
    pub fn clades(&self) -> Vec<[usize; 5]> {
        let ancestor = |leaf: usize, rank: usize| {
            let lineages = (self.leaves.len() as f64).powf(0.25 + 0.14 * rank as f64) as usize;
            std::iter::successors(Some(leaf), |&node| Some(self.parents[node]))
                .find(|&node| node <= 2 * lineages)
                .unwrap_or(0)
        };
        self.leaves.iter().map(|&leaf| std::array::from_fn(|rank| ancestor(leaf, rank))).collect()
    }

    /// Which leaves have a trait that is present in about a share `prevalence` of lineages.
    fn inherit(&self, prevalence: Range<f64>, draws: &mut Stream) -> Vec<bool> {
        let (prevalence, turnover) = (draws.random_range(prevalence), draws.random_range(TURNOVER));
        let mut states = vec![draws.random_bool(prevalence)];
        for &parent in &self.parents[1..] {
            states.push(if draws.random_bool(turnover) {
                draws.random_bool(prevalence)
            } else {
                states[parent]
            });
        }
        self.leaves.iter().map(|&leaf| states[leaf]).collect()
    }

    /// A complex is kept only where its pathway is, and its subunits come and go together.
    pub fn evolve(
        &self,
        families: usize,
        complexes: &[Range<usize>],
        pathways: &[Range<usize>],
        seed: u64,
        run: &Run,
    ) -> Result<Counts> {
        run.progress.begin("Evolving families", families);
        let annotate = |present: &[bool], draws: &mut Stream| -> Result<Vec<u8>> {
            run.progress.advance(1)?;
            let count = |&present: &bool| {
                if present == draws.random_bool(ERROR) {
                    0
                } else {
                    1 + u8::from(draws.random_bool(DUPLICATION))
                }
            };
            Ok(present.iter().map(count).collect())
        };
        let planted = pathways.par_iter().enumerate().flat_map_iter(|(number, pathway)| {
            let mut draws = stream(seed, 1 + families + number);
            let whole = self.inherit(0.3..0.7, &mut draws);
            let mut columns = Vec::new();
            for complex in &complexes[pathway.clone()] {
                let present: Vec<bool> = self
                    .inherit(0.75..0.9, &mut draws)
                    .iter()
                    .zip(&whole)
                    .map(|(own, whole)| own & whole)
                    .collect();
                columns.extend(complex.clone().map(|_| annotate(&present, &mut draws)));
            }
            columns
        });
        let unrelated =
            (complexes.last().map_or(0, |last| last.end)..families).into_par_iter().map(|family| {
                let mut draws = stream(seed, 1 + family);
                annotate(&self.inherit(0.02..0.6, &mut draws), &mut draws)
            });
        let columns: Vec<Vec<u8>> = planted.chain(unrelated).collect::<Result<_>>()?;
        let genome = |leaf: usize| {
            GenomeCounts::of_dense(
                &columns.iter().map(|column| column[leaf].into()).collect::<Vec<_>>(),
            )
        };
        let names = (1..=self.leaves.len()).map(|number| format!("simulated{number:06}")).collect();
        let ids: Vec<String> =
            (1..=columns.len()).map(|number| format!("simf{number:05}")).collect();
        Counts::new(
            "the simulation",
            names,
            &ids,
            (0..self.leaves.len()).into_par_iter().map(genome).collect(),
        )
    }
}
