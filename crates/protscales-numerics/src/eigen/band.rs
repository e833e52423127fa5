//! First stage: from a full matrix to a band, by blocks of reflections.

use faer::reborrow::{Reborrow, ReborrowMut};
use faer::{Mat, MatMut, MatRef};
use rayon::prelude::*;

use super::{BAND, TILE, reflect};
use crate::matrix::{Matrix, add_product, multiply};
use crate::progress::{Interrupted, Progress};
use crate::simd::{add_scaled, dot, vectorised};

/// The orthogonal map `I - V T V'` on the last rows, kept for the way back.
pub(super) struct Panel {
    v: Mat<f32>,
    t: Mat<f32>,
}

pub(super) fn reduce(a: &mut Mat<f64>, progress: &dyn Progress) -> Result<Vec<Panel>, Interrupted> {
    let n = a.nrows();
    let tops = (BAND..n.saturating_sub(1)).step_by(BAND);
    progress.begin("Reducing to a band", tops.clone().map(|top| (n - top).pow(2)).sum());
    let single = |m: &Mat<f64>| Mat::from_fn(m.nrows(), m.ncols(), |i, j| m[(i, j)] as f32);
    let mut panels = Vec::new();
    for top in tops {
        let (v, t) = triangularise(a, top);
        reflect_both_sides(a.as_mut(), top, v.as_ref(), t.as_ref());
        panels.push(Panel { v: single(&v), t: single(&t) });
        progress.advance((n - top).pow(2))?;
    }
    Ok(panels)
}

/// QR of the `BAND` columns before `top`, from row `top` down. Leaves R and returns V and T.
fn triangularise(a: &mut Mat<f64>, top: usize) -> (Mat<f64>, Mat<f64>) {
    let rows = a.nrows() - top;
    let mut v = Mat::<f64>::zeros(rows, BAND);
    let mut taus = [0.0; BAND];
    for j in 0..BAND {
        let column = &mut a.col_as_slice_mut(top - BAND + j)[top..];
        vectorised!({
            for i in 0..j.min(rows) {
                let earlier = &v.col_as_slice(i)[i..];
                let factor = -taus[i] * dot(earlier, &column[i..]);
                add_scaled(&mut column[i..], factor, earlier);
            }
            if j < rows {
                taus[j] = reflect(&mut column[j..], &mut v.col_as_slice_mut(j)[j..]);
            }
        });
    }
    let (mut overlap, mut t) = (Mat::zeros(BAND, BAND), Mat::zeros(BAND, BAND));
    multiply(overlap.as_mut(), v.transpose(), v.as_ref());
    for j in 0..BAND {
        t[(j, j)] = taus[j];
        for i in 0..j {
            t[(i, j)] = -taus[j] * (i..j).map(|k| t[(i, k)] * overlap[(k, j)]).sum::<f64>();
        }
    }
    (v, t)
}

/// Replaces the trailing matrix A by `Q' A Q`, as `A - V W' - W V'`.
fn reflect_both_sides(a: MatMut<'_, f64>, top: usize, v: MatRef<'_, f64>, t: MatRef<'_, f64>) {
    let rows = v.nrows();
    let mut a = a.submatrix_mut(top, top, rows, rows);
    // Tiles stay where they were in the whole matrix, so the first one may be short.
    let first = (TILE - top % TILE).min(rows);

    let mut w = Mat::<f64>::zeros(rows, BAND);
    let source = a.rb();
    column_tiles(w.as_mut().transpose_mut(), first).for_each(|(start, target)| {
        let (width, below) = (target.ncols(), rows - start);
        let mut product = Mat::zeros(width, BAND);
        multiply(product.as_mut(), source.submatrix(start, 0, width, start), v.subrows(0, start));
        let mirrored = source.submatrix(start, start, below, width).transpose();
        add_product(product.as_mut(), 1.0, mirrored, v.subrows(start, below));
        multiply(target.transpose_mut(), product.as_ref(), t);
    });
    let (mut inner, mut correction) = (Mat::zeros(BAND, BAND), Mat::zeros(BAND, BAND));
    multiply(inner.as_mut(), v.transpose(), w.as_ref());
    multiply(correction.as_mut(), t.transpose(), inner.as_ref());
    add_product(w.as_mut(), -0.5, v, correction.as_ref());

    // [V W] and [W V] are overlapping views of [V W V].
    let mut joined = Mat::<f64>::zeros(rows, 3 * BAND);
    for (part, source) in [v, w.as_ref(), v].into_iter().enumerate() {
        joined.as_mut().subcols_mut(part * BAND, BAND).copy_from(source);
    }
    column_tiles(a.rb_mut(), first).for_each(|(start, target)| {
        let (width, below) = (target.ncols(), rows - start);
        let left = joined.as_ref().submatrix(start, 0, below, 2 * BAND);
        let right = joined.as_ref().submatrix(start, BAND, width, 2 * BAND);
        add_product(target.subrows_mut(start, below), -1.0, left, right.transpose());
    });
}

/// Tiles of columns, the first `first` wide, each with the index of its first column.
fn column_tiles(
    matrix: MatMut<'_, f64>,
    first: usize,
) -> impl ParallelIterator<Item = (usize, MatMut<'_, f64>)> {
    let (mut tiles, mut rest, mut start) = (Vec::new(), matrix, 0);
    while rest.ncols() > 0 {
        let width = if start == 0 { first } else { TILE.min(rest.ncols()) };
        let (tile, tail) = rest.split_at_col_mut(width);
        tiles.push((start, tile));
        (rest, start) = (tail, start + width);
    }
    // A queue hands out the long tiles first, which evens out the threads.
    tiles.into_iter().par_bridge()
}

/// Turns eigenvectors of the band into eigenvectors of the full matrix.
pub(super) fn carry_back(
    panels: &[Panel],
    vectors: &mut Matrix,
    progress: &dyn Progress,
) -> Result<(), Interrupted> {
    const WIDTH: usize = 192;
    let n = vectors.rows();
    progress.begin("Restoring components", vectors.columns());
    let strips = vectors.view_mut().transpose_mut().par_row_chunks_mut(WIDTH).with_max_len(1);
    strips.try_for_each(|mut target| {
        let mut strip = target.to_owned();
        let mut overlap = Mat::zeros(strip.nrows(), BAND);
        let mut scaled = overlap.clone();
        for Panel { v, t } in panels.iter().rev() {
            let part = strip.as_mut().subcols_mut(n - v.nrows(), v.nrows());
            multiply(overlap.as_mut(), part.rb(), v.as_ref());
            multiply(scaled.as_mut(), overlap.as_ref(), t.transpose());
            add_product(part, -1.0, scaled.as_ref(), v.transpose());
        }
        target.copy_from(&strip);
        progress.advance(strip.nrows())
    })
}
