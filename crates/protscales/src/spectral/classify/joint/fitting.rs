//! Fitting the joining regressions, on pairs that the network did not see.

use itertools::Itertools;
use protscales_numerics::Matrix;
use protscales_numerics::logistic::regression;
use protscales_numerics::perceptron::OUTPUTS;
use protscales_numerics::random::stream;
use protscales_numerics::ranking::ConfusionCounts;
use rand::RngExt;
use rayon::prelude::*;

use super::evidence::{Evidence, PairEvidence, Span};
use super::terms::{self, COUNT, TERMS};
use super::{Joint, probabilities, weighted_sum};
use crate::spectral::Profiles;
use crate::spectral::classify::Score;
use crate::spectral::classify::neural::samples::{hub_weight, partner_counts};
use crate::spectral::context::{Basis, Lines};
use crate::spectral::folds::Folds;
use crate::spectral::labels::Labels;
use crate::{Result, Run};

const LEAST_THRESHOLD: f32 = 0.05;
/// Negatives are drawn by importance sampling: about this many easy ones from a fold, those with a
/// context at a rate that is `CONTEXT_BOOST` times higher, and all hard ones.
const EASY_NEGATIVES: f64 = 4000.0;
const CONTEXT_BOOST: f64 = 10.0;

/// A held-out pair.
pub struct Case {
    fold: usize,
    lines: Lines,
    terms: [f32; COUNT],
    parallel: f32,
    truth: [bool; OUTPUTS],
    /// The pairs of the genome that it stands for.
    count: f32,
    /// How much each of those counts in a fit.
    weights: [f32; OUTPUTS],
}

/// The held-out pairs of one basis.
#[derive(Default)]
pub struct Cases {
    pub cases: Vec<Case>,
    /// Each case is one of so many views of its pair.
    pub repeats: usize,
}

/// Whether a negative could well be taken for a positive.
fn is_hard(pair: PairEvidence) -> bool {
    let context = pair.context.copied().unwrap_or_default();
    let is_strong = |line, [any, direct]: [f32; OUTPUTS]| {
        pair.lines.contains(line) && (any > -2.5 || direct > -4.5)
    };
    is_strong(Lines::COOCCURRENCE, pair.cooccurrence.means)
        || is_strong(Lines::SEQUENCES, pair.sequences.logits)
        || (1..=3).contains(&context.genes_apart)
        || context.operon > 0.05
        || context.stems.rarity > 0.0
        || context.terms.cosine.max(context.words.cosine) > 0.5
}

/// Draws the cases of one fold, whose proteins are `held`.
pub fn draw(
    evidence: &Evidence,
    held: &Profiles,
    labels: &Labels,
    folds: &Folds,
    fold: usize,
    seed: u64,
) -> Vec<Case> {
    let labels = labels.within(held);
    let partners = partner_counts(held.of_protein.len(), labels.positives());
    let easy_rate = 2.0 * EASY_NEGATIVES / held.covered().pow(2) as f64;
    let proteins = held.members.concat();
    let rows = proteins.par_iter().map_init(
        || evidence.contexts.row(),
        |row, &own| {
            let (mut random, mut cases) = (stream(seed, own as usize), Vec::new());
            evidence.visit(own, Span::OwnShare, row, |partner, found| {
                let pair = (own.min(partner), own.max(partner));
                let Some(class) = held.of_pair(pair).and_then(|_| labels.class(pair)) else {
                    return;
                };
                let truth = class.truth();
                let rate = match () {
                    () if truth[0] || is_hard(found) => 1.0,
                    () if found.context.is_some() => (CONTEXT_BOOST * easy_rate).min(1.0),
                    () => easy_rate.min(1.0),
                };
                if random.random_bool(rate) {
                    let context = found.context.copied().unwrap_or_default();
                    let weight = |output| {
                        if truth[output] { hub_weight(&partners, pair, output) } else { 1.0 }
                    };
                    cases.push(Case {
                        fold,
                        lines: found.lines,
                        terms: terms::values(found),
                        parallel: context.parallel(),
                        truth,
                        count: (folds.weight(pair) as f64 / rate) as f32,
                        weights: std::array::from_fn(weight),
                    });
                }
            });
            cases
        },
    );
    rows.flatten_iter().collect()
}

/// With few cases, the probability follows the network's own, and is shared among paralogs.
fn prior(term: &str, lines: Lines, output: usize) -> f32 {
    match (term, output) {
        ("one", _) if lines & (Lines::COOCCURRENCE | Lines::SEQUENCES) == Lines::NONE => -6.0,
        ("sequence_any", 0) | ("sequence_direct", 1) if !lines.contains(Lines::COOCCURRENCE) => 1.0,
        ("any_logit", 0) | ("direct_logit", 1) => 1.0,
        ("any_best_margin", 0) | ("direct_best_margin", 1) => 0.5,
        ("paralogs", _) => -0.5,
        _ => 0.0,
    }
}

