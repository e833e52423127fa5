//! A dense row-major `f32` matrix.
//!
//! Products are cut into tiles of a fixed size, so results do not depend on threads.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use rayon::prelude::*;

use crate::simd::{add_scaled, dot, vectorised};

const TILE: usize = 192;

/// A dense row-major matrix.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    values: Vec<f32>,
}

impl Matrix {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, values: vec![0.0; rows * columns] }
    }

    /// Fills each row, in parallel. Rows start as zeros.
    ///
    /// ```
    /// # use protscales_numerics::Matrix;
    /// let m = Matrix::from_rows(2, 3, |i, row| row.fill(i as f32));
    /// assert_eq!(m.row(1), [1.0; 3]);
    /// ```
    pub fn from_rows(rows: usize, columns: usize, fill: impl Fn(usize, &mut [f32]) + Sync) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        matrix.par_rows_mut().enumerate().for_each(|(i, row)| {
            // A fresh page that is read before it is written faults twice, and stalls all threads.
            row.fill(0.0);
            fill(i, row);
        });
        matrix
    }

    /// Each row is the mean of the listed rows of `source`, a row-major matrix `stride` wide,
    /// over its first `columns` columns.
    pub fn means_of(source: &[f32], stride: usize, columns: usize, groups: &[Vec<u32>]) -> Self {
        Self::from_rows(groups.len(), columns, |i, row| {
            let share = 1.0 / groups[i].len() as f32;
            for &member in &groups[i] {
                vectorised!(add_scaled(row, share, &source[member as usize * stride..][..columns]));
            }
        })
    }

    /// These rows, in this order.
    #[must_use]
    pub fn select(&self, rows: &[u32]) -> Self {
        Self::from_rows(rows.len(), self.columns, |i, row| {
            row.copy_from_slice(self.row(rows[i] as usize));
        })
    }

    /// All values, row after row, without a copy.
    pub fn into_values(self) -> Vec<f32> {
        self.values
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One row.
    #[inline]
    pub fn row(&self, i: usize) -> &[f32] {
        &self.values[i * self.columns..][..self.columns]
    }

    /// One row, to change.
    #[inline]
    pub fn row_mut(&mut self, i: usize) -> &mut [f32] {
        &mut self.values[i * self.columns..][..self.columns]
    }

    /// All values, row after row.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// All values, to change.
    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    /// The dot products of some rows with some others, on this thread.
    #[must_use]
    pub fn products(&self, rows: Range<usize>, others: Range<usize>) -> Self {
        Self::of_products(
            self.view().subrows(rows.start, rows.len()),
            self.view().subrows(others.start, others.len()),
        )
    }

    /// The dot products of some of its rows with all of them.
    pub fn products_of(&self, rows: &[u32]) -> Self {
        Self::of_products(self.select(rows).view(), self.view())
    }

    fn of_products(left: MatRef<f32>, right: MatRef<f32>) -> Self {
        let mut products = Self::zeros(left.nrows(), right.nrows());
        multiply(products.view_mut(), left, right.transpose());
        products
    }

    /// Its rows as columns, on this thread.
    #[must_use]
    pub fn transposed(&self) -> Self {
        let mut transposed = Self::zeros(self.columns, self.rows);
        transposed.view_mut().copy_from(self.view().transpose());
        transposed
    }

    /// The rows, to change in parallel.
    pub fn par_rows_mut(&mut self) -> rayon::slice::ChunksMut<'_, f32> {
        self.values.par_chunks_mut(self.columns.max(1))
    }

    /// Scales each row to length one; a row of zeros stays.
    #[must_use]
    pub fn with_unit_rows(mut self) -> Self {
        self.par_rows_mut().for_each(|row| vectorised!(scale_to_unit(row)));
        self
    }

    /// Multiplies each column by its factor.
    pub fn scale_columns(&mut self, factors: &[f32]) {
        self.par_rows_mut()
            .for_each(|row| row.iter_mut().zip(factors).for_each(|(x, factor)| *x *= factor));
    }

    /// Takes each column's mean from it.
    pub(crate) fn centre_columns(&mut self) {
        let mut sums = vec![0.0; self.columns];
        for row in (0..self.rows).map(|i| self.row(i)) {
            sums.iter_mut().zip(row).for_each(|(sum, &x)| *sum += f64::from(x));
        }
        let means: Vec<f32> = sums.iter().map(|sum| (sum / self.rows as f64) as f32).collect();
        self.par_rows_mut().for_each(|row| vectorised!(add_scaled(row, -1.0, &means)));
    }

    /// The dot product of two rows.
    pub fn dot(&self, i: usize, j: usize) -> f32 {
        vectorised!(dot(self.row(i), self.row(j)))
    }

    /// The dot products of all rows with each other.
    pub fn gram(&self) -> Self {
        let mut gram = Self::zeros(self.rows, self.rows);
        let source = self.view();
        let tiles = gram.view_mut().par_row_chunks_mut(TILE).with_max_len(1);
        tiles.enumerate().for_each(|(tile, target)| {
            let (start, rows) = (tile * TILE, target.nrows());
            let earlier = source.subrows(0, start + rows).transpose();
            multiply(target.subcols_mut(0, start + rows), source.subrows(start, rows), earlier);
        });
        gram.mirror_lower();
        gram
    }

    /// The product of the first columns, as many as `right` has rows, with `right`.
    #[must_use]
    pub fn leading_times(&self, right: &Self) -> Self {
        let mut product = Self::zeros(self.rows, right.columns);
        let left = self.view().subcols(0, right.rows).par_row_chunks(TILE);
        let tiles = product.view_mut().par_row_chunks_mut(TILE).zip(left);
        tiles.for_each(|(target, left)| multiply(target, left, right.view()));
        product
    }

    /// Copies the lower triangle of a square matrix onto the upper.
    pub(crate) fn mirror_lower(&mut self) {
        const BLOCK: usize = 32;
        let n = self.rows;
        for top in (0..n).step_by(BLOCK) {
            for left in (top..n).step_by(BLOCK) {
                for i in top..n.min(top + BLOCK) {
                    for j in left.max(i + 1)..n.min(left + BLOCK) {
                        self.values[i * n + j] = self.values[j * n + i];
                    }
                }
            }
        }
    }

    pub(crate) fn view(&self) -> MatRef<'_, f32> {
        MatRef::from_row_major_slice(&self.values, self.rows, self.columns)
    }

    pub(crate) fn view_mut(&mut self) -> MatMut<'_, f32> {
        MatMut::from_row_major_slice_mut(&mut self.values, self.rows, self.columns)
    }
}

#[inline(always)]
pub(crate) fn scale_to_unit(row: &mut [f32]) {
    let length = dot(row, row).sqrt();
    if length > 0.0 {
        let factor = length.recip();
        row.iter_mut().for_each(|x| *x *= factor);
    }
}

/// `target = left * right`, on this thread.
pub(crate) fn multiply<T: faer::traits::RealField>(
    target: MatMut<'_, T>,
    left: MatRef<'_, T>,
    right: MatRef<'_, T>,
) {
    matmul(target, Accum::Replace, left, right, T::one_impl(), Par::Seq);
}

/// `target += factor * left * right`, on this thread.
pub(crate) fn add_product<T: faer::traits::RealField>(
    target: MatMut<'_, T>,
    factor: T,
    left: MatRef<'_, T>,
    right: MatRef<'_, T>,
) {
    matmul(target, Accum::Add, left, right, factor, Par::Seq);
}
