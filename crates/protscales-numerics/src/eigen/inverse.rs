//! Eigenvectors of a band by inverse iteration, for several eigenvalues side by side.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use pulp::{Simd, WithSimd};
use rand::RngExt;
use rayon::prelude::*;

use super::factors::Factors;
use super::{BAND, Band};
use crate::progress::{Interrupted, Progress};
use crate::random::stream;
use crate::simd::{add_scaled, dot};

/// The fewest eigenvalues in a task.
const TASK: usize = 64;
const ITERATIONS: usize = 2;
/// Eigenvalues closer than this share of the largest need their vectors made orthogonal.
const CLUSTER_GAP: f64 = 1e-9;
/// Shifts miss by this share of the largest eigenvalue. That is more than rounding, so all vectors
/// of a repeated eigenvalue grow alike.
const MISS: f64 = 1e-13;

/// The unit eigenvectors of these eigenvalues, which descend from the largest.
pub(super) fn eigenvectors(
    band: &Band,
    values: &[f64],
    progress: &dyn Progress,
) -> Result<Vec<Vec<f32>>, Interrupted> {
    progress.begin("Finding components", values.len());
    let mut tasks: Vec<Task> = Vec::new();
    for index in 0..values.len() {
        match tasks.last_mut() {
            Some(task) if task.indices.len() < TASK || task.are_close(index - 1, index) => {
                task.indices.end += 1
            }
            _ => tasks.push(Task { band, values, indices: index..index + 1, progress }),
        }
    }
    let found = tasks.into_par_iter().with_max_len(1).map(|task| pulp::Arch::new().dispatch(task));
    Ok(found.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// Some eigenvalues, with all that are close to them.
struct Task<'a> {
    band: &'a Band,
    values: &'a [f64],
    indices: Range<usize>,
    progress: &'a dyn Progress,
}

impl Task<'_> {
    fn are_close(&self, larger: usize, smaller: usize) -> bool {
        self.values[larger] - self.values[smaller] < CLUSTER_GAP * self.values[0]
    }

    /// Makes the last of `vectors` a unit vector, orthogonal to those of close eigenvalues.
    #[inline(always)]
    fn normalise_last(&self, vectors: &mut [Vec<f64>]) {
        let Some((vector, earlier)) = vectors.split_last_mut() else { return };
        let index = self.indices.start + earlier.len();
        for (other, _) in
            earlier.iter().zip(self.indices.clone()).filter(|other| self.are_close(other.1, index))
        {
            let overlap = dot(vector, other);
            add_scaled(vector, -overlap, other);
        }
        let scale = dot(vector, vector).sqrt().recip();
        vector.iter_mut().for_each(|x| *x *= scale);
    }
}

impl WithSimd for Task<'_> {
    type Output = Result<Vec<Vec<f32>>, Interrupted>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let (order, largest, lanes) = (self.band.len(), self.values[0], S::F64_LANES);
        let (mut factors, mut vectors) = (Factors::new(simd, order), Vec::new());
        for first in self.indices.clone().step_by(lanes) {
            let indices = first..self.indices.end.min(first + lanes);
            let shifts: Vec<f64> =
                self.values[indices.clone()].iter().map(|value| value + MISS * largest).collect();
            factors.factorise(self.band, simd.partial_load_f64s(&shifts), f64::EPSILON * largest);
            let mut current: Vec<Vec<f64>> =
                indices.clone().map(|index| random_vector(index, order)).collect();
            for _ in 0..ITERATIONS {
                let mut x = vec![simd.splat_f64s(0.0); order + BAND];
                for (lane, vector) in current.iter().enumerate() {
                    cast_slice_mut(&mut x)
                        .chunks_mut(lanes)
                        .zip(vector)
                        .for_each(|(x, &value): (&mut [f64], _)| x[lane] = value);
                }
                factors.solve(&mut x);
                for lane in 0..indices.len() {
                    vectors.push(
                        cast_slice::<_, f64>(&x[..order]).chunks(lanes).map(|x| x[lane]).collect(),
                    );
                    self.normalise_last(&mut vectors);
                }
                current = vectors.split_off(first - self.indices.start);
            }
            vectors.append(&mut current);
            self.progress.advance(indices.len())?;
        }
        // Tails decay into subnormal numbers, which are slow.
        let single = |x: &f64| if x.abs() < 1e-15 { 0.0 } else { *x as f32 };
        Ok(vectors.iter().map(|vector| vector.iter().map(single).collect()).collect())
    }
}

fn random_vector(index: usize, order: usize) -> Vec<f64> {
    let mut draws = vec![0_i16; order];
    stream(0, index).fill(&mut draws[..]);
    draws.into_iter().map(|draw| f64::from(draw) + 0.5).collect()
}
