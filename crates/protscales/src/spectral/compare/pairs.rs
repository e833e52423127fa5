//! The paper's protocol: a forest for each feature on random 60/40 splits of the gold standard.

use itertools::Itertools;
use protscales_numerics::forest::winner;
use protscales_numerics::random::stream;
use protscales_numerics::ranking::ConfusionCounts;
use protscales_numerics::stats::{quantiles, rank_sum};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::comparators::Feature;
use super::{Confusion, Inputs, Standing, confusion_table};
use crate::spectral::classify::forests::{TREES, tally};
use crate::spectral::labels::{Class, Pair};
use crate::{Result, Run, Table};

const CLASSES: [Class; 2] = [Class::Indirect, Class::Direct];

type Cases = Vec<(Pair, Class)>;

/// Three fifths of each class to train on and the rest to test, and the seed of the forest.
fn split(inputs: &Inputs, seed: u64, number: usize) -> (Cases, Cases, u64) {
    let mut random = stream(seed, number);
    let mut cases = inputs.labels.within(inputs.tested).with_negatives(inputs.tested, &mut random);
    let (mut train, mut test) = (Vec::new(), Vec::new());
    for class in cases.chunk_by_mut(|a, b| a.1 == b.1) {
        class.shuffle(&mut random);
        let (first, rest) = class.split_at(class.len() * 3 / 5);
        train.extend(first);
        test.extend(rest);
    }
    (train, test, random.random())
}

pub(super) fn compare(
    inputs: &Inputs,
    features: impl Iterator<Item = Feature>,
    splits: usize,
    seed: u64,
    run: &Run,
) -> Result<(Vec<Standing>, Vec<Table>)> {
    inputs.labels.within(inputs.tested).ensure_enough("once the excluded proteins are left out")?;
    let profiles = inputs.profiles;
    let everything: Cases = inputs.benchmarks.first().map_or(Vec::new(), |_| {
        inputs.tested.all_pairs().map(|pair| (pair, Class::None)).collect()
    });
    let (mut rows, mut confusions, mut wholes) = (Vec::new(), Vec::new(), Vec::new());
    for feature in features {
        run.progress.begin(&format!("Testing {}", feature.name), splits);
        let (mut confusion, mut calls) = (Confusion::default(), [Vec::new(), Vec::new()]);
        for number in 0..splits {
            let (train, test, seed) = split(inputs, seed, number);
            let forest = feature.forest(profiles, &train, seed, run)?;
            let votes = test
                .iter()
                .map(|case| case.1)
                .zip(feature.votes(&forest, profiles, &test, TREES / 2))
                .collect_vec();
            votes.iter().for_each(|&(truth, votes)| confusion[truth as usize][winner(votes)] += 1);
            calls
                .iter_mut()
                .zip(CLASSES)
                .for_each(|(calls, class)| calls.push(tally(class, votes.iter().copied())));
            if number == 0 {
                let votes = feature.votes(&forest, profiles, &everything, TREES / 2);
                for ((name, pairs), class) in inputs.benchmarks.iter().cartesian_product(CLASSES) {
                    let called = everything
                        .iter()
                        .zip(&votes)
                        .filter(|case| winner(*case.1) == class as usize);
                    let calls = ConfusionCounts::tally(
                        called.map(|(case, _)| (true, pairs.contains(&case.0))),
                    );
                    let actual_positives =
                        pairs.iter().filter(|&&pair| inputs.tested.can_score(pair)).count() as f64;
                    wholes.push((
                        feature.name.clone(),
                        name,
                        class,
                        ConfusionCounts { actual_positives, ..calls },
                    ));
                }
            }
            run.progress.advance(1)?;
        }
        rows.extend(
            CLASSES
                .into_iter()
                .zip(calls)
                .map(|(class, calls)| (feature.name.clone(), class, calls)),
        );
        confusions.push((feature.name, confusion));
    }

    let f_scores =
        |calls: &[ConfusionCounts]| calls.iter().map(|calls| calls.f_score()).collect_vec();
    let quantile = |calls: &[ConfusionCounts], share: f64| quantiles(f_scores(calls), [share])[0];
    let standings = rows
        .iter()
        .tuples()
        .map(|(indirect, direct)| Standing {
            feature: direct.0.clone(),
            broad: quantile(&indirect.2, 0.5),
            direct: quantile(&direct.2, 0.5),
        })
        .collect();
    let summary = Table::of("scores", &rows)
        .text("feature", |row| &row.0)
        .text("class", |row| row.1.name())
        .each(
            [("median_f_score", 0.5), ("first_quartile", 0.25), ("third_quartile", 0.75)],
            |table, (name, share)| table.number(name, |row| quantile(&row.2, share)),
        )
        .number("p_against_first", |row| {
            rank_sum(&f_scores(&row.2), &f_scores(&rows[row.1 as usize - 1].2))
        });
    let each = rows
        .iter()
        .flat_map(|row| row.2.iter().zip(1..).map(move |(calls, split)| (row, split, calls)))
        .collect_vec();
    let each = Table::of("f_scores", &each)
        .text("feature", |row| &row.0.0)
        .text("class", |row| row.0.1.name())
        .integer("split", |row| row.1)
        .calls(|row| *row.2);
    let wholes = Table::of("benchmarks", &wholes)
        .text("feature", |row| &row.0)
        .text("benchmark", |row| row.1)
        .text("class", |row| row.2.name())
        .calls(|row| row.3);
    let mut tables =
        vec![summary.build(), each.build(), confusion_table(&confusions), wholes.build()];
    tables.retain(|table| table.rows > 0);
    Ok((standings, tables))
}
