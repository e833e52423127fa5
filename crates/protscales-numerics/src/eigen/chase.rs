//! From a band to a tridiagonal, by chasing bulges down the band.
//!
//! Sweep `s` clears column `s`. Its step `t` is a reflection of the `BAND` rows that start at
//! `s + 1 + t * BAND`. The band is padded with zeros, so that every step has the same shape.

use super::tridiagonal::Tridiagonal;
use super::{BAND, Band, reflect};
use crate::progress::{Interrupted, Progress};
use crate::simd::{add_scaled, dot, vectorised};

/// Entry (i, j) is stored at `i + j * STRIDE`, which leaves room for `2 * BAND` rows below the
/// diagonal and `BAND` above it.
const STRIDE: usize = 3 * BAND;
/// Sweeps that move together, while their rows are in the cache.
const GROUP: usize = 8;

type Column = [f64; BAND];

/// A band with room for bulges.
struct Chase {
    values: Vec<f64>,
}

pub(super) fn to_tridiagonal(
    band: &Band,
    progress: &dyn Progress,
) -> Result<Tridiagonal, Interrupted> {
    let n = band.len();
    let mut chase = Chase { values: vec![0.0; (n + 2 * BAND) * (STRIDE + 1)] };
    for (j, column) in band.iter().enumerate() {
        for (i, &value) in (j..).zip(column) {
            (chase.values[i + j * STRIDE], chase.values[j + i * STRIDE]) = (value, value);
        }
    }
    progress.begin("Reducing to a tridiagonal", n);
    for first in (0..n).step_by(GROUP) {
        // A sweep may run two steps behind the one before it, so a group moves as one front.
        for front in 0..(n - first).div_ceil(BAND) + 2 * GROUP {
            for member in 0..GROUP.min(front / 2 + 1) {
                let (sweep, step) = (first + member, front - 2 * member);
                if sweep + 1 + step * BAND < n {
                    vectorised!(chase.step(sweep, step));
                }
            }
        }
        progress.advance(GROUP.min(n - first))?;
    }
    let entry = |i: usize, j: usize| chase.values[i + j * STRIDE];
    Ok(Tridiagonal(
        (0..n).map(|i| (entry(i, i), if i > 0 { entry(i, i - 1).powi(2) } else { 0.0 })).collect(),
    ))
}

impl Chase {
    #[inline(always)]
    fn column(&mut self, top: usize, j: usize) -> &mut Column {
        self.values[top + j * STRIDE..].first_chunk_mut().expect("the band is padded")
    }

    /// Clears one column of the block left of the diagonal, which makes a bulge further down.
    #[inline(always)]
    fn step(&mut self, sweep: usize, step: usize) {
        let top = sweep + 1 + step * BAND;
        let cleared = if step == 0 { sweep } else { top - BAND };
        let mut v = [0.0; BAND];
        let tau = reflect(self.column(top, cleared), &mut v);
        let mut overlaps = [0.0; BAND];
        for (overlap, j) in overlaps.iter_mut().zip(cleared + 1..top) {
            *overlap = tau * dot(self.column(top, j), &v);
        }
        self.subtract_outer(top, cleared + 1, &v, &overlaps[..top - cleared - 1]);

        // Above the diagonal, the sweep before has kept all of this block but its last column.
        let last = top + BAND - 1;
        for i in top..last {
            self.values[i + last * STRIDE] = self.values[last + i * STRIDE];
        }
        let (mut w, under) = (self.times(top, top, &v, tau), self.times(top + BAND, top, &v, tau));
        let correction = -0.5 * tau * dot(&w, &v);
        add_scaled(&mut w, correction, &v);
        for j in 0..BAND {
            let mut column = *self.column(top, top + j);
            add_scaled(&mut column, -w[j], &v);
            add_scaled(&mut column, -v[j], &w);
            *self.column(top, top + j) = column;
        }
        self.subtract_outer(top + BAND, top, &under, &v);
    }

    /// The product of the block at row `top` and column `left` with `factor * v`.
    #[inline(always)]
    fn times(&mut self, top: usize, left: usize, v: &Column, factor: f64) -> Column {
        let mut product = [0.0; BAND];
        for (j, &entry) in (left..).zip(v) {
            let column = *self.column(top, j);
            add_scaled(&mut product, factor * entry, &column);
        }
        product
    }

    /// Takes `down across'` from the block at row `top` and column `left`.
    #[inline(always)]
    fn subtract_outer(&mut self, top: usize, left: usize, down: &Column, across: &[f64]) {
        for (j, &entry) in (left..).zip(across) {
            // Through a copy, the compiler uses vector instructions.
            let mut column = *self.column(top, j);
            add_scaled(&mut column, -entry, down);
            *self.column(top, j) = column;
        }
    }
}
