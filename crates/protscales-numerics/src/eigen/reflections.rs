//! The Householder reflections that made the band, and the back-transformation through them.

use faer::reborrow::Reborrow;
use faer::traits::RealField;
use faer::{Mat, MatRef};
use rayon::prelude::*;

use super::BAND;
use crate::matrix::{Matrix, add_product, multiply};
use crate::progress::{Interrupted, Progress};

/// Strips whose reflections are undone as one, since wider products run faster.
const MERGED: usize = 4;
/// Eigenvectors that one task carries back.
const BATCH: usize = 192;

/// The reflections `I - tau v v'` that cleared one strip. They act on the last rows.
pub(super) struct Reflections {
    v: Mat<f32>,
    taus: [f32; BAND],
}

impl Reflections {
    pub(super) fn new(v: MatRef<'_, f64>, taus: [f64; BAND]) -> Self {
        Self {
            v: Mat::from_fn(v.nrows(), BAND, |i, j| v[(i, j)] as f32),
            taus: taus.map(|tau| tau as f32),
        }
    }
}

/// The T for which `I - V T V'` is the product of the reflections in the columns of V.
pub(super) fn triangular_factor<T: RealField + Copy + std::iter::Sum>(
    v: MatRef<'_, T>,
    taus: &[T],
) -> Mat<T> {
    let size = taus.len();
    let (mut overlap, mut t) = (Mat::zeros(size, size), Mat::zeros(size, size));
    multiply(overlap.as_mut(), v.transpose(), v);
    for (j, &tau) in taus.iter().enumerate() {
        t[(j, j)] = tau;
        for i in 0..j {
            t[(i, j)] = -tau * (i..j).map(|k| t[(i, k)] * overlap[(k, j)]).sum::<T>();
        }
    }
    t
}

/// V and `V T` for several strips, without the rows that pad the matrix beyond `order`.
fn merge(strips: Vec<Reflections>, order: usize) -> (Mat<f32>, Mat<f32>) {
    let height = strips[0].v.nrows();
    let mut v = Mat::zeros(height, strips.len() * BAND);
    for (strip, offset) in strips.iter().zip((0..).step_by(BAND)) {
        v.submatrix_mut(offset, offset, height - offset, BAND).copy_from(&strip.v);
    }
    v.truncate(height + order - order.next_multiple_of(BAND), v.ncols());
    let taus: Vec<f32> = strips.iter().flat_map(|strip| strip.taus).collect();
    let mut scaled = Mat::zeros(v.nrows(), v.ncols());
    multiply(scaled.as_mut(), v.as_ref(), triangular_factor(v.as_ref(), &taus).as_ref());
    (v, scaled)
}

/// All reflections, merged into a few wide ones.
pub(super) struct BackTransformation {
    order: usize,
    merged: Vec<(Mat<f32>, Mat<f32>)>,
}

impl BackTransformation {
    pub(super) fn new(strips: Vec<Reflections>, order: usize) -> Self {
        Self {
            order,
            merged: strips
                .into_par_iter()
                .chunks(MERGED)
                .map(|strips| merge(strips, order))
                .collect(),
        }
    }

    /// Turns eigenvectors of the band into columns that are eigenvectors of the full matrix.
    pub(super) fn carry(
        self,
        vectors: Vec<Vec<f32>>,
        progress: &dyn Progress,
    ) -> Result<Matrix, Interrupted> {
        let Self { order, merged } = self;
        progress.begin("Restoring components", vectors.len());
        let mut result = Matrix::zeros(order, vectors.len());
        let targets = result.view_mut().transpose_mut().par_row_chunks_mut(BATCH).with_max_len(1);
        targets.zip(vectors.into_par_iter().chunks(BATCH)).try_for_each(
            |(mut target, vectors)| {
                let mut batch = Mat::from_fn(vectors.len(), order, |k, i| vectors[k][i]);
                drop(vectors);
                for (v, scaled) in merged.iter().rev() {
                    let part = batch.as_mut().subcols_mut(order - v.nrows(), v.nrows());
                    let mut overlap = Mat::zeros(part.nrows(), v.ncols());
                    multiply(overlap.as_mut(), part.rb(), v.as_ref());
                    add_product(part, -1.0, overlap.as_ref(), scaled.transpose());
                }
                target.copy_from(&batch);
                progress.advance(batch.nrows())
            },
        )?;
        Ok(result)
    }
}
