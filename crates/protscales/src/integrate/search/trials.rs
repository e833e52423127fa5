//! Clusterings beside the best one, which tell how much the tuning is worth.

use itertools::Itertools;
use rayon::prelude::*;

use super::objective::Objective;
use crate::integrate::evidence::{Evidence, Weighting};
use crate::{Progress, Result};

/// The weights at which each source is tried, with all else as it was tuned.
const GRID: [f64; 9] = [0.0, 0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 1.0];

/// The agreement of one way to weigh the sources.
#[derive(Debug, Clone)]
pub struct Baseline {
    /// `tuned`, `equal`, or the name of a source that stands alone.
    pub weights: String,
    /// With the functional modules that the search saw.
    pub score: f64,
    /// With those that it did not; NaN if it saw all.
    pub held_out: f64,
}

/// The modules of each weighting.
pub(super) fn cluster_each(
    evidence: &Evidence,
    stage: &str,
    weightings: &[Weighting],
    progress: &dyn Progress,
) -> Result<Vec<Vec<u32>>> {
    progress.begin(stage, weightings.len());
    let cluster = |weighting: &Weighting| {
        let modules = evidence.cluster(weighting, progress)?;
        Ok(progress.advance(1).map(|()| modules)?)
    };
    weightings.par_iter().with_max_len(1).map(cluster).collect()
}

pub(super) struct Trials<'a> {
    pub evidence: &'a Evidence,
    pub objective: &'a Objective,
    pub best: &'a Weighting,
    /// The modules of `best`.
    pub tuned: &'a [u32],
    pub progress: &'a dyn Progress,
}

impl Trials<'_> {
    fn weighed(&self, weight: impl Fn(usize) -> f64) -> Weighting {
        Weighting {
            weights: (0..self.best.weights.len()).map(weight).collect(),
            ..self.best.clone()
        }
    }

    /// The least and greatest weight of a tuned source that does about as well as the best.
    pub fn interval(&self, source: usize) -> Result<Option<(f64, f64)>> {
        if self.evidence.sources[source].fixed.is_some() {
            return Ok(None);
        }
        let best = &self.best.weights;
        let weightings = GRID
            .map(|weight| self.weighed(|other| if other == source { weight } else { best[other] }));
        let tried =
            cluster_each(self.evidence, "Measuring uncertainty", &weightings, self.progress)?;
        let as_good = GRID
            .into_iter()
            .zip(tried)
            .filter(|(_, modules)| !self.objective.is_worse(modules, self.tuned));
        Ok(as_good.map(|tried| tried.0).chain([best[source]]).minmax().into_option())
    }

    /// The tuned weights, then equal ones, then each source alone. So that only the weights differ,
    /// each simpler choice gets the better of the tuned and the `usual` cut-off and inflation.
    pub fn baselines(&self, usual: &Weighting) -> Result<Vec<Baseline>> {
        let sources = &self.evidence.sources;
        let equal = ("equal".into(), self.weighed(|source| sources[source].fixed.unwrap_or(0.5)));
        let alone = |(alone, source): (usize, &crate::integrate::EvidenceSource)| {
            (format!("only {}", source.name), self.weighed(|source| f64::from(source == alone)))
        };
        let (names, weightings): (Vec<String>, Vec<_>) =
            [equal].into_iter().chain(sources.iter().enumerate().map(alone)).unzip();
        let variants = |tuned: Weighting| {
            let usual = Weighting { weights: tuned.weights.clone(), ..usual.clone() };
            [tuned, usual].into_iter().dedup()
        };
        let weightings = weightings.into_iter().flat_map(variants).collect_vec();
        let tried =
            cluster_each(self.evidence, "Scoring simpler weights", &weightings, self.progress)?;
        let baseline = |weights: &str, modules: &[u32]| Baseline {
            weights: weights.into(),
            score: self.objective.score(modules),
            held_out: self.objective.held_out(modules),
        };
        let simpler = names.iter().zip(tried.chunks(tried.len() / names.len())).filter_map(
            |(name, variants)| {
                variants
                    .iter()
                    .map(|modules| baseline(name, modules))
                    .max_by(|a, b| a.score.total_cmp(&b.score))
            },
        );
        Ok([baseline("tuned", self.tuned)].into_iter().chain(simpler).collect())
    }
}
