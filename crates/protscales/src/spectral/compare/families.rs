//! Grouped cross-validation: folds that share no family, scored over all of their pairs.

use itertools::Itertools;
use protscales_numerics::forest::winner;
use protscales_numerics::progress::Nested;
use protscales_numerics::random::stream;
use protscales_numerics::ranking::Curve;
use protscales_numerics::stats::{deviation, mean};

use super::comparators::Feature;
use super::{Confusion, Inputs, Standing, confusion_table};
use crate::spectral::Profiles;
use crate::spectral::classify::forests::TREES;
use crate::spectral::classify::{self, Background, Scorer, Wanted};
use crate::spectral::labels::{Class, Labels, Pair};
use crate::{Procedure, Result, Run, Table};

const TARGETS: [&str; 2] = ["any", "direct"];
/// The edges of the bins in which probabilities are held against what is observed.
const BINS: [f32; 9] = [0.0, 1e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1.01];
/// A forest gets no more negatives than this, which is above the paper's own number.
const MOST_NEGATIVES: usize = 100_000;
const CURVE_POINTS: usize = 150;

struct Fold {
    trained: Profiles,
    labels: Labels,
    tested: Profiles,
    cases: Vec<(Pair, Class)>,
}

/// A case's true class, its score for each target, and its call if the feature makes one.
type Scored = (Class, [f32; 2], Option<Class>);

fn is_positive(class: Class, target: usize) -> bool {
    class as usize > target
}

fn curve<'a>(cases: impl Iterator<Item = &'a Scored> + Clone, target: usize) -> Curve {
    let scores = |positive: bool| {
        cases
            .clone()
            .filter(move |case| is_positive(case.0, target) == positive)
            .map(move |case| case.1[target])
    };
    Curve::new(scores(true).collect(), scores(false))
}

impl Fold {
    fn new(inputs: &Inputs, held: &Profiles) -> Result<Self> {
        let is_held = |protein: u32| held.of_protein[protein as usize].is_some();
        let (trained, tested) =
            (inputs.profiles.filter(|protein| !is_held(protein)), inputs.tested.filter(is_held));
        let labels = inputs.labels.within(&trained);
        labels.ensure_enough("among the families that a fold trains on")?;
        let cases = tested
            .all_pairs()
            .filter_map(|pair| Some((pair, inputs.labels.class(pair)?)))
            .collect();
        Ok(Self { trained, labels, tested, cases })
    }

    fn score(
        &self,
        feature: &Feature,
        inputs: &Inputs,
        background: &mut Option<Background>,
        seed: u64,
        run: &Run,
    ) -> Result<Vec<Scored>> {
        let Inputs { model, profiles, .. } = *inputs;
        let truths = self.cases.iter().map(|case| case.1);
        Ok(match feature.width() {
            0 => {
                let options = classify::TrainOptions {
                    procedure: Some(Procedure::default()),
                    seed,
                    ..Default::default()
                };
                let classifier = classify::train_on(
                    model,
                    background,
                    &self.trained,
                    &self.labels,
                    &options,
                    run,
                )?;
                let calls = Scorer::new(model, &classifier, &self.tested, run)?.calls(
                    &self.tested,
                    Wanted::All,
                    run,
                )?;
                let pairs = calls.iter().flat_map(|call| {
                    self.tested
                        .protein_pairs(call.profiles.0, call.profiles.1)
                        .map(move |pair| (pair, call))
                });
                pairs
                    .filter_map(|(pair, call)| {
                        Some((
                            inputs.labels.class(pair)?,
                            [call.any(), call.direct],
                            Some(call.class),
                        ))
                    })
                    .collect()
            }
            1 => truths
                .zip(feature.samples(profiles, &self.cases).values())
                .map(|(truth, &score)| (truth, [score; 2], None))
                .collect(),
            _ => {
                let mut cases = self.labels.with_negatives(&self.trained, &mut stream(seed, 0));
                cases.truncate(self.labels.positives().count() + MOST_NEGATIVES);
                let forest = feature.forest(profiles, &cases, seed, run)?;
                let shares = |[_, indirect, direct]: [u32; 3]| {
                    [direct + indirect, direct].map(|votes| votes as f32 / TREES as f32)
                };
                truths
                    .zip(feature.votes(&forest, profiles, &self.cases, 0))
                    .map(|(truth, votes)| (truth, shares(votes), Some(Class::ALL[winner(votes)])))
                    .collect()
            }
        })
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
    let folds: Vec<Fold> = inputs
        .profiles
        .folds(folds, seed)
        .iter()
        .map(|held| Fold::new(inputs, held))
        .try_collect()?;
    crate::error::require!(
        folds.iter().flat_map(|fold| &fold.cases).any(|case| case.1 != Class::None),
        "no known pair lies among the proteins that are tested; exclude fewer, or give more pairs"
    );
    let (mut rows, mut confusions, mut calibration, mut background) =
        (Vec::new(), Vec::new(), Vec::new(), None);
    let quiet = Nested(run.progress);
    for feature in features {
        run.progress.begin(&format!("Testing {}", feature.name), folds.len());
        let score = |fold: &Fold| -> Result<_> {
            let scored = fold.score(&feature, inputs, &mut background, seed, &Run::new(&quiet))?;
            Ok(run.progress.advance(1).map(|()| scored)?)
        };
        let scored: Vec<Vec<Scored>> = folds.iter().map(score).try_collect()?;
        let all = || scored.iter().flatten();
        for target in 0..TARGETS.len() {
            let of_folds = scored
                .iter()
                .map(|fold| curve(fold.iter(), target).average_precision())
                .filter(|value| !value.is_nan())
                .collect();
            let chance = mean(all().map(|case| f64::from(is_positive(case.0, target))));
            rows.push(Row {
                feature: feature.name.clone(),
                target,
                of_folds,
                pooled: curve(all(), target),
                chance,
            });
            for bin in BINS.windows(2).filter(|_| feature.width() == 0) {
                let inside = || all().filter(|case| (bin[0]..bin[1]).contains(&case.1[target]));
                calibration.push((
                    target,
                    inside().count(),
                    mean(inside().map(|case| case.1[target].into())),
                    mean(inside().map(|case| f64::from(is_positive(case.0, target)))),
                ));
            }
        }
        if feature.width() != 1 {
            let mut confusion = Confusion::default();
            all().for_each(|case| {
                confusion[case.0 as usize][case.2.unwrap_or(Class::None) as usize] += 1
            });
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
