//! Finding the weights whose modules agree best with functional ones, and how sure they are.

mod judge;

use std::path::Path;

use itertools::Itertools;
use protscales_numerics::search::{Improvement, evolution, harmony};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use self::judge::Judge;
pub use self::judge::Measure;
use super::Parameters;
use super::evidence::{Evidence, Setting};
use super::functional::Functional;
use super::memory::Memory;
use crate::{Interrupted, Result, Run};

/// The weights at which each source is tried, with all else as it was tuned.
const GRID: [f64; 9] = [0.0, 0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 1.0];
/// The share of the score that a unit of squared distance from the start costs. It keeps the search
/// from fitting noise, and settles the weights on which the modules do not depend.
const PULL: f64 = 0.3;
const INFLATIONS: (f64, f64) = (1.5, 4.0);
const CUTS: (f64, f64) = (0.004, 0.5);

/// How the weights are searched.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Search {
    /// The paper's harmony search, from random weights.
    Harmony,
    /// An evolution strategy, from each source's own agreement.
    Evolution,
}

/// The agreement of one way to weigh the sources.
#[derive(Debug, Clone, Serialize)]
pub struct Baseline {
    /// `tuned`, `equal`, or the name of a source that stands alone.
    pub weights: String,
    /// With the functional modules that the search saw.
    pub score: f64,
    /// With those that it did not; NaN if it saw all.
    pub held_out: f64,
}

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

/// The unit cube that is searched: the free weights, then the cut-off and inflation if they are free.
struct Space<'a> {
    evidence: &'a Evidence,
    parameters: &'a Parameters,
    usual: Setting,
}

fn between((low, high): (f64, f64), x: f64) -> f64 {
    low * (high / low).powf(x)
}

fn place((low, high): (f64, f64), value: f64) -> f64 {
    (value / low).ln() / (high / low).ln()
}

