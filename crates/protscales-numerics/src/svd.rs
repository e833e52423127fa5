//! Truncated singular value decomposition through the smaller Gram matrix.

use std::ops::Range;

use faer::Mat;
use rayon::prelude::*;

use crate::eigen::{self, TILE};
use crate::matrix::{Matrix, add_product, multiply};
use crate::progress::{Interrupted, Progress};

/// Rows or columns of the long side that are held at once.
const BLOCK: usize = 512;

/// A matrix that is made on demand, so that it is never held whole.
pub trait Columns: Sync {
    /// The numbers of rows and of columns.
    fn shape(&self) -> (usize, usize);

    /// Writes these rows of one column. All values must be finite.
    fn fill(&self, column: usize, rows: Range<usize>, target: &mut [f64]);
}

/// `U diag(values) V'`, with components as columns. In each column of V, the entry of largest
/// magnitude is positive.
#[derive(Debug, Clone)]
pub struct Svd {
    /// One row per row of the matrix.
    pub u: Matrix,
    /// The singular values, descending.
    pub values: Vec<f64>,
    /// One row per column of the matrix.
    pub v: Matrix,
}

/// The leading `most` components, or as many as the numerical rank if that is less.
pub fn svd(matrix: &dyn Columns, most: usize, progress: &dyn Progress) -> Result<Svd, Interrupted> {
    let (rows, columns) = matrix.shape();
    let (values, short) = eigen::leading(smaller_gram(matrix, progress)?, most, progress)?;
    let values: Vec<f64> = values.into_iter().map(f64::sqrt).collect();
    let long = project(matrix, &short, &values, progress)?;
    let (mut u, mut v) = if rows < columns { (short, long) } else { (long, short) };

    let mut extremes = vec![0.0_f32; values.len()];
    for row in (0..v.rows()).map(|i| v.row(i)) {
        for (extreme, &x) in extremes.iter_mut().zip(row) {
            *extreme = if x.abs() > extreme.abs() { x } else { *extreme };
        }
    }
    let signs: Vec<f32> = extremes.into_iter().map(f32::signum).collect();
    u.scale_columns(&signs);
    v.scale_columns(&signs);
    Ok(Svd { u, values, v })
}

/// An upper estimate of the bytes that [`svd`] needs.
pub fn memory(rows: usize, columns: usize, most: usize) -> usize {
    let short = rows.min(columns);
    let kept = most.min(short);
    (10 * short * short).max(4 * short * short + 8 * short * kept).max(4 * (rows + columns) * kept)
}

/// The short side as rows, and this part of the long side as columns.
fn block(matrix: &dyn Columns, part: Range<usize>) -> Mat<f64> {
    let (rows, columns) = matrix.shape();
    let wide = rows < columns;
    let (rows, columns) = if wide { (0..rows, part) } else { (part, 0..columns) };
    let mut block = Mat::zeros(rows.len(), columns.len());
    block.par_col_iter_mut().zip(columns).for_each(|(target, column)| {
        let target = target.try_as_col_major_mut().expect("columns are contiguous");
        matrix.fill(column, rows.clone(), target.as_slice_mut());
    });
    if wide { block } else { block.transpose().to_owned() }
}

fn smaller_gram(matrix: &dyn Columns, progress: &dyn Progress) -> Result<Mat<f64>, Interrupted> {
    let (rows, columns) = matrix.shape();
    let (short, long) = (rows.min(columns), rows.max(columns));
    progress.begin("Correlating", long);
    let mut gram = Mat::zeros(short, short);
    for start in (0..long).step_by(BLOCK) {
        let block = block(matrix, start..long.min(start + BLOCK));
        let tiles = gram.as_mut().par_col_chunks_mut(TILE).with_max_len(1);
        tiles.enumerate().for_each(|(tile, target)| {
            let (top, width) = (tile * TILE, target.ncols());
            let below = block.as_ref().subrows(top, short - top);
            let right = below.subrows(0, width).transpose();
            add_product(target.subrows_mut(top, short - top), 1.0, below, right);
        });
        progress.advance(block.ncols())?;
    }
    Ok(gram)
}

/// The singular vectors of the long side, from those of the short side.
fn project(
    matrix: &dyn Columns,
    short: &Matrix,
    values: &[f64],
    progress: &dyn Progress,
) -> Result<Matrix, Interrupted> {
    let (rows, columns) = matrix.shape();
    let mut long = Matrix::zeros(rows.max(columns), values.len());
    progress.begin("Projecting", long.rows());
    let tiles = long.view_mut().par_row_chunks_mut(BLOCK).with_max_len(1);
    tiles.enumerate().try_for_each(|(tile, target)| {
        let block = block(matrix, tile * BLOCK..tile * BLOCK + target.nrows());
        let single = Mat::from_fn(block.nrows(), block.ncols(), |i, j| block[(i, j)] as f32);
        multiply(target, single.transpose(), short.view());
        progress.advance(block.ncols())
    })?;
    let inverses: Vec<f32> = values.iter().map(|value| value.recip() as f32).collect();
    long.scale_columns(&inverses);
    Ok(long)
}
