//! Noisy experiments on the simulated proteome.

use itertools::Itertools;
use protscales_numerics::random::{Stream, stream};
use rand::RngExt;

use super::Simulation;

pub(super) type Pair = (usize, usize);

/// Each screen's name, the share of true pairs that it finds, and its false pairs per true pair.
pub(super) const SCREENS: [(&str, f64, f64); 3] =
    [("screen_good", 0.6, 0.2), ("screen_fair", 0.5, 1.5), ("screen_poor", 0.1, 4.0)];
pub(super) const SAMPLES: usize = 40;

impl Simulation {
    /// Experiments draw from the far end of the streams, which evolution does not reach.
    fn draws(&self, experiment: usize) -> Stream {
        stream(self.seed, usize::MAX - experiment)
    }

    /// The pairs within a complex.
    pub fn direct_pairs(&self) -> Vec<Pair> {
        self.complexes.iter().flat_map(|complex| complex.clone().tuple_combinations()).collect()
    }

    /// The pairs within a pathway, but not within a complex.
    pub fn indirect_pairs(&self) -> Vec<Pair> {
        let complexes = self
            .pathways
            .iter()
            .flat_map(|pathway| self.complexes[pathway.clone()].iter().tuple_combinations());
        complexes
            .flat_map(|(a, b): (_, &std::ops::Range<usize>)| a.clone().cartesian_product(b.clone()))
            .collect()
    }

    pub(super) fn screen(&self, number: usize) -> Vec<Pair> {
        let ((_, found, noise), truth) = (SCREENS[number], self.direct_pairs());
        let (mut draws, proteins) = (self.draws(number), self.counts.families.len());
        let mut pairs: Vec<Pair> =
            truth.iter().copied().filter(|_| draws.random_bool(found)).collect();
        pairs.extend(
            (0..(noise * truth.len() as f64) as usize)
                .map(|_| (draws.random_range(0..proteins), draws.random_range(0..proteins))),
        );
        pairs
            .into_iter()
            .filter(|(a, b)| a != b)
            .map(|(a, b)| (a.min(b), a.max(b)))
            .sorted()
            .dedup()
            .collect()
    }

    /// Levels that rise and fall with a protein's pathway and complex.
    pub(super) fn expression(&self) -> Vec<[f64; SAMPLES]> {
        let mut draws = self.draws(SCREENS.len());
        let mut wave =
            || -> [f64; SAMPLES] { std::array::from_fn(|_| draws.random_range(-1.0..1.0)) };
        let mut levels: Vec<_> =
            (0..self.counts.families.len()).map(|_| wave().map(|x| 8.0 + 0.7 * x)).collect();
        let groups = self
            .complexes
            .iter()
            .cloned()
            .chain(self.pathways.iter().map(|pathway| self.pathway_families(pathway)));
        for group in groups {
            let shared = wave();
            levels[group].iter_mut().for_each(|level| {
                level.iter_mut().zip(shared).for_each(|(x, shared)| *x += shared)
            });
        }
        levels
    }

    /// Each protein's start and strand, with most subunits of a complex in one operon.
    pub(super) fn gene_positions(&self, length: usize) -> Vec<(usize, bool)> {
        let mut draws = self.draws(SCREENS.len() + 1);
        let (mut end, mut forward) = (0, true);
        let place = |protein: usize| {
            let complex = self.complexes.partition_point(|complex| complex.end <= protein);
            let follows =
                self.complexes.get(complex).is_some_and(|complex| complex.start < protein)
                    && draws.random_bool(0.8);
            forward = if follows { forward } else { draws.random() };
            let start = end + draws.random_range(if follows { 1..40 } else { 30..600 });
            end = start + length;
            (start, forward)
        };
        (0..self.counts.families.len()).map(place).collect()
    }
}
