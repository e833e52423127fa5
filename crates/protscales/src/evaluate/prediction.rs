//! Scored pairs against benchmarks, at several cuts of confidence.

use itertools::Itertools;
use protscales_numerics::ranking::{ConfusionCounts, Curve};
use protscales_numerics::stats::quantiles;
use rayon::prelude::*;

use crate::data::names::Names;
use crate::data::network::{Network, names_of, proteins_of};
use crate::{Result, Run, Set, Table};

const PROBABILITY_CUTS: [f64; 8] = [0.0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9];

/// The pairs at or above one cut, against one benchmark.
#[derive(Debug, Clone)]
pub struct Cut {
    /// The benchmark.
    pub benchmark: String,
    /// Which of the prediction's scores is cut.
    pub score: &'static str,
    /// The least score.
    pub least: f64,
    /// The pairs that reach it.
    pub pairs: usize,
    /// Of those, the ones between proteins that the benchmark has. It cannot judge the others.
    pub calls: ConfusionCounts,
    /// The share of all pairs of the benchmark's proteins that it holds.
    pub chance: f64,
    /// The benchmark's average precision, over all cuts.
    pub average_precision: f64,
}

/// Scores a prediction, under the name of its score, against each benchmark. Without `cuts`, they suit the scores' range.
pub fn score(
    (score, prediction): (&'static str, &Network),
    benchmarks: &[(String, Network)],
    names: Option<&Names>,
    cuts: &[f64],
    run: &Run,
) -> Result<Vec<Cut>> {
    crate::error::require!(
        cuts.iter().all(|cut| cut.is_finite()),
        "a score cut-off is not a number; give scores such as 0.1,0.5"
    );
    let own = names
        .is_none()
        .then(|| shared_names(prediction, benchmarks))
        .transpose()?
        .unwrap_or_default();
    let names = names.unwrap_or(&own);
    let edges = prediction.resolve_noted(names, run)?;
    let scores = || edges.iter().map(|edge| f64::from(edge.weight));
    let cuts = match cuts {
        [] if !prediction.is_scored => vec![0.0],
        [] if scores().all(|score| (0.0..=1.0).contains(&score)) => PROBABILITY_CUTS.into(),
        [] => quantiles(scores().collect(), [0.0, 0.25, 0.5, 0.75, 0.9, 0.99])
            .into_iter()
            .dedup()
            .collect(),
        given => given.into(),
    };
    let mut found = Vec::new();
    for (name, benchmark) in benchmarks {
        let known = benchmark.resolve_noted(names, run)?;
        let pairs: Set<(u32, u32)> = known.iter().map(|edge| (edge.a, edge.b)).collect();
        let is_known = proteins_of(&known, names.len());
        let proteins = is_known.iter().filter(|&&is_known| is_known).count();
        let judged =
            edges.iter().filter(|edge| is_known[edge.a as usize] && is_known[edge.b as usize]);
        let judged =
            judged.map(|edge| (edge.weight, pairs.contains(&(edge.a, edge.b)))).collect_vec();
        let (actual_positives, scores) = (pairs.len() as f64, |truth: bool| {
            judged.iter().filter(move |case| case.1 == truth).map(|case| case.0)
        });
        let curve = Curve::new(scores(true).collect(), scores(false));
        let average_precision = curve.0.last().map_or(0.0, |last| {
            curve.average_precision() * last.1.true_positives / actual_positives
        });
        found.extend(cuts.iter().map(|&least| Cut {
            benchmark: name.clone(),
            score,
            least,
            pairs: edges.par_iter().filter(|edge| edge.weight >= least as f32).count(),
            calls: ConfusionCounts {
                actual_positives,
                ..ConfusionCounts::tally(
                    judged.iter().map(|&(score, truth)| (score >= least as f32, truth)),
                )
            },
            chance: actual_positives / (proteins * (proteins - 1) / 2) as f64,
            average_precision,
        }));
    }
    Ok(found)
}

/// The proteins of all files. Fails if a benchmark has none of the prediction's.
fn shared_names(prediction: &Network, benchmarks: &[(String, Network)]) -> Result<Names> {
    let networks = || benchmarks.iter().map(|benchmark| &benchmark.1);
    let (all, predicted) =
        rayon::join(|| names_of(networks().chain([prediction])), || names_of([prediction]));
    networks().try_for_each(|benchmark| {
        predicted.match_all(&benchmark.origin, &benchmark.labels).map(drop)
    })?;
    Ok(all)
}

/// The cuts as a table.
pub fn table(cuts: &[Cut]) -> Table {
    Table::of("scores", cuts)
        .text("benchmark", |cut| &cut.benchmark)
        .text("score", |cut| cut.score)
        .number("least_score", |cut| cut.least)
        .integer("pairs", |cut| cut.pairs)
        .calls(|cut| cut.calls)
        .number("fold_over_chance", |cut| cut.calls.precision() / cut.chance)
        .number("average_precision", |cut| cut.average_precision)
        .build()
}
