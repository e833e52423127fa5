//! Eigenvalues of a symmetric tridiagonal, and chosen eigenvectors by inverse iteration.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::evd::{self, ComputeEigenvectors};
use faer::{ColRef, Par};
use rand::RngExt;
use rayon::prelude::*;

use crate::random::stream;
use crate::simd::{add_scaled, dot, vectorised};

/// Eigenvalues closer than this share of the largest need their vectors made orthogonal.
const CLUSTER_GAP: f64 = 1e-9;
const ITERATIONS: usize = 3;

/// `below[i]` joins rows `i` and `i + 1`; the last one is zero.
pub(super) struct Tridiagonal {
    pub diagonal: Vec<f64>,
    pub below: Vec<f64>,
}

/// One step of Gaussian elimination with row swaps, and the row of the upper factor that it left.
struct Elimination {
    swapped: bool,
    multiplier: f64,
    inverse_pivot: f64,
    right: [f64; 2],
}

impl Tridiagonal {
    /// All eigenvalues, descending.
    pub(super) fn eigenvalues(&self) -> Vec<f64> {
        let n = self.diagonal.len();
        let mut values = faer::diag::Diag::<f64>::zeros(n);
        let (none, defaults) = (ComputeEigenvectors::No, Default::default());
        let scratch = evd::self_adjoint_evd_scratch::<f64>(n, none, Par::Seq, defaults);
        evd::tridiagonal_self_adjoint_evd(
            ColRef::from_slice(&self.diagonal).as_diagonal(),
            ColRef::from_slice(&self.below).as_diagonal(),
            values.as_mut(),
            None,
            Par::Seq,
            MemStack::new(&mut MemBuffer::new(scratch)),
            defaults,
        )
        .expect("the QR algorithm converges on a finite symmetric tridiagonal");
        let mut values: Vec<f64> = values.column_vector().iter().copied().collect();
        values.sort_by(|a, b| b.total_cmp(a));
        values
    }

    /// The unit eigenvectors of these eigenvalues, which descend from the largest.
    pub(super) fn eigenvectors(&self, values: &[f64]) -> Vec<Vec<f32>> {
        let largest = values.first().copied().unwrap_or(1.0);
        let numbered: Vec<(usize, f64)> = values.iter().copied().enumerate().collect();
        let clusters = numbered.par_chunk_by(|a, b| a.1 - b.1 < CLUSTER_GAP * largest);
        clusters
            .flat_map_iter(|cluster| {
                let mut found: Vec<Vec<f64>> = Vec::new();
                let mut shift = f64::INFINITY;
                for &(index, value) in cluster {
                    // Equal shifts would magnify the same direction each time.
                    shift = value.min(shift - 10.0 * f64::EPSILON * largest);
                    let factors = self.factorise(shift, f64::EPSILON * largest);
                    found.push(vectorised!(iterate(&factors, &found, index)));
                }
                // Tails decay into subnormal numbers, which are slow.
                let single = |x: &f64| if x.abs() < 1e-15 { 0.0 } else { *x as f32 };
                found.into_iter().map(move |vector| vector.iter().map(single).collect())
            })
            .collect()
    }

    fn factorise(&self, shift: f64, least_pivot: f64) -> Vec<Elimination> {
        let n = self.diagonal.len();
        let mut row = [self.diagonal[0] - shift, self.below[0], 0.0];
        let eliminate = |i: usize| {
            let mut next = [0.0; 3];
            if i + 1 < n {
                next = [self.below[i], self.diagonal[i + 1] - shift, self.below[i + 1]];
            }
            let swapped = next[0].abs() > row[0].abs();
            let (upper, lower) = if swapped { (next, row) } else { (row, next) };
            let inverse_pivot = upper[0].abs().max(least_pivot).copysign(upper[0]).recip();
            let multiplier = lower[0] * inverse_pivot;
            row = [lower[1] - multiplier * upper[1], lower[2] - multiplier * upper[2], 0.0];
            Elimination { swapped, multiplier, inverse_pivot, right: [upper[1], upper[2]] }
        };
        (0..n).map(eliminate).collect()
    }
}

#[inline(always)]
fn iterate(factors: &[Elimination], others: &[Vec<f64>], index: usize) -> Vec<f64> {
    let mut draws = stream(0, index);
    let mut x: Vec<f64> = factors.iter().map(|_| f64::from(draws.random::<f32>()) - 0.5).collect();
    for _ in 0..ITERATIONS {
        solve(factors, &mut x);
        for other in others {
            let overlap = dot(&x, other);
            add_scaled(&mut x, -overlap, other);
        }
        let scale = dot(&x, &x).sqrt().recip();
        x.iter_mut().for_each(|x| *x *= scale);
    }
    x
}

#[inline(always)]
fn solve(factors: &[Elimination], x: &mut [f64]) {
    let mut carried = x[0];
    for (i, step) in factors.iter().enumerate() {
        let next = x.get(i + 1).copied().unwrap_or(0.0);
        let (upper, lower) = if step.swapped { (next, carried) } else { (carried, next) };
        (x[i], carried) = (upper, lower - step.multiplier * upper);
    }
    let mut after = [0.0; 2];
    for (x, step) in x.iter_mut().zip(factors).rev() {
        *x = (*x - step.right[1] * after[1] - step.right[0] * after[0]) * step.inverse_pivot;
        after = [*x, after[0]];
    }
}