impl Space<'_> {
    fn setting(&self, point: &[f64]) -> Setting {
        let (mut axes, is_plain) = (point.iter().copied(), self.usual.is_plain);
        let mut next = || axes.next().unwrap_or_default();
        // Squares resolve the small weights, which the cut-off makes matter.
        let weights = self
            .evidence
            .sources
            .iter()
            .map(|source| source.fixed.unwrap_or_else(|| next().powi(if is_plain { 1 } else { 2 })))
            .collect();
        let cut = if is_plain { self.usual.cut } else { between(CUTS, next()) };
        Setting {
            weights,
            cut,
            inflation: self.parameters.inflation.unwrap_or_else(|| between(INFLATIONS, next())),
            is_plain,
        }
    }

    /// Each source starts in proportion to how much more often than chance its pairs share a module.
    fn start(&self, judge: &Judge) -> Vec<f64> {
        let excess =
            self.evidence.sources.iter().map(|source| judge.excess(&source.edges)).collect_vec();
        let best = excess.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let free =
            self.evidence.sources.iter().zip(excess).filter(|source| source.0.fixed.is_none());
        let weights = free
            .map(|(_, excess)| (0.9 * excess / best).max(0.01))
            .map(|weight| if self.usual.is_plain { weight } else { weight.sqrt() });
        let cut = (!self.usual.is_plain).then(|| place(CUTS, self.usual.cut));
        weights
            .chain(cut)
            .chain(
                self.parameters
                    .inflation
                    .is_none()
                    .then(|| place(INFLATIONS, self.usual.inflation)),
            )
            .collect()
    }

    fn key(&self, objective: &Functional) -> String {
        let Parameters { preset, measure, inflation, held_out, .. } = self.parameters;
        let mut hasher = Sha256::new_with_prefix(format!(
            "{:?}",
            (env!("CARGO_PKG_VERSION"), preset, measure, inflation, held_out, &objective.groups)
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

pub(super) fn tune(
    evidence: &Evidence,
    proteins: usize,
    functional: &[Functional],
    parameters: &Parameters,
    folder: Option<&Path>,
    run: &Run,
) -> Result<(Setting, Tuning)> {
    let &Parameters { measure, iterations, held_out, seed, .. } = parameters;
    let judges = functional
        .iter()
        .zip(0..)
        .map(|(modules, place)| {
            Judge::new(modules, proteins, measure, if place == 0 { held_out } else { 0 })
        })
        .collect_vec();
    let (judge, space) =
        (&judges[0], Space { evidence, parameters, usual: Setting::usual(Vec::new(), parameters) });
    let (start, memory) =
        (space.start(judge), Memory::open(folder, &space.key(&functional[0]), run)?);
    let cluster = |setting: &Setting| evidence.cluster(setting, run.progress);
    let pull = if space.usual.is_plain { 0.0 } else { PULL };
    let objective = |point: &[f64]| {
        let distance: f64 = point.iter().zip(&start).map(|(x, start)| (x - start).powi(2)).sum();
        let score = memory.value(point, || Ok(judge.score(&cluster(&space.setting(point))?)))?;
        Ok(score - pull * distance * score.abs())
    };
    run.progress.begin("Searching for weights", iterations);
    let improvements = match parameters.search {
        _ if start.is_empty() => {
            vec![Improvement { evaluations: 1, point: Vec::new(), value: objective(&[])? }]
        }
        Search::Harmony => {
            harmony::search(start.len(), iterations, seed, &objective, run.progress)?
        }
        Search::Evolution => evolution::search(&start, iterations, seed, &objective, run.progress)?,
    };
    let best = space.setting(improvements.last().map_or(&start, |best| &best.point));

    let each = |stage: &str, settings: Vec<Setting>| {
        run.progress.begin(stage, settings.len());
        let cluster = |setting: &Setting| {
            cluster(setting).and_then(|modules| run.progress.advance(1).map(|()| modules))
        };
        settings
            .par_iter()
            .with_max_len(1)
            .map(cluster)
            .collect::<std::result::Result<Vec<_>, Interrupted>>()
    };
    let steps = each(
        "Tracing the search",
        improvements.iter().map(|step| space.setting(&step.point)).collect(),
    )?;
    let trace = improvements
        .iter()
        .zip(&steps)
        .map(|(step, modules)| {
            (step.evaluations, judges.iter().map(|judge| judge.score(modules)).collect())
        })
        .collect();

    let (tuned, sources) = (cluster(&best)?, evidence.sources.len());
    let with = |weight: &dyn Fn(usize) -> f64| Setting {
        weights: (0..sources).map(weight).collect(),
        ..best.clone()
    };
    let mut intervals = vec![None; sources];
    for source in (0..sources).filter(|&source| evidence.sources[source].fixed.is_none()) {
        let tried = each(
            "Measuring uncertainty",
            GRID.map(|weight| {
                with(&|other| if other == source { weight } else { best.weights[other] })
            })
            .into(),
        )?;
        let as_good = GRID
            .into_iter()
            .zip(&tried)
            .filter(|(_, modules)| !judge.is_worse(modules, &tuned))
            .map(|tried| tried.0);
        intervals[source] = as_good.chain([best.weights[source]]).minmax().into_option();
    }

    let usual = |weight: &dyn Fn(usize) -> f64| Setting::usual(with(weight).weights, parameters);
    let simpler = [usual(&|source| evidence.sources[source].fixed.unwrap_or(0.5))]
        .into_iter()
        .chain((0..sources).map(|alone| usual(&|source| f64::from(source == alone))));
    let names = ["tuned".into(), "equal".into()]
        .into_iter()
        .chain(evidence.sources.iter().map(|source| format!("only {}", source.name)));
    let modules = [tuned].into_iter().chain(each("Scoring simpler weights", simpler.collect())?);
    let baselines = names
        .zip(modules)
        .map(|(weights, modules)| Baseline {
            weights,
            score: judge.score(&modules),
            held_out: judge.held_out(&modules),
        })
        .collect();
    memory.forget();
    Ok((
        best,
        Tuning {
            against: functional.iter().map(|modules| modules.name).collect(),
            trace,
            intervals,
            baselines,
        },
    ))
}
