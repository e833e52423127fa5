//! Weighted logistic regression on a few inputs, by Newton's method.

use faer::Mat;
use faer::linalg::solvers::Solve;

use crate::matrix::{Matrix, multiply};
use crate::simd::{add_scaled, dot, vectorised};
use crate::stats::sigmoid;

const MOST_STEPS: usize = 50;
/// Far from the optimum, a whole Newton step overshoots.
const LONGEST_STEP: f64 = 1.5;
const SETTLED: f64 = 2e-3;

/// The most probable coefficients, when each has a normal prior of variance one around `prior`.
/// `inputs` has a row for each coefficient and a column for each case; a case is its truth and weight.
pub fn regression(inputs: &Matrix, cases: &[(bool, f32)], prior: &[f32]) -> Vec<f32> {
    let (width, mut coefficients) = (prior.len(), prior.to_vec());
    let (mut scaled, mut products) = (inputs.clone(), Matrix::zeros(width, width));
    for _ in 0..MOST_STEPS {
        let mut logits = vec![0.0; cases.len()];
        vectorised!(for (input, &coefficient) in coefficients.iter().enumerate() {
            add_scaled(&mut logits, coefficient, inputs.row(input));
        });
        let of_case = |(&logit, &(truth, weight)): (&f32, &(bool, f32))| {
            // Further out, the products would be slow subnormal numbers.
            let p = sigmoid(logit.clamp(-25.0, 25.0));
            (weight * (p - f32::from(truth)), weight * p * (1.0 - p))
        };
        let (errors, variances): (Vec<f32>, Vec<f32>) =
            logits.iter().zip(cases).map(of_case).unzip();
        for input in 0..width {
            let values = inputs.row(input).iter().zip(&variances);
            scaled.row_mut(input).iter_mut().zip(values).for_each(|(x, (a, b))| *x = a * b);
        }
        multiply(products.view_mut(), scaled.view(), inputs.view().transpose());
        let gradient = Mat::from_fn(width, 1, |i, _| {
            f64::from(coefficients[i] - prior[i] + vectorised!(dot(inputs.row(i), &errors)))
        });
        let curvature =
            Mat::from_fn(width, width, |i, j| f64::from(i == j) + f64::from(products.row(i)[j]));
        let step = curvature.partial_piv_lu().solve(gradient);
        let length = step.norm_max();
        for (i, coefficient) in coefficients.iter_mut().enumerate() {
            *coefficient -= (step[(i, 0)] / (length / LONGEST_STEP).max(1.0)) as f32;
        }
        if length < SETTLED {
            break;
        }
    }
    coefficients
}