/// The regression of one set of lines. Each case is one of `repeats` views of its pair.
fn fit_one(cases: &[&Case], lines: Lines, output: usize, repeats: usize) -> [f32; COUNT] {
    let cases = cases.iter().filter(|case| case.lines.contains(lines)).collect_vec();
    let used =
        TERMS.iter().positions(|term| lines.contains(term.needs[0] | term.needs[1])).collect_vec();
    // Positives get back what the down-weighting of hubs took, so that probabilities stay true.
    let positives = cases.iter().filter(|case| case.truth[output]);
    let restored = positives.clone().map(|case| case.count).sum::<f32>()
        / positives.map(|case| case.count * case.weights[output]).sum::<f32>();
    let weigh = |case: &&&Case| {
        let weight = if case.truth[output] { restored * case.weights[output] } else { 1.0 };
        (case.truth[output], weight * case.count / repeats as f32)
    };
    let mut coefficients = [0.0; COUNT];
    let mut fitted = used.iter().map(|&term| prior(TERMS[term].name, lines, output)).collect_vec();
    if !cases.is_empty() {
        let inputs = Matrix::from_rows(used.len(), cases.len(), |input, row| {
            row.iter_mut().zip(&cases).for_each(|(x, case)| *x = case.terms[used[input]]);
        });
        fitted = regression(&inputs, &cases.iter().map(weigh).collect_vec(), &fitted);
    }
    used.into_iter().zip(fitted).for_each(|(term, value)| coefficients[term] = value);
    coefficients
}

impl Joint {
    /// Fits the regressions of `sets`, and the thresholds.
    fn fit_sets(cases: &[&Case], sets: &[Lines], repeats: usize, run: &Run) -> Result<Self> {
        let mut joint = Self::blank(sets.iter().fold(Lines::NONE, |all, &set| all | set));
        let jobs = sets.iter().copied().cartesian_product(0..OUTPUTS).collect_vec();
        let fitted = jobs.par_iter().with_max_len(1).map(|&(lines, output)| {
            run.progress.advance(0).map(|()| fit_one(cases, lines, output, repeats))
        });
        let fitted: Vec<_> = fitted.collect::<std::result::Result<_, _>>()?;
        for ((lines, output), coefficients) in jobs.into_iter().zip(fitted) {
            joint.regressions[lines.index()][output] = coefficients;
        }
        joint.thresholds = std::array::from_fn(|output| joint.best_threshold(cases, output));
        Ok(joint)
    }

    fn probability(&self, case: &Case, output: usize) -> f32 {
        let regressions = &self.regressions[case.lines.index()];
        probabilities(
            regressions.each_ref().map(|own| weighted_sum(&case.terms, own)),
            case.parallel,
        )[output]
    }

    /// For calibrated probabilities, the threshold that maximises the F-score is half of that
    /// maximum (Lipton et al. 2014).
    fn best_threshold(&self, cases: &[&Case], output: usize) -> f32 {
        let mut calls = ConfusionCounts::default();
        cases.iter().for_each(|case| count(&mut calls, case, output, false));
        let actual_positives = calls.actual_positives;
        let ranked =
            cases.iter().sorted_by_cached_key(|case| !self.probability(case, output).to_bits());
        let f_scores = ranked.map(|case| {
            count(&mut calls, case, output, true);
            ConfusionCounts { actual_positives, ..calls }.f_score()
        });
        (f_scores.fold(0.0, f64::max) as f32 / 2.0).max(LEAST_THRESHOLD)
    }

    /// Fits all regressions. Those that the cases of families can teach, and the thresholds, come from
    /// these, so that learning sequences too changes nothing for a genome without any.
    pub(in crate::spectral) fn fit(
        bases: &[Option<Cases>; Basis::COUNT],
        run: &Run,
    ) -> Result<Self> {
        let mut joint: Option<Self> = None;
        for (own, line) in bases.iter().zip([Lines::COOCCURRENCE, Lines::SEQUENCES]) {
            let Some(Cases { cases, repeats }) = own else { continue };
            let taught = cases.iter().filter(|case| case.truth[1]);
            let lines = taught.fold(line, |all, case| all | case.lines)
                | joint.as_ref().map_or(line, |own| own.lines);
            // The sets of the cases themselves are needed for the thresholds.
            let sets = lines.subsets().chain(cases.iter().map(|case| case.lines)).unique();
            let sets = sets
                .filter(|&set| joint.as_ref().is_none_or(|own| !own.lines.contains(set)))
                .collect_vec();
            let fitted = Self::fit_sets(&cases.iter().collect_vec(), &sets, *repeats, run)?;
            let all = joint.get_or_insert_with(|| fitted.clone());
            sets.iter()
                .for_each(|set| all.regressions[set.index()] = fitted.regressions[set.index()]);
            all.lines = lines;
        }
        Ok(joint.unwrap_or(Self::blank(Lines::NONE)))
    }

    /// Scores each fold's calls, under regressions and thresholds that were fitted on the others.
    pub(in crate::spectral) fn cross_validate(
        &Cases { ref cases, repeats }: &Cases,
        run: &Run,
    ) -> Result<Vec<Score>> {
        let sets = cases.iter().map(|case| case.lines).unique().collect_vec();
        let mut calls = [ConfusionCounts::default(); OUTPUTS];
        for fold in cases.iter().map(|case| case.fold).unique() {
            let (held, others): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.fold == fold);
            let joint = Self::fit_sets(&others, &sets, repeats, run)?;
            for (case, output) in held.into_iter().cartesian_product(0..OUTPUTS) {
                let is_called = joint.probability(case, output) >= joint.thresholds[output];
                count(&mut calls[output], case, output, is_called);
            }
        }
        Ok(vec![Score::new("any", calls[0]), Score::new("direct", calls[1])])
    }
}

fn count(calls: &mut ConfusionCounts, case: &Case, output: usize, is_called: bool) {
    let [called, right] = [is_called, case.truth[output]].map(f64::from);
    calls.predicted_positives += f64::from(case.count) * called;
    calls.actual_positives += f64::from(case.count) * right;
    calls.true_positives += f64::from(case.count) * called * right;
}
