//! The families that bind in a training genome, carried to other genomes as interologs (Walhout et
//! al. 2000).

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::MOST_SHARING;
use crate::data::genome::Genome;
use crate::spectral::labels::Pair;

/// For each family, the later ones that it binds, with the share of their paralogs that do.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct KnownBinding(BTreeMap<String, BTreeMap<String, f32>>);

impl KnownBinding {
    /// Adds the families of some pairs that bind.
    pub fn learn(&mut self, genome: &Genome, direct: impl Iterator<Item = Pair>) {
        let families = |protein: u32| &genome.proteins[protein as usize].families;
        let pairs = direct.flat_map(|(a, b)| families(a).iter().cartesian_product(families(b)));
        let holders = genome.proteins_by_family();
        for ((first, second), pairs) in pairs.map(|(f, g)| (f.min(g), f.max(g))).counts() {
            let copies = holders[first.as_str()].len() * holders[second.as_str()].len();
            let share = (pairs as f32 / (copies as f32).sqrt()).min(1.0);
            let partners = self.0.entry(first.clone()).or_default();
            partners.insert(second.clone(), (share * 100.0).ceil() / 100.0);
        }
    }

    /// The number of pairs of families.
    pub fn len(&self) -> usize {
        self.0.values().map(BTreeMap::len).sum()
    }

    /// Whether all shares are shares.
    pub fn is_sound(&self) -> bool {
        self.0.values().flat_map(BTreeMap::values).all(|share| (0.0..=1.0).contains(share))
    }

    /// For each protein of a genome, those whose families bind its own.
    pub(super) fn partners_in(&self, genome: &Genome) -> Vec<Vec<(u32, f32)>> {
        let (holders, mut partners) =
            (genome.proteins_by_family(), vec![Vec::new(); genome.proteins.len()]);
        let of = |family: &str| {
            holders.get(family).filter(|own| own.len() <= MOST_SHARING).into_iter().flatten()
        };
        for (first, others) in &self.0 {
            for (&a, (second, &share)) in of(first).cartesian_product(others) {
                for &b in of(second) {
                    partners[a as usize].push((b, share));
                    partners[b as usize].push((a, share));
                }
            }
        }
        partners
    }
}
