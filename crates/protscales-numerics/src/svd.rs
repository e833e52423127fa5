//! Truncated singular value decomposition through the smaller Gram matrix.
//!
//! Centring would fill in the zeros, so the products are taken first and centred afterwards.

mod sparse;

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use faer::Mat;
use rayon::prelude::*;

use self::sparse::{Block, DEPTH};
use crate::eigen;
use crate::matrix::Matrix;
use crate::progress::{Interrupted, Progress};
use crate::simd::Real;
use crate::strips::{self, Row, Strips, WIDTH};

/// Rows or columns of the long side that are held at once.
const PART: usize = 16 * DEPTH;

/// A matrix that is made on demand, so that it is never held whole. Zeros cost no time.
pub trait Columns: Sync {
    /// The numbers of rows and of columns.
    fn shape(&self) -> (usize, usize);

    /// Writes these rows of one column. All values must be finite.
    fn fill(&self, column: usize, rows: Range<usize>, target: &mut [f64]);

    /// Whether the matrix to decompose is this one less its column means.
    fn needs_centring(&self) -> bool {
        false
    }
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
    let mut gram = smaller_gram(matrix, progress)?;
    if matrix.needs_centring() {
        centre_gram(matrix, &mut gram);
    }
    let (values, short) = eigen::leading(gram, rows.min(columns), most, progress)?;
    let values: Vec<f64> = values.into_iter().map(f64::sqrt).collect();
    let mut long = project(matrix, &short, &values, progress)?;
    // Centred vectors over the rows take no notice of the means, so V needs no centring.
    if matrix.needs_centring() && rows >= columns {
        long.centre_columns();
    }
    let (mut u, mut v) = if rows < columns { (short, long) } else { (long, short) };

    let signs = signs_of(&v);
    u.scale_columns(&signs);
    v.scale_columns(&signs);
    Ok(Svd { u, values, v })
}

/// Only V, from the Gram matrix of `order` columns. `entry` gives that on and below its diagonal.
pub fn right_vectors(
    order: usize,
    entry: impl Fn(usize, usize) -> f64,
    most: usize,
    progress: &dyn Progress,
) -> Result<Matrix, Interrupted> {
    let mut gram = strips::zeros(order);
    for (strip, first) in gram.iter_mut().zip((0..).step_by(WIDTH)) {
        for (target, row) in strip.iter_mut().zip(first..order) {
            let columns = target.0.iter_mut().zip(first..order);
            columns.for_each(|(x, column)| *x = entry(row.max(column), row.min(column)));
        }
    }
    let (_, mut v) = eigen::leading(gram, order, most, progress)?;
    v.scale_columns(&signs_of(&v));
    Ok(v)
}

/// For each column, the sign of its entry of largest magnitude.
fn signs_of(v: &Matrix) -> Vec<f32> {
    let mut extremes = vec![0.0_f32; v.columns()];
    for row in (0..v.rows()).map(|i| v.row(i)) {
        for (extreme, &x) in extremes.iter_mut().zip(row) {
            *extreme = if x.abs() > extreme.abs() { x } else { *extreme };
        }
    }
    extremes.into_iter().map(f32::signum).collect()
}

/// An upper estimate of the bytes that [`svd`] needs.
pub fn memory(rows: usize, columns: usize, most: usize) -> usize {
    let short = rows.min(columns);
    let kept = most.min(short);
    let stages =
        [5 * short * short, 4 * short * short + 4 * short * kept, 4 * (rows + columns) * kept];
    stages.into_iter().max().unwrap_or(0) + 10 * PART * short
}

fn pieces(whole: Range<usize>, size: usize) -> Vec<Range<usize>> {
    whole.clone().step_by(size).map(|start| start..whole.end.min(start + size)).collect()
}

/// These rows and columns of the matrix or of its transpose, as blocks side by side.
fn blocks<T: Real + Send>(
    matrix: &dyn Columns,
    is_transposed: bool,
    (rows, columns): (Range<usize>, Range<usize>),
    convert: impl Fn(f64) -> T + Sync,
) -> Vec<Block<T>> {
    let block = |dense: &mut Mat<f64>, columns: Range<usize>| {
        let (rows, columns) =
            if is_transposed { (columns, rows.clone()) } else { (rows.clone(), columns) };
        dense.resize_with(rows.len(), columns.len(), |_, _| 0.0);
        for (j, column) in columns.enumerate() {
            matrix.fill(column, rows.clone(), dense.col_as_slice_mut(j));
        }
        Block::of(if is_transposed { dense.transpose() } else { dense.as_ref() }, &convert)
    };
    pieces(columns, DEPTH).into_par_iter().map_init(Mat::new, block).collect()
}

