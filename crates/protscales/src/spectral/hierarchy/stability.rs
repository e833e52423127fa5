//! The support of modules under resampling of genomes.
//!
//! Each resample gives the genomes random weights (a weighted bootstrap) and decomposes the weighted
//! matrix again, within the span of the model's leading components. That costs a small part of a
//! fit, and lets components mix and change sign as they would in a full one.

use std::f64::consts::SQRT_2;

use itertools::Itertools;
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

/// A genome's weight is one of these two, and seldom the heavy one. They have the mean, variance and
/// skewness of the Bayesian bootstrap's weights (Rubin 1981). Since the components are uncorrelated
/// under equal weights, only the heavy genomes need their products taken.
const LIGHT: f64 = 2.0 - SQRT_2;
const HEAVY: f64 = 2.0 + SQRT_2;
const HEAVY_SHARE: f64 = (1.0 - LIGHT) / (HEAVY - LIGHT);

/// The scatter matrix of the leading components, if these genomes are heavy.
fn scatter(model: &Model, components: usize, heavy: Vec<usize>) -> impl Fn(usize, usize) -> f64 {
    let (u, rank) = (model.u(), model.rank());
    let scores = Matrix::from_rows(heavy.len(), components, |place, row| {
        row.copy_from_slice(&u[heavy[place] * rank..][..components]);
    });
    let (scores, extra) = (scores.transposed(), HEAVY - LIGHT);
    let sum = |k| extra * scores.row(k).iter().copied().map(f64::from).sum::<f64>();
    let (products, sums) = (scores.gram(), (0..components).map(sum).collect_vec());
    let total = LIGHT * model.genomes().len() as f64 + extra * heavy.len() as f64;
    let values = model.singular_values();
    move |i, j| {
        let weighted = LIGHT * f64::from(i == j) + extra * f64::from(products.row(i)[j]);
        (weighted - sums[i] * sums[j] / total) * values[i] * values[j]
    }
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
        let spanned = (needed + needed / 4).min(rank);
        run.progress.begin("Resampling genomes", resamples);
        let quiet = Nested(run.progress);
        let similarity = (0..resamples).into_par_iter().with_max_len(1).map(|number| {
            let mut draws = stream(seed, number);
            let heavy = (0..model.genomes().len()).filter(|_| draws.random_bool(HEAVY_SHARE));
            let scatter = scatter(model, spanned, heavy.collect());
            let rotation = right_vectors(spanned, scatter, needed, &quiet)?;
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

#[cfg(test)]
#[test]
fn the_scatter_is_that_of_weighing_and_centring_every_genome() {
    use crate::simulate::{SimulationOptions, simulate};
    use crate::spectral::fit::{FitOptions, fit};

    let (run, options) = (Run::silent(), SimulationOptions { genomes: 80, families: 200, seed: 1 });
    let counts = simulate(&options, &run).unwrap().counts;
    let model = fit(counts, &FitOptions::default(), &run).unwrap();
    let (genomes, values) = (0..model.genomes().len(), model.singular_values());
    let score =
        |genome: usize, k: usize| f64::from(model.u()[genome * model.rank() + k]) * values[k];
    for heavy in [Vec::new(), genomes.clone().step_by(7).collect()] {
        let weight = |genome: usize| if heavy.contains(&genome) { HEAVY } else { LIGHT };
        let sum = |of: &dyn Fn(usize) -> f64| {
            genomes.clone().map(|own| weight(own) * of(own)).sum::<f64>()
        };
        let found = scatter(&model, 10, heavy.clone());
        for (i, j) in (0..10).cartesian_product(0..10) {
            let [a, b] = [i, j].map(|k| sum(&|own| score(own, k)) / sum(&|_| 1.0));
            let expected = sum(&|own| (score(own, i) - a) * (score(own, j) - b));
            assert!((found(i, j) - expected).abs() < 1e-4 * values[i] * values[j], "{i} {j}");
        }
    }
}
