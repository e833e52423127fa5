//! Parallel systems, which co-occurrence cannot part because they are made of the same families.

use itertools::Itertools;
use protscales_numerics::graph::groups;

use super::Hierarchy;
use crate::spectral::context::Order;

/// The genes of one copy lie no more than this many genes from the next.
const REACH: u32 = 3;

impl Hierarchy<'_> {
    /// Finds the copies in each module below the first cut, where modules are single systems.
    pub(super) fn find_copies(&mut self, order: &Order) {
        let (first_cut, covered) = (self.settings.cuts[0], &self.covered);
        // Two gene clusters are copies if half of the smaller, and two genes, have a paralog in the other.
        let are_copies = |a: &Vec<u32>, b: &Vec<u32>| {
            let profiles = |own: &Vec<u32>| {
                own.iter()
                    .filter_map(|&protein| covered.of_protein[protein as usize])
                    .unique()
                    .collect_vec()
            };
            let matched = |ours: &Vec<u32>, theirs: &Vec<u32>| {
                let theirs = profiles(theirs);
                let has_paralog = |&own: &u32| {
                    theirs.iter().any(|&other| covered.share_family(own as usize, other as usize))
                };
                profiles(ours).into_iter().filter(has_paralog).count()
            };
            a != b && matched(a, b).min(matched(b, a)) >= a.len().min(b.len()).div_ceil(2).max(2)
        };
        for module in self.modules.iter_mut().filter(|module| module.depth > first_cut) {
            let clusters = groups(&order.clusters(&module.proteins, REACH)).into_iter();
            let clusters = clusters
                .filter(|places| places.len() > 1)
                .map(|places| {
                    places.iter().map(|&place| module.proteins[place as usize]).collect_vec()
                })
                .collect_vec();
            let has_twin = |own: &&Vec<u32>| clusters.iter().any(|other| are_copies(own, other));
            module.copies = clusters.iter().filter(has_twin).cloned().collect();
        }
    }
}
