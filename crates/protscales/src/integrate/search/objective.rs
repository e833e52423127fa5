//! The objective of the search: the mutual information of modules with functional modules, always
//! over the same proteins.

use itertools::Itertools;
use protscales_numerics::partition::Agreement;
use protscales_numerics::stats::deviation;

use crate::data::network::Edge;
use crate::integrate::functional::Functional;
use crate::preset::Measure;

/// Functional modules are dealt into blocks, to hold some out and to estimate errors.
const BLOCKS: usize = 10;
/// Blocks in the order in which they are held out. With seed 0, block 0 has the largest module.
const HOLDING_ORDER: [usize; 5] = [3, 7, 5, 1, 9];

const STANDARD_ERRORS: f64 = 2.0;
/// Pairs that are added to a source's, so that one with very few does not look certain.
const PSEUDOCOUNT: f64 = 20.0;

pub(super) struct Objective {
    measure: Measure,
    held: &'static [usize],
    /// Each protein's functional module and block, if it has one.
    places: Vec<Option<(u32, usize)>>,
}

impl Objective {
    /// Each `seed` holds out other modules.
    pub fn new(
        functional: &Functional,
        proteins: usize,
        measure: Measure,
        held_out: f64,
        seed: u64,
    ) -> Self {
        let turn = (seed % BLOCKS as u64) as usize;
        let mut places = vec![None; proteins];
        for (module, group) in functional.groups.iter().enumerate() {
            // Few modules would leave blocks empty, so then each module's proteins go to all blocks.
            let block = |member: usize| {
                (module + turn + if functional.groups.len() < 2 * BLOCKS { member } else { 0 })
                    % BLOCKS
            };
            group.iter().enumerate().for_each(|(member, &protein)| {
                places[protein as usize] = Some((module as u32, block(member)))
            });
        }
        Self {
            measure,
            held: &HOLDING_ORDER[..(held_out * BLOCKS as f64).round() as usize],
            places,
        }
    }

    fn over(&self, modules: &[u32], is_used: impl Fn(usize) -> bool) -> f64 {
        let items = self.places.iter().zip(modules).filter_map(|(place, &module)| {
            place.filter(|place| is_used(place.1)).map(|place| (place.0, module))
        });
        let agreement = Agreement::of(&items.collect_vec());
        match self.measure {
            Measure::Nmi => agreement.normalised(),
            Measure::Ami => agreement.adjusted(),
            Measure::Balanced => agreement.balanced(),
        }
    }

    pub fn score(&self, modules: &[u32]) -> f64 {
        self.over(modules, |block| !self.held.contains(&block))
    }

    pub fn held_out(&self, modules: &[u32]) -> f64 {
        if self.held.is_empty() {
            f64::NAN
        } else {
            self.over(modules, |block| self.held.contains(&block))
        }
    }

    /// Whether `modules` score significantly below `best`, by a delete-one-block
    /// jackknife.
    pub fn is_worse(&self, modules: &[u32], best: &[u32]) -> bool {
        let without = |modules: &[u32], left: usize| {
            self.over(modules, |block| block != left && !self.held.contains(&block))
        };
        let losses = (0..BLOCKS)
            .filter(|block| !self.held.contains(block))
            .map(|left| without(best, left) - without(modules, left))
            .collect_vec();
        let blocks = losses.len() as f64;
        self.score(best) - self.score(modules)
            > STANDARD_ERRORS * deviation(&losses) * (blocks - 1.0) / blocks.sqrt()
    }

    /// How much more often than chance the two ends of these edges share a functional module.
    pub fn excess(&self, edges: &[Edge]) -> f64 {
        let module = |protein: u32| {
            self.places[protein as usize]
                .filter(|place| !self.held.contains(&place.1))
                .map(|place| place.0)
        };
        let pairs =
            edges.iter().filter_map(|edge| module(edge.a).zip(module(edge.b))).collect_vec();
        let sizes = (0..self.places.len() as u32).filter_map(module).counts();
        let (proteins, count) = (sizes.values().sum::<usize>().max(1), pairs.len() as f64);
        let by_chance = count * sizes.values().map(|size| size * (size - 1)).sum::<usize>() as f64
            / (proteins * proteins) as f64;
        ((pairs.iter().filter(|(a, b)| a == b).count() as f64 - by_chance) / (count + PSEUDOCOUNT))
            .max(0.0)
    }
}
