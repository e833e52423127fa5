use proptest::prelude::*;
use protscales_numerics::Matrix;
use protscales_numerics::logistic::regression;
use protscales_numerics::perceptron::{Case, Perceptron};
use protscales_numerics::random::stream;
use protscales_numerics::ranking::Curve;
use protscales_numerics::stats::sigmoid;
use rand::RngExt;

use crate::{cases, related_rows};

fn transposed(rows: &Matrix) -> Matrix {
    Matrix::from_rows(rows.columns(), rows.rows(), |column, row| {
        row.iter_mut().enumerate().for_each(|(i, x)| *x = rows.row(i)[column])
    })
}

/// The logits of three inputs, from the values that a network stores.
fn naive_logits(values: &[f64], input: &[f32]) -> [f64; 2] {
    let level = |unit: &[f64]| {
        input.iter().zip(unit).map(|(&x, weight)| f64::from(x) * weight).sum::<f64>().max(0.0)
    };
    [0, 1].map(|output| {
        values[output]
            + values[2..].chunks(5).map(|unit| level(unit) * unit[3 + output]).sum::<f64>()
    })
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn logits_and_gradients_match_plain_arithmetic(seed: u64) {
        let (values, batch) = (related_rows(1, 22, seed).into_values(), related_rows(9, 3, !seed));
        let (network, exact) = (Perceptron::from_values(&values, 3).unwrap(), values.iter().map(|&x| f64::from(x)).collect::<Vec<_>>());
        let logits = network.logits(&transposed(&batch), 9);
        prop_assert!((0..9).all(|i| (f64::from(logits[1][i]) - naive_logits(&exact, batch.row(i))[1]).abs() < 1e-4));

        let cases: Vec<Case> = (0..9).map(|row| Case { row, truth: [row % 2 == 0, row % 3 == 0], weights: [1.0, 2.0] }).collect();
        let loss = |values: &[f64]| -> f64 {
            let of_case = |case: &Case| naive_logits(values, batch.row(case.row as usize)).into_iter().enumerate().map(|(output, z)| f64::from(case.weights[output]) * (z.exp().ln_1p() - z * f64::from(case.truth[output]))).sum::<f64>();
            cases.iter().map(of_case).sum()
        };
        for (place, gradient) in network.gradient(&batch, &cases).to_values().into_iter().enumerate() {
            let mut moved = exact.clone();
            moved[place] += 1e-7;
            prop_assert!((f64::from(gradient) - (loss(&moved) - loss(&exact)) / 1e-7).abs() < 1e-2);
        }
    }

    #[test]
    fn average_precision_is_the_mean_precision_at_each_positive(scores in prop::collection::vec((-3_i8..3, 0_u8..3, any::<bool>()), 1..60)) {
        // Scores of both signs, some tied and some only just apart.
        let scores: Vec<(f32, bool)> = scores.iter().map(|own| (f32::from(own.0) * (1.0 + 1e-4 * f32::from(own.1)), own.2)).collect();
        let of = |truth: bool| scores.iter().filter(move |case| case.1 == truth).map(|case| case.0);
        prop_assume!(of(true).count() > 0);
        let precision = |least: f32| of(true).filter(|&score| score >= least).count() as f64 / scores.iter().filter(|case| case.0 >= least).count() as f64;
        let found = Curve::new(of(true).collect(), of(false)).average_precision();
        prop_assert!((found - of(true).map(precision).sum::<f64>() / of(true).count() as f64).abs() < 1e-12);
    }
}

#[test]
fn a_network_learns_what_no_line_separates() {
    let samples = Matrix::from_rows(2000, 3, |i, row| {
        let mut draws = stream(1, i);
        row.copy_from_slice(&[1.0, draws.random_range(9.0..11.0), draws.random_range(-50.0..50.0)]);
    });
    let truth = |row: usize| (samples.row(row)[1] > 10.0) ^ (samples.row(row)[2] > 0.0);
    let cases = (0..1500)
        .map(|row| Case { row, truth: [truth(row as usize), false], weights: [1.0; 2] })
        .collect::<Vec<_>>();
    let members =
        [0, 1].map(|seed| Perceptron::train(&samples, cases.clone(), &mut stream(seed, 0)));
    let [logits, _] = Perceptron::mean(&members).logits(&transposed(&samples), 2000);
    assert!((1500..2000).filter(|&row| (logits[row] > 0.0) == truth(row)).count() > 460);
}

#[test]
fn logistic_regression_finds_planted_coefficients() {
    let mut draws = stream(0, 0);
    let (mut values, mut cases) = (Vec::new(), Vec::new());
    for _ in 0..100_000 {
        let x = draws.random_range(-2.0..2.0);
        let truth = draws.random::<f32>() < sigmoid(1.5 * x - 4.0);
        // A quarter of the negatives stand for all.
        if truth || draws.random_bool(0.25) {
            values.push(x);
            cases.push((truth, if truth { 1.0 } else { 4.0 }));
        }
    }
    let inputs = Matrix::from_rows(2, cases.len(), |input, row| match input {
        0 => row.fill(1.0),
        _ => row.copy_from_slice(&values),
    });
    let [intercept, gradient] = regression(&inputs, &cases, &[0.0; 2])[..] else { panic!() };
    assert!(
        (intercept + 4.0).abs() < 0.15 && (gradient - 1.5).abs() < 0.15,
        "{intercept} {gradient}"
    );
}
