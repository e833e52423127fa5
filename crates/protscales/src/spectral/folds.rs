//! Grouped cross-validation: folds that keep each complex and each operon whole.

use protscales_numerics::graph::{Edge, components, groups};
use protscales_numerics::mcl::mcl;
use protscales_numerics::progress::Nested;
use protscales_numerics::random::stream;
use rand::seq::SliceRandom;

use super::Profiles;
use super::labels::{LabelledGenome, Pair};
use crate::{Result, Run};

/// Chains of direct pairs join half of a genome, so complexes are their Markov clusters.
const INFLATION: f32 = 2.0;
/// A group is small if it holds less than one in so many proteins.
const SMALL_GROUP: usize = 50;

/// The proteins of a genome, dealt into folds.
#[derive(Debug, Clone)]
pub struct Folds {
    /// Each protein's group of complexes and operons, and its fold.
    places: Vec<(u32, usize)>,
    count: usize,
}

impl Folds {
    /// Deals the proteins into `count` folds of about equal size.
    pub fn new(known: &LabelledGenome, count: usize, seed: u64, run: &Run) -> Result<Self> {
        let proteins = known.genome.proteins.len();
        let direct: Vec<Edge> =
            known.labels.direct.iter().map(|&(a, b)| Edge { a, b, weight: 1.0 }).collect();
        let complexes = mcl(proteins, &direct, INFLATION, &Nested(run.progress))?;
        let links = complexes.into_iter().zip(0..).chain(known.order.operon_pairs());
        let mut groups = groups(&components(proteins, links));
        groups.shuffle(&mut stream(seed, usize::MAX));
        // Large groups go first, so that the small ones can even the folds out.
        groups.sort_by_key(|group| SMALL_GROUP * group.len() < proteins);
        let (mut places, mut sizes) = (vec![(0, 0); proteins], vec![0; count]);
        for (group, number) in groups.iter().zip(0..) {
            let fold = (0..count).min_by_key(|&fold| sizes[fold]).unwrap_or_default();
            for &protein in group {
                places[protein as usize] = (number, fold);
                sizes[fold] += usize::from(known.taught.of_protein[protein as usize].is_some());
            }
        }
        Ok(Self { places, count })
    }

    /// The proteins of one fold.
    pub fn held(&self, fold: usize, profiles: &Profiles) -> Profiles {
        profiles.filter(|protein| self.places[protein as usize].1 == fold)
    }

    /// The proteins that may be learned from while a fold is held out: those of the other folds
    /// that share no family with it.
    pub fn rest(&self, fold: usize, profiles: &Profiles) -> Profiles {
        let hidden = self.held(fold, profiles).distinct_families();
        let is_free = |profile: &u32| {
            let mut families = profiles.kindred(&profiles.families[*profile as usize]);
            families.all(|family| hidden.binary_search(&family).is_err())
        };
        profiles.select(&(0..profiles.len() as u32).filter(is_free).collect::<Vec<_>>())
    }

    /// How many of the genome's pairs a pair within a fold stands for. Folds keep every pair of one
    /// group but few of the others, which would make interactions seem more common than they are.
    pub fn weight(&self, (a, b): Pair) -> usize {
        if self.places[a as usize].0 == self.places[b as usize].0 { 1 } else { self.count }
    }
}
