//! From a full matrix to a band, one strip at a time.
//!
//! The reflections that clear a strip change the later ones by `- V W' - W V'`. That change waits
//! until the next strip's reflections need their product with the matrix, so one pass does both.

use faer::{Mat, MatRef};
use rayon::prelude::*;

use super::reflections::{Reflections, triangular_factor};
use super::{BAND, reflect};
use crate::matrix::{add_product, multiply};
use crate::progress::{Interrupted, Progress};
use crate::simd::{add_scaled, dot, vectorised};
use crate::strips::{Row, Strips, view, view_mut};

/// Strips that one task takes. They share one sum, whose order so does not depend on threads.
const GROUP: usize = 8;
/// Rows that are worked on while they are in the cache.
const CHUNK: usize = 192;

/// The rows of V and W, side by side, for the last rows of the matrix.
struct Change(Vec<[Row; 2]>);

impl Change {
    /// Two factors whose product is to be taken from the strip that is `height` rows high.
    fn factors(&self, height: usize) -> (MatRef<'_, f64>, Vec<Row>) {
        let own = &self.0[self.0.len() - height..];
        let left = MatRef::from_row_major_slice(bytemuck::cast_slice(own), height, 2 * BAND);
        let right = |k| Row(std::array::from_fn(|j| left[(j, (k + BAND) % (2 * BAND))]));
        (left, (0..2 * BAND).map(right).collect())
    }
}

/// The band, and the reflections that led to it.
pub(super) fn to_band(
    mut strips: Strips,
    progress: &dyn Progress,
) -> Result<(Vec<[f64; BAND + 1]>, Vec<Reflections>), Interrupted> {
    progress.begin("Reducing to a band", strips.iter().map(|strip| strip.len().pow(2)).sum());
    let order = strips.len() * BAND;
    let (mut band, mut all) = (Vec::with_capacity(order), Vec::new());
    let mut change = Change(vec![Default::default(); order]);
    let mut sums = vec![Vec::new(); strips.len().div_ceil(GROUP)];
    for index in 0..strips.len() {
        let mut strip = std::mem::take(&mut strips[index]);
        let (left, right) = change.factors(strip.len());
        add_product(view_mut(&mut strip), -1.0, left, view(&right));
        if strip.len() > BAND {
            let (v, taus) = triangularise(&mut strip[BAND..]);
            let (parts, (t, kept)) = rayon::join(
                || change_and_multiply(&mut strips[index + 1..], &change, &v, &mut sums),
                || (triangular_factor(view(&v), &taus), Reflections::new(view(&v), taus)),
            );
            change = change_of(&v, t.as_ref(), parts);
            all.push(kept);
        }
        let column =
            |j: usize| std::array::from_fn(|i| strip.get(j + i).map_or(0.0, |row| row.0[j]));
        band.extend((0..BAND).map(column));
        progress.advance(strip.len().pow(2))?;
    }
    Ok((band, all))
}

/// QR of these rows. Leaves R in the first of them, and returns the reflections.
fn triangularise(rows: &mut [Row]) -> (Vec<Row>, [f64; BAND]) {
    let (mut a, mut v) = (view(rows).to_owned(), Mat::<f64>::zeros(rows.len(), BAND));
    let mut taus = [0.0; BAND];
    vectorised!(for j in 0..BAND {
        let column = a.col_as_slice_mut(j);
        for (i, tau) in taus.iter().enumerate().take(j) {
            let earlier = &v.col_as_slice(i)[i..];
            let factor = -tau * dot(earlier, &column[i..]);
            add_scaled(&mut column[i..], factor, earlier);
        }
        taus[j] = reflect(&mut column[j..], &mut v.col_as_slice_mut(j)[j..]);
    });
    view_mut(&mut rows[..BAND]).copy_from(a.subrows(0, BAND));
    ((0..rows.len()).map(|i| Row(std::array::from_fn(|j| v[(i, j)]))).collect(), taus)
}

/// Applies `change` to the matrix of these strips. Returns each group's share of its product with
/// `v`, from the group's first row down.
fn change_and_multiply<'a>(
    strips: &mut [Vec<Row>],
    change: &Change,
    v: &[Row],
    sums: &'a mut [Vec<Row>],
) -> &'a [Vec<Row>] {
    let sums = &mut sums[..strips.len().div_ceil(GROUP)];
    // A queue hands out the long strips first, which evens out the threads.
    strips.chunks_mut(GROUP).zip(&mut *sums).par_bridge().for_each(|(group, sum)| {
        sum.clear();
        sum.resize(group[0].len(), Row::default());
        for (member, strip) in group.iter_mut().enumerate() {
            let height = strip.len();
            let (v, sum) = (&v[v.len() - height..], &mut sum[member * BAND..]);
            let (diagonal, below) = strip.split_at_mut(BAND);
            let (left, right) = change.factors(height);
            add_product(view_mut(diagonal), -1.0, left.subrows(0, BAND), view(&right));
            add_product(view_mut(&mut sum[..BAND]), 1.0, view(diagonal), view(&v[..BAND]));
            for (rows, top) in below.chunks_mut(CHUNK).zip((BAND..).step_by(CHUNK)) {
                let span = top..top + rows.len();
                add_product(view_mut(rows), -1.0, left.subrows(top, span.len()), view(&right));
                add_product(view_mut(&mut sum[span.clone()]), 1.0, view(rows), view(&v[..BAND]));
                add_product(
                    view_mut(&mut sum[..BAND]),
                    1.0,
                    view(rows).transpose(),
                    view(&v[span]),
                );
            }
        }
    });
    sums
}

/// What reflecting both sides does to a matrix, given the shares of its product with `v`.
fn change_of(v: &[Row], t: MatRef<'_, f64>, shares: &[Vec<Row>]) -> Change {
    const ROWS: usize = GROUP * BAND;
    let mut w = vec![Row::default(); v.len()];
    let inners =
        w.par_chunks_mut(ROWS).zip(v.par_chunks(ROWS)).enumerate().map(|(group, (w, v))| {
            let mut product = vec![Row::default(); w.len()];
            for (above, share) in shares[..=group].iter().rev().enumerate() {
                let share = bytemuck::cast_slice(&share[above * ROWS..]);
                vectorised!(add_scaled::<f64>(bytemuck::cast_slice_mut(&mut product), 1.0, share));
            }
            let mut inner = Mat::zeros(BAND, BAND);
            multiply(view_mut(w), view(&product), t);
            multiply(inner.as_mut(), view(v).transpose(), view(w));
            inner
        });
    let inner = inners
        .collect::<Vec<_>>()
        .into_iter()
        .fold(Mat::zeros(BAND, BAND), |sum, inner| sum + inner);
    let mut correction = Mat::zeros(BAND, BAND);
    multiply(correction.as_mut(), t.transpose(), inner.as_ref());
    w.par_chunks_mut(ROWS)
        .zip(v.par_chunks(ROWS))
        .for_each(|(w, v)| add_product(view_mut(w), -0.5, view(v), correction.as_ref()));
    Change(v.par_iter().zip(w).map(|(&v, w)| [v, w]).collect())
}
