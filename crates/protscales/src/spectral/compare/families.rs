//! Grouped cross-validation: folds that share no complex, operon or family, scored over all of their pairs.

use itertools::Itertools;
use protscales_numerics::forest::winner;
use protscales_numerics::progress::Nested;
use protscales_numerics::random::stream;
use protscales_numerics::ranking::Curve;
use protscales_numerics::stats::{deviation, mean};
use rayon::prelude::*;

use super::comparators::Feature;
use super::{Confusion, Inputs, Standing, confusion_table};
use crate::spectral::Profiles;
use crate::spectral::classify::forests::TREES;
use crate::spectral::classify::{Background, HeldOut};
use crate::spectral::folds::Folds;
use crate::spectral::labels::{Class, LabelledGenome, Pair};
use crate::{Procedure, Result, Run, Table};

const TARGETS: [&str; 2] = ["any", "direct"];
/// The edges of the bins in which probabilities are held against what is observed.
const BINS: [f32; 9] = [0.0, 1e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.01];
/// A forest gets no more negatives than this, which is above the paper's own number.
const MOST_NEGATIVES: usize = 100_000;
const CURVE_POINTS: usize = 150;

struct Fold<'a> {
    folds: &'a Folds,
    /// The genome, of which only the other folds may be learned from.
    trained: LabelledGenome<'a>,
    tested: Profiles,
    cases: Vec<(Pair, Class)>,
    /// Trained when it is first needed.
    predictor: Option<HeldOut>,
}

/// A tested pair.
struct Scored {
    truth: Class,
    /// Its score for each target.
    scores: [f32; 2],
    /// Its call, if the feature makes one.
    call: Option<Class>,
    /// The pairs of the genome that it stands for.
    weight: u8,
}

fn is_positive(class: Class, target: usize) -> bool {
    class.truth()[target]
}

fn curve(folds: &[Vec<Scored>], target: usize) -> Curve {
    let scores = |positive: bool| {
        let own =
            folds.iter().flatten().filter(move |own| is_positive(own.truth, target) == positive);
        own.flat_map(move |case| std::iter::repeat_n(case.scores[target], case.weight.into()))
    };
    let mut positives = Vec::new();
    // Nested iterators are far faster when they drive the loop themselves.
    scores(true).for_each(|score| positives.push(score));
    Curve::new(positives, scores(false))
}

/// For each bin of a target's probabilities: its pairs, the sum of those, and its positives.
fn calibration_bins(folds: &[Vec<Scored>], target: usize) -> [[f64; 3]; BINS.len() - 1] {
    let mut bins = [[0.0; 3]; BINS.len() - 1];
    for case in folds.iter().flatten() {
        let score = case.scores[target];
        let bin = &mut bins[BINS[1..BINS.len() - 1].partition_point(|&edge| edge <= score)];
        let own = [1.0, score.into(), is_positive(case.truth, target).into()];
        bin.iter_mut().zip(own).for_each(|(sum, own)| *sum += own * f64::from(case.weight));
    }
    bins
}

impl<'a> Fold<'a> {
    fn new(inputs: &Inputs<'a>, folds: &'a Folds, fold: usize) -> Result<Self> {
        let trained = inputs.known.teaching(folds.rest(fold, inputs.profiles));
        trained.labels.ensure_enough("among the families that a fold trains on")?;
        let tested = folds.held(fold, inputs.tested);
        let cases = (tested.all_pairs().collect_vec().into_par_iter())
            .filter_map(|pair| Some((pair, inputs.labels.class(pair)?)))
            .collect();
        Ok(Self { folds, trained, tested, cases, predictor: None })
    }

    fn score(
        &mut self,
        feature: &Feature,
        inputs: &Inputs,
        background: &mut Option<Background>,
        seed: u64,
        run: &Run,
    ) -> Result<Vec<Scored>> {
        let (profiles, model, folds) = (inputs.profiles, inputs.known.model, self.folds);
        let scored = |&(pair, truth): &(Pair, Class), scores, call| Scored {
            truth,
            scores,
            call,
            weight: folds.weight(pair) as u8,
        };
        if let Some(omitted) = feature.omitted {
            let background = match background {
                Some(background) => background,
                None => {
                    let bands = model.settings_of(Some(Procedure::default()))?.bands;
                    background.insert(Background::new(model, bands, run)?)
                }
            };
            let predictor = match &mut self.predictor {
                Some(predictor) => predictor,
                empty => empty.insert(HeldOut::train(
                    &self.trained,
                    background,
                    &self.tested,
                    seed,
                    run,
                )?),
            };
            let judged = predictor.judge(inputs.known, &self.tested, omitted).into_par_iter();
            let judged = judged.filter_map(|(pair, scores, call)| {
                Some(scored(&(pair, inputs.labels.class(pair)?), scores, Some(call)))
            });
            return Ok(judged.collect());
        }
        if feature.width() == 1 {
            let scores = feature.samples(profiles, &self.cases);
            let cases = self.cases.par_iter().zip(scores.values());
            return Ok(cases.map(|(case, &score)| scored(case, [score; 2], None)).collect());
        }
        let LabelledGenome { labels, taught, .. } = &self.trained;
        let mut cases = labels.with_negatives(taught, &mut stream(seed, 0));
        cases.truncate(labels.positives().count() + MOST_NEGATIVES);
        let forest = feature.forest(profiles, &cases, seed, run)?;
        let shares = |[_, indirect, direct]: [u32; 3]| {
            [direct + indirect, direct].map(|votes| votes as f32 / TREES as f32)
        };
        let cases = self.cases.par_iter().zip(feature.votes(&forest, profiles, &self.cases, 0));
        Ok(cases
            .map(|(case, votes)| scored(case, shares(votes), Some(Class::ALL[winner(votes)])))
            .collect())
    }
}

