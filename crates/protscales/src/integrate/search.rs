//! Finding the weights whose modules agree best with functional ones, and how sure they are.

mod objective;
mod space;
mod trials;

use itertools::Itertools;
use protscales_numerics::search::{Improvement, evolution, harmony};

use self::objective::Objective;
use self::space::Space;
use self::trials::{Baseline, Trials, cluster_each};
use super::IntegrationOptions;
use super::checkpoint::{Checkpoint, Evaluations};
use super::evidence::{Evidence, Weighting};
use super::functional::Functional;
use crate::preset::Search;
use crate::{Result, Run};

/// The course of a search.
#[derive(Debug, Clone)]
pub struct Tuning {
    /// The kinds of functional modules; the first was the objective.
    pub against: Vec<&'static str>,
    /// The evaluations at each improvement, and the agreement with each kind at that point.
    pub trace: Vec<(usize, Vec<f64>)>,
    /// For each source that was tuned, the least and greatest weight that does about as well.
    pub intervals: Vec<Option<(f64, f64)>>,
    /// The tuned weights first, then simpler choices.
    pub baselines: Vec<Baseline>,
}

/// The best weighting, its modules, and how it was found.
pub(super) fn tune(
    evidence: &Evidence,
    functional: &[Functional],
    options: &IntegrationOptions,
    checkpoint: Option<&dyn Checkpoint>,
    run: &Run,
) -> Result<(Weighting, Vec<u32>, Tuning)> {
    let objective = |(place, modules): (usize, &Functional)| {
        let held_out = if place == 0 { options.held_out } else { 0.0 };
        Objective::new(modules, evidence.proteins, options.measure, held_out, options.seed)
    };
    let objectives = functional.iter().enumerate().map(objective).collect_vec();
    let (objective, progress, space) =
        (&objectives[0], run.progress, Space::new(evidence, options));
    let evaluations = Evaluations::resume(checkpoint, &space.key(&functional[0]), run)?;
    let score = |point: &[f64]| {
        evaluations.value(point, || {
            Ok(objective.score(&evidence.cluster(&space.weighting(point), progress)?))
        })
    };
    let improvements = climb(&space.start(objective), &score, options, run)?;

    let mut weightings = improvements.iter().map(|step| space.weighting(&step.point)).collect_vec();
    let mut steps = cluster_each(evidence, "Tracing the search", &weightings, progress)?;
    let scores =
        |modules: &Vec<u32>| objectives.iter().map(|objective| objective.score(modules)).collect();
    let trace =
        improvements.iter().map(|step| step.evaluations).zip(steps.iter().map(scores)).collect();
    let (best, tuned) =
        weightings.pop().zip(steps.pop()).expect("a search's first point is an improvement");

    let trials = Trials { evidence, objective, best: &best, tuned: &tuned, progress };
    let tuning = Tuning {
        against: functional.iter().map(|modules| modules.name).collect(),
        trace,
        intervals: (0..evidence.sources.len())
            .map(|source| trials.interval(source))
            .try_collect()?,
        baselines: trials.baselines(&Weighting::usual(Vec::new(), options))?,
    };
    Ok((best, tuned, tuning))
}

/// Each point that scored better than all before it.
fn climb(
    start: &[f64],
    score: &(dyn Fn(&[f64]) -> std::result::Result<f64, crate::Interrupted> + Sync),
    options: &IntegrationOptions,
    run: &Run,
) -> Result<Vec<Improvement>> {
    let &IntegrationOptions { procedure, search, iterations, seed, .. } = options;
    let objective = |point: &[f64]| {
        let distance: f64 = point.iter().zip(start).map(|(x, start)| (x - start).powi(2)).sum();
        score(point).map(|score| score - procedure.search_penalty * distance * score.abs())
    };
    run.progress.begin("Searching for weights", iterations);
    Ok(match search {
        _ if start.is_empty() => {
            vec![Improvement { evaluations: 1, point: Vec::new(), value: objective(&[])? }]
        }
        Search::Harmony => {
            harmony::search(start.len(), iterations, seed, &objective, run.progress)?
        }
        Search::Evolution => evolution::search(start, iterations, seed, &objective, run.progress)?,
    })
}