fn smaller_gram(matrix: &dyn Columns, progress: &dyn Progress) -> Result<Strips, Interrupted> {
    let (rows, columns) = matrix.shape();
    let (short, long) = (rows.min(columns), rows.max(columns));
    progress.begin("Correlating", long);
    let mut gram = strips::zeros(short);
    for part in pieces(0..long, PART) {
        let blocks = blocks(matrix, rows >= columns, (0..short, part.clone()), |value| value);
        gram.par_iter_mut().with_max_len(1).enumerate().try_for_each(|(strip, target)| {
            let first = strip * WIDTH;
            for block in &blocks {
                let mut dense = [Row::default(); DEPTH];
                for row in first..short.min(first + WIDTH) {
                    block.row(row).for_each(|(column, value)| dense[column].0[row - first] = value);
                }
                block.add_product::<WIDTH>(first, cast_slice(&dense), cast_slice_mut(target));
            }
            progress.advance(0)
        })?;
        progress.advance(part.len())?;
    }
    Ok(gram)
}

/// Turns the Gram matrix of `matrix` into that of its centred columns.
fn centre_gram(matrix: &dyn Columns, gram: &mut Strips) {
    let (rows, columns) = matrix.shape();
    // For each piece of the columns: their means, and the products of each row with those.
    let measure = |piece: Range<usize>| {
        let (mut values, mut products) =
            (vec![0.0; rows], vec![0.0; if rows < columns { rows } else { 0 }]);
        let mean = |column| {
            matrix.fill(column, 0..rows, &mut values);
            let mean = values.iter().sum::<f64>() / rows as f64;
            products.iter_mut().zip(&values).for_each(|(product, value)| *product += mean * value);
            mean
        };
        (piece.map(mean).collect(), products)
    };
    let (means, products): (Vec<Vec<f64>>, Vec<Vec<f64>>) =
        pieces(0..columns, PART).into_par_iter().map(measure).unzip();
    let means = means.concat();
    let half_square = means.iter().map(|mean| mean * mean).sum::<f64>() / 2.0;
    // Either way, the change is `- a b' - b a'`.
    let (a, b): (Vec<f64>, Vec<f64>) = if rows < columns {
        (0..rows)
            .map(|i| (products.iter().map(|piece| piece[i]).sum::<f64>() - half_square, 1.0))
            .unzip()
    } else {
        means.iter().map(|&mean| (mean, mean * rows as f64 / 2.0)).unzip()
    };
    gram.par_iter_mut().enumerate().for_each(|(strip, target)| {
        let from_diagonal = || a.iter().zip(&b).skip(strip * WIDTH);
        for (row, (a_i, b_i)) in target.iter_mut().zip(from_diagonal()) {
            row.0
                .iter_mut()
                .zip(from_diagonal())
                .for_each(|(x, (a_j, b_j))| *x -= a_i * b_j + b_i * a_j);
        }
    });
}

/// The singular vectors of the long side, from those of the short side.
fn project(
    matrix: &dyn Columns,
    short: &Matrix,
    values: &[f64],
    progress: &dyn Progress,
) -> Result<Matrix, Interrupted> {
    const COMPONENTS: usize = 2 * WIDTH;
    let (rows, columns) = matrix.shape();
    let mut long = Matrix::zeros(rows.max(columns), values.len());
    progress.begin("Projecting", long.rows());
    for part in pieces(0..long.rows(), PART) {
        let blocks =
            blocks(matrix, rows < columns, (part.clone(), 0..short.rows()), |value| value as f32);
        let targets =
            long.view_mut().subrows_mut(part.start, part.len()).par_col_chunks_mut(COMPONENTS);
        targets.zip(pieces(0..values.len(), COMPONENTS)).for_each(|(target, components)| {
            let (mut dense, mut sums) = ([Row::default(); DEPTH], vec![Row::default(); part.len()]);
            let dense: &mut [[f32; COMPONENTS]] = cast_slice_mut(&mut dense);
            let sums: &mut [[f32; COMPONENTS]] = cast_slice_mut(&mut sums);
            for (block, rows) in blocks.iter().zip(pieces(0..short.rows(), DEPTH)) {
                for (copy, row) in dense.iter_mut().zip(rows) {
                    copy[..components.len()].copy_from_slice(&short.row(row)[components.clone()]);
                }
                block.add_product(0, dense, sums);
            }
            let inverses: Vec<f32> =
                values[components].iter().map(|value| value.recip() as f32).collect();
            for (row, sums) in target.row_iter_mut().zip(sums) {
                row.iter_mut()
                    .zip(sums)
                    .zip(&inverses)
                    .for_each(|((x, sum), inverse)| *x = *sum * inverse);
            }
        });
        progress.advance(part.len())?;
    }
    Ok(long)
}
