//! The background distribution of each family's similarities to all other families of a model.
//!
//! A pair is standardised against this, and never against the genome at hand, so its features do not
//! depend on which other proteins are there.

use protscales_numerics::Matrix;
use protscales_numerics::stats::mean;
use protscales_numerics::window::Window;
use rayon::prelude::*;

use super::tally::{Tally, tally_all};
use super::views::{CONTRASTS, VIEWS, WHITENED, genome_tree, views};
use crate::data::array::Array;
use crate::spectral::Model;
use crate::{Result, Run, limits};

/// In each view: the mean similarity, and the inverses of its deviation, of the largest, and of the
/// sum of positive cubes.
pub const PER_VIEW: usize = 4;
/// The logarithms of prevalence, of absence, of copy number where present, of the standard deviation
/// of the counts, and of the mean squared contrast, which is a rate of gain and loss.
pub const TRAITS: usize = 5;
pub const FACTS: usize = VIEWS * PER_VIEW + TRAITS;
/// The views in which each family's nearest neighbours are listed, and how many.
pub const LISTED: [usize; 2] = [WHITENED, CONTRASTS];
pub const NEIGHBOURS: usize = 20;
const LEAST_Z_SCORE: f32 = 2.0;

#[derive(Debug, Clone)]
pub(crate) struct Background {
    pub bands: [Window; 3],
    pub tree: Array<u32>,
    pub facts: Array<f32>,
    /// A neighbour's family in the high 24 bits, and its weight in the low 8.
    pub neighbours: Array<u32>,
}

impl Background {
    pub fn new(model: &Model, bands: [Window; 3], run: &Run) -> Result<Self> {
        let (families, tree) = (model.families().len(), genome_tree(model));
        limits::at_most(1 << 24, families, "families", "the model")?;
        limits::ensure_memory(
            "training",
            4 * families * (2 * model.rank() + tree.len()),
            "fit the model with a higher `min_prevalence`",
        )?;
        run.progress.begin("Comparing all families", 0);
        let mut views = views(model, bands, &tree, &(0..families as u32).collect::<Vec<_>>());
        let turnover: Vec<f32> = (0..families)
            .map(|family| views[CONTRASTS].dot(family, family) / tree.len() as f32)
            .collect();
        views[CONTRASTS] = std::mem::take(&mut views[CONTRASTS]).with_unit_rows();

        let tallies = tally_all(&views, run)?;
        let (facts, neighbours): (Vec<_>, Vec<_>) = (tallies.into_par_iter().enumerate())
            .map(|(family, tallies)| {
                let summaries = tallies.each_ref().map(|tally| tally.summary(families));
                let facts =
                    [summaries.as_flattened(), &traits(model, family, turnover[family])].concat();
                let lists = LISTED.map(|view| nearest(&tallies[view], family, summaries[view]));
                (facts, lists.concat())
            })
            .unzip();
        Ok(Self {
            bands,
            tree: Array::new(tree.concat(), &[tree.len(), 2]),
            facts: Array::new(facts.concat(), &[families, FACTS]),
            neighbours: Array::new(neighbours.concat(), &[families, LISTED.len(), NEIGHBOURS]),
        })
    }

    pub(super) fn views(&self, model: &Model, families: &[u32]) -> [Matrix; VIEWS] {
        let mut views = views(model, self.bands, self.tree.as_chunks().0, families);
        views[CONTRASTS] = std::mem::take(&mut views[CONTRASTS]).with_unit_rows();
        views
    }

    pub(super) fn facts(&self, family: u32) -> &[f32] {
        &self.facts[family as usize * FACTS..][..FACTS]
    }

    /// A family's whitened similarity to the last of its listed neighbours, which is high for a hub.
    pub(super) fn hub_level(&self, family: u32) -> f32 {
        let [mean, scale, inverse_largest] =
            [0, 1, 2].map(|part| self.facts(family)[WHITENED * PER_VIEW + part]);
        let last = self.neighbours[family as usize * LISTED.len() * NEIGHBOURS + NEIGHBOURS - 1];
        let least = mean + LEAST_Z_SCORE / scale;
        least + (last & 255) as f32 / 255.0 * (inverse_largest.recip() - least)
    }

    /// A family's neighbours in one list, itself among them, with weights of length one.
    pub(super) fn neighbours(&self, family: u32, list: usize) -> impl Iterator<Item = (u32, f32)> {
        let packed =
            &self.neighbours[(family as usize * LISTED.len() + list) * NEIGHBOURS..][..NEIGHBOURS];
        let length = (packed.iter().map(|word| (word & 255).pow(2)).sum::<u32>() as f32).sqrt();
        packed
            .iter()
            .filter(|&word| word & 255 > 0)
            .map(move |word| (word >> 8, (word & 255) as f32 / length))
    }
}

/// The nearest neighbours of a family, each weighted by how far its z-score exceeds the least.
fn nearest(
    tally: &Tally,
    own: usize,
    [mean, scale, inverse_largest, _]: [f32; PER_VIEW],
) -> [u32; NEIGHBOURS] {
    let similarities = tally.nearest.iter().copied().chain([(inverse_largest.recip(), own as u32)]);
    let z_scores = similarities.map(|(r, family)| ((r - mean) * scale - LEAST_Z_SCORE, family));
    let mut z_scores: Vec<(f32, u32)> = z_scores.filter(|entry| entry.0 > 0.0).collect();
    z_scores.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    std::array::from_fn(|place| {
        z_scores.get(place).map_or(0, |&(weight, family)| {
            family << 8 | (255.0 * weight / z_scores[0].0) as u32 & 255
        })
    })
}

fn traits(model: &Model, family: usize, turnover: f32) -> [f32; TRAITS] {
    let counts = model.counts.capped(family);
    let prevalence = mean(model.presence(family as u32).map(f64::from));
    let [level, square] =
        [1, 2].map(|power| mean(counts.iter().map(|&count| f64::from(count).powi(power))));
    let traits = [
        prevalence,
        1.0 - prevalence,
        level / prevalence.max(1e-9),
        (square - level * level).max(0.0).sqrt(),
        turnover.into(),
    ];
    traits.map(|value| (value + 1e-3).ln() as f32)
}
