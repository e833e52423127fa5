//! The weightings that a search may try, as points of a unit cube.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::objective::Objective;
use crate::integrate::IntegrationOptions;
use crate::integrate::evidence::{Evidence, Weighting};
use crate::integrate::functional::Functional;

const INFLATIONS: (f64, f64) = (1.5, 4.0);
/// The least weight that a source starts with, and that of the best source.
const STARTING_WEIGHTS: (f64, f64) = (0.01, 0.9);
const CUTS: (f64, f64) = (0.004, 0.5);

/// The axes are the free weights, then the cut-off and inflation if they are free.
pub(super) struct Space<'a> {
    evidence: &'a Evidence,
    options: &'a IntegrationOptions,
    usual: Weighting,
}

fn between((low, high): (f64, f64), x: f64) -> f64 {
    low * (high / low).powf(x)
}

fn place((low, high): (f64, f64), value: f64) -> f64 {
    (value / low).ln() / (high / low).ln()
}

impl<'a> Space<'a> {
    pub fn new(evidence: &'a Evidence, options: &'a IntegrationOptions) -> Self {
        Self { evidence, options, usual: Weighting::usual(Vec::new(), options) }
    }

    pub fn weighting(&self, point: &[f64]) -> Weighting {
        let (mut axes, is_plain) = (point.iter().copied(), self.usual.is_plain);
        let mut next = || axes.next().unwrap_or_default();
        // A weight is the square of its coordinate. That gives finer steps among small weights,
        // where a small change moves edges across the cut-off.
        let weights = self
            .evidence
            .sources
            .iter()
            .map(|source| source.fixed.unwrap_or_else(|| next().powi(if is_plain { 1 } else { 2 })))
            .collect();
        let cut = if is_plain { self.usual.cut } else { between(CUTS, next()) };
        Weighting {
            weights,
            cut,
            inflation: self.options.inflation.unwrap_or_else(|| between(INFLATIONS, next())),
            is_plain,
        }
    }

    /// Each source starts in proportion to how much more often than chance its pairs share a module.
    pub fn start(&self, objective: &Objective) -> Vec<f64> {
        let excess = self
            .evidence
            .sources
            .iter()
            .map(|source| objective.excess(&source.edges))
            .collect_vec();
        let best = excess.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let free =
            self.evidence.sources.iter().zip(excess).filter(|source| source.0.fixed.is_none());
        let weights = free
            .map(|(_, excess)| (STARTING_WEIGHTS.1 * excess / best).max(STARTING_WEIGHTS.0))
            .map(|weight| if self.usual.is_plain { weight } else { weight.sqrt() });
        let cut = (!self.usual.is_plain).then(|| place(CUTS, self.usual.cut));
        weights
            .chain(cut)
            .chain(
                self.options.inflation.is_none().then(|| place(INFLATIONS, self.usual.inflation)),
            )
            .collect()
    }

    /// A hash of everything that the objective depends on, apart from the point itself.
    pub fn key(&self, objective: &Functional) -> String {
        let IntegrationOptions { procedure, measure, inflation, held_out, seed, .. } = self.options;
        let mut hasher = Sha256::new_with_prefix(format!(
            "{:?}",
            (
                env!("CARGO_PKG_VERSION"),
                procedure.preset,
                measure,
                inflation,
                held_out,
                seed,
                &objective.groups
            )
        ));
        for source in &self.evidence.sources {
            hasher.update(format!("{:?}", (source.fixed, source.edges.len())));
            source.edges.iter().for_each(|edge| {
                hasher.update(bytemuck::bytes_of(&[edge.a, edge.b, edge.weight.to_bits()]))
            });
        }
        crate::text::hex(&hasher.finalize()[..8])
    }
}
