//! Logistic regression on a few inputs, by Newton's method.

use faer::Mat;
use faer::linalg::solvers::Solve;
use rayon::prelude::*;

use crate::stats::sigmoid;

/// The most probable coefficients, when each has a normal prior of variance one around `prior`.
pub fn regression<const N: usize>(cases: &[([f32; N], bool)], prior: [f32; N]) -> [f32; N] {
    let mut coefficients = prior;
    for _ in 0..50 {
        let sums = |cases: &[([f32; N], bool)]| {
            let (mut gradient, mut curvature) = ([0.0; N], [[0.0; N]; N]);
            for (x, truth) in cases {
                let p = f64::from(sigmoid(x.iter().zip(coefficients).map(|(x, c)| x * c).sum()));
                for (i, &own) in x.iter().enumerate() {
                    gradient[i] += (p - f64::from(*truth)) * f64::from(own);
                    (0..N).for_each(|j| curvature[i][j] += p * (1.0 - p) * f64::from(own * x[j]));
                }
            }
            (gradient, curvature)
        };
        let parts: Vec<_> = cases.par_chunks(1 << 14).map(sums).collect();
        let gradient = Mat::from_fn(N, 1, |i, _| {
            f64::from(coefficients[i] - prior[i]) + parts.iter().map(|part| part.0[i]).sum::<f64>()
        });
        let curvature = Mat::from_fn(N, N, |i, j| {
            f64::from(i == j) + parts.iter().map(|part| part.1[i][j]).sum::<f64>()
        });
        let step = curvature.partial_piv_lu().solve(gradient);
        // Far from the optimum, a whole Newton step overshoots.
        let length = step.norm_max();
        (0..N).for_each(|i| coefficients[i] -= (step[(i, 0)] / (2.0 * length).max(1.0)) as f32);
        if length < 1e-4 {
            break;
        }
    }
    coefficients
}