struct Row {
    feature: String,
    target: usize,
    of_folds: Vec<f64>,
    pooled: Curve,
    chance: f64,
}

pub(super) fn compare(
    inputs: &Inputs,
    features: impl Iterator<Item = Feature>,
    folds: usize,
    seed: u64,
    run: &Run,
) -> Result<(Vec<Standing>, Vec<Table>)> {
    let dealt = Folds::new(inputs.known, folds, seed, run)?;
    let mut folds: Vec<Fold> =
        (0..folds).map(|fold| Fold::new(inputs, &dealt, fold)).try_collect()?;
    crate::error::require!(
        folds.iter().flat_map(|fold| &fold.cases).any(|case| case.1 != Class::None),
        "no known pair lies among the proteins that are tested; exclude fewer, or give more pairs"
    );
    let (mut rows, mut confusions, mut calibration, mut background) =
        (Vec::new(), Vec::new(), Vec::new(), None);
    let quiet = Nested(run.progress);
    for feature in features {
        run.progress.begin(&format!("Testing {}", feature.name), folds.len());
        let score = |fold: &mut Fold| -> Result<_> {
            let scored = fold.score(&feature, inputs, &mut background, seed, &Run::new(&quiet))?;
            Ok(run.progress.advance(1).map(|()| scored)?)
        };
        let scored: Vec<Vec<Scored>> = folds.iter_mut().map(score).try_collect()?;
        let pairs: f64 =
            scored.iter().flatten().map(|case| u64::from(case.weight)).sum::<u64>() as f64;
        let row = |target: usize| {
            let of_folds = scored.chunks(1).map(|fold| curve(fold, target).average_precision());
            let (of_folds, pooled) = rayon::join(
                || of_folds.filter(|value| !value.is_nan()).collect(),
                || curve(&scored, target),
            );
            let chance = pooled.0.first().map_or(0.0, |own| own.1.actual_positives / pairs);
            Row { feature: feature.name.clone(), target, of_folds, pooled, chance }
        };
        rows.par_extend((0..TARGETS.len()).into_par_iter().map(row));
        // The table of calibration is that of the first predictor.
        if feature.omitted.is_some() && calibration.is_empty() {
            calibration.extend((0..TARGETS.len()).flat_map(|target| {
                calibration_bins(&scored, target).map(|[pairs, predicted, observed]| {
                    (target, pairs as usize, predicted / pairs, observed / pairs)
                })
            }));
        }
        if feature.width() != 1 {
            let mut confusion = Confusion::default();
            for case in scored.iter().flatten() {
                let call = case.call.unwrap_or(Class::None);
                confusion[case.truth as usize][call as usize] += usize::from(case.weight);
            }
            confusions.push((feature.name, confusion));
        }
    }
    calibration.retain(|bin| bin.1 > 0);
    let calibration = Table::of("calibration", &calibration)
        .text("class", |bin| TARGETS[bin.0])
        .integer("pairs", |bin| bin.1)
        .number("predicted", |bin| bin.2)
        .number("observed", |bin| bin.3);
    let precision = |row: &Row| mean(row.of_folds.iter().copied());
    let standings = rows
        .iter()
        .tuples()
        .map(|(any, direct)| Standing {
            feature: any.feature.clone(),
            broad: precision(any),
            direct: precision(direct),
        })
        .collect();
    let summary = Table::of("scores", &rows)
        .text("feature", |row| &row.feature)
        .text("class", |row| TARGETS[row.target])
        .number("average_precision", precision)
        .number("deviation", |row| deviation(&row.of_folds))
        .number("chance", |row| row.chance)
        .number("precision_at_recall_0.1", |row| row.pooled.precision_at(0.1))
        .number("best_f_score", |row| row.pooled.best().map_or(f64::NAN, |best| best.1.f_score()));
    Ok((
        standings,
        vec![
            summary.build(),
            curve_table(&rows),
            confusion_table(&confusions),
            calibration.build(),
        ],
    ))
}

fn curve_table(rows: &[Row]) -> Table {
    let thinned = rows.iter().flat_map(|row| {
        row.pooled
            .0
            .iter()
            .rev()
            .step_by(row.pooled.0.len().div_ceil(CURVE_POINTS).max(1))
            .rev()
            .map(move |point| (row, point))
    });
    let points = thinned.collect_vec();
    Table::of("curves", &points)
        .text("feature", |point| &point.0.feature)
        .text("class", |point| TARGETS[point.0.target])
        .number("least_score", |point| point.1.0)
        .number("recall", |point| point.1.1.recall())
        .number("precision", |point| point.1.1.precision())
        .build()
}
