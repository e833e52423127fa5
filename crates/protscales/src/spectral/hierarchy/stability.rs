//! The support of modules under resampling of genomes.
//!
//! Each resample gives the genomes random weights (the Bayesian bootstrap, Rubin 1981) and decomposes the
//! weighted matrix again, within the span of the model's leading components. That costs a small
//! part of a fit, and lets components mix and change sign as they would in a full one.

use itertools::{Itertools, izip};
use protscales_numerics::Matrix;
use protscales_numerics::linkage::Tree;
use protscales_numerics::progress::Nested;
use protscales_numerics::random::stream;
use protscales_numerics::svd::right_vectors;
use protscales_numerics::window::PairDepth;
use rand::RngExt;
use rayon::prelude::*;

use super::{Hierarchy, Module};
use crate::spectral::Model;
use crate::{Result, Run};

/// The genomes' scores on the leading components, one row per component, weighted and centred again.
fn resample(scores: &Matrix, seed: u64, number: usize) -> Matrix {
    let mut draws = stream(seed, number);
    let weights: Vec<f64> =
        (0..scores.columns()).map(|_| -(1.0 - draws.random::<f64>()).ln()).collect();
    let total: f64 = weights.iter().sum();
    let roots = weights.iter().map(|weight| weight.sqrt() as f32).collect_vec();
    Matrix::from_rows(scores.rows(), scores.columns(), |k, row| {
        let weighted = scores.row(k).iter().zip(&weights).map(|(&x, w)| f64::from(x) * w);
        let mean = (weighted.sum::<f64>() / total) as f32;
        izip!(row, scores.row(k), &roots).for_each(|(x, score, root)| *x = (score - mean) * root);
    })
}

impl Hierarchy<'_> {
    pub(super) fn measure_support(
        &mut self,
        model: &Model,
        resamples: usize,
        seed: u64,
        run: &Run,
    ) -> Result<()> {
        let (slide, rank) = (self.settings.slide, model.rank());
        let deepest = self.modules.last().map_or(0, |module| module.depth as usize);
        let needed = (deepest + 1 + slide.start.width() / 2).max(slide.start.last).min(rank);
        // Components just past the deepest window mix into it.
        let spanned = (needed + needed / 3).min(rank);
        let scores = Matrix::from_rows(spanned, model.genomes().len(), |k, row| {
            let value = model.singular_values()[k] as f32;
            row.iter_mut()
                .zip(model.u().chunks(rank))
                .for_each(|(x, genome)| *x = genome[k] * value);
        });
        run.progress.begin("Resampling genomes", resamples);
        let quiet = Nested(run.progress);
        let similarity = (0..resamples).into_par_iter().with_max_len(1).map(|number| {
            let rotation = right_vectors(&resample(&scores, seed, number), needed, &quiet)?;
            let mut pairs = match rotation.columns() < slide.start.last {
                true => Vec::new(),
                false => slide.pair_depths(&self.vectors.leading_times(&rotation), &quiet)?,
            };
            // The correction for hubs is not measured again, so only the pairs that passed it count.
            let has_passed = |new: &PairDepth| {
                self.pairs.binary_search_by_key(&(new.a, new.b), |own| (own.a, own.b)).is_ok()
            };
            pairs.retain(|pair| self.settings.hub_rank.is_none() || has_passed(pair));
            let tree = Tree::new(self.profiles.len(), &pairs, self.settings.floor(), self.linkage);
            let levels = self.modules.chunk_by(|a, b| a.depth == b.depth);
            let similarity: Vec<f64> = levels
                .flat_map(|level| best_jaccard_indices(level, &tree.cut(level[0].depth.into())))
                .collect();
            run.progress.advance(1).map(|()| similarity)
        });
        let similarity: Vec<Vec<f64>> = similarity.collect::<std::result::Result<_, _>>()?;
        for (index, module) in self.modules.iter_mut().enumerate() {
            module.support = Some(
                similarity.iter().map(|resample| resample[index]).sum::<f64>() / resamples as f64,
            );
        }
        Ok(())
    }
}

/// Each module's Jaccard index with the most similar cluster. Profiles are counted, since proteins of one
/// profile cannot part.
fn best_jaccard_indices(modules: &[Module], clusters: &[usize]) -> Vec<f64> {
    let sizes = clusters.iter().counts();
    let best = |module: &Module| {
        let shared = module.profiles.iter().map(|&profile| clusters[profile as usize]).counts();
        let jaccard = |(cluster, shared): (usize, usize)| {
            shared as f64 / (module.profiles.len() + sizes[&cluster] - shared) as f64
        };
        shared.into_iter().map(jaccard).fold(0.0, f64::max)
    };
    modules.iter().map(best).collect()
}
