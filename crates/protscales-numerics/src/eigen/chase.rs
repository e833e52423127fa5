//! Second stage: from a band to a tridiagonal, by chasing bulges down the band.
//!
//! Sweep `s` clears column `s`. Its step `t` is a reflection of the `BAND` rows that start at
//! `s + 1 + t * BAND`. The band is padded with zeros, so that every step has the same shape.

use faer::Mat;
use rayon::prelude::*;

use super::tridiagonal::Tridiagonal;
use super::{BAND, reflect};
use crate::matrix::Matrix;
use crate::progress::{Interrupted, Progress};
use crate::simd::{add_scaled, dot, vectorised};

/// Entry (i, j) is stored at `i + j * STRIDE`, which leaves room for `2 * BAND` rows below the
/// diagonal and `BAND` above it.
const STRIDE: usize = 3 * BAND;
/// Sweeps whose steps are carried back together, while their rows are in the cache.
const GROUP: usize = 32;
/// Eigenvectors carried back together. Two rows of them fit in the registers of AVX2.
const STRIP: usize = 48;

type Column = [f64; BAND];

/// Zeros, then ones: each window of it masks the upper part of one column.
const BELOW: [[f64; BAND]; 2] = [[0.0; BAND], [1.0; BAND]];

pub(super) struct Band {
    order: usize,
    values: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Reflection {
    v: [f32; BAND],
    tau: f32,
}

/// The reflections of each group of sweeps, step by step.
pub(super) struct Sweeps {
    order: usize,
    groups: Vec<Vec<Reflection>>,
}

impl Band {
    pub(super) fn of(matrix: &Mat<f64>) -> Self {
        let order = matrix.nrows();
        let mut values = vec![0.0; (order + 2 * BAND) * (STRIDE + 1)];
        for j in 0..order {
            for i in j..order.min(j + BAND + 1) {
                values[i + j * STRIDE] = matrix[(i, j)];
            }
        }
        Self { order, values }
    }

    pub(super) fn reduce(
        mut self,
        progress: &dyn Progress,
    ) -> Result<(Tridiagonal, Sweeps), Interrupted> {
        let n = self.order;
        progress.begin("Reducing to a tridiagonal", n);
        let mut groups = Vec::new();
        for first in (0..n).step_by(GROUP) {
            let steps = (n - first - 1).div_ceil(BAND);
            let mut group = vec![Reflection { v: [0.0; BAND], tau: 0.0 }; steps * GROUP];
            // A sweep may run two steps behind the one before it, so a group moves as one front.
            for front in 0..steps + 2 * GROUP {
                for member in 0..GROUP.min(front / 2 + 1) {
                    let (sweep, step) = (first + member, front - 2 * member);
                    if sweep + 1 + step * BAND < n {
                        group[step * GROUP + member] = vectorised!(self.step(sweep, step));
                    }
                }
            }
            groups.push(group);
            progress.advance(GROUP.min(n - first))?;
        }
        let diagonal = |offset| (0..n).map(|j| self.values[offset + j * (STRIDE + 1)]).collect();
        let tridiagonal = Tridiagonal { diagonal: diagonal(0), below: diagonal(1) };
        Ok((tridiagonal, Sweeps { order: n, groups }))
    }

    #[inline(always)]
    fn column(&mut self, top: usize, j: usize) -> &mut Column {
        self.values[top + j * STRIDE..].first_chunk_mut().expect("the band is padded")
    }

    /// Clears one column of the block left of the diagonal, which makes a bulge further down.
    #[inline(always)]
    fn step(&mut self, sweep: usize, step: usize) -> Reflection {
        let top = sweep + 1 + step * BAND;
        let cleared = if step == 0 { sweep } else { top - BAND };
        let mut v = [0.0; BAND];
        let tau = reflect(self.column(top, cleared), &mut v);
        for j in cleared + 1..top {
            let column = self.column(top, j);
            let factor = -tau * dot(column, &v);
            add_scaled(column, factor, &v);
        }

        // Only the lower half of the diagonal block is valid, so mask it and add its mirror.
        let (mut w, mut mirrored, mut under) = ([0.0; BAND], [0.0; BAND], [0.0; BAND]);
        for j in 0..BAND {
            let column = self.column(top, top + j);
            let mut lower = *column;
            let mask = &BELOW.as_flattened()[BAND - 1 - j..][..BAND];
            lower.iter_mut().zip(mask).for_each(|(x, mask)| *x *= mask);
            mirrored[j] = dot(&lower, &v) + column[j] * v[j];
            add_scaled(&mut w, v[j], &lower);
            add_scaled(&mut under, v[j], self.column(top + BAND, top + j));
        }
        w = std::array::from_fn(|i| tau * (w[i] + mirrored[i]));
        let correction = -0.5 * tau * dot(&w, &v);
        add_scaled(&mut w, correction, &v);
        for j in 0..BAND {
            let mut column = *self.column(top, top + j);
            add_scaled(&mut column, -w[j], &v);
            add_scaled(&mut column, -v[j], &w);
            *self.column(top, top + j) = column;
            add_scaled(self.column(top + BAND, top + j), -tau * v[j], &under);
        }
        Reflection { v: v.map(|x| x as f32), tau: tau as f32 }
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct StripRow([f32; STRIP]);

impl Sweeps {
    /// Turns eigenvectors of the tridiagonal into columns that are eigenvectors of the band.
    pub(super) fn carry_back(
        self,
        vectors: Vec<Vec<f32>>,
        progress: &dyn Progress,
    ) -> Result<Matrix, Interrupted> {
        progress.begin("Finding components", vectors.len());
        let mut result = Matrix::zeros(self.order, vectors.len());
        let targets = result.view_mut().par_col_chunks_mut(STRIP).with_max_len(1);
        targets.zip(vectors.par_chunks(STRIP)).try_for_each(|(mut target, vectors)| {
            let mut strip = vec![StripRow([0.0; STRIP]); self.order + GROUP + BAND];
            for (i, row) in strip.iter_mut().enumerate().take(self.order) {
                row.0.iter_mut().zip(vectors).for_each(|(x, vector)| *x = vector[i]);
            }
            vectorised!(self.undo(&mut strip));
            for (i, row) in strip.iter().enumerate().take(self.order) {
                (0..vectors.len()).for_each(|k| target[(i, k)] = row.0[k]);
            }
            progress.advance(vectors.len())
        })?;
        Ok(result)
    }

    #[inline(always)]
    fn undo(&self, strip: &mut [StripRow]) {
        for (index, group) in self.groups.iter().enumerate().rev() {
            for (step, reflections) in group.chunks(GROUP).enumerate() {
                let rows = &mut strip[index * GROUP + 1 + step * BAND..][..GROUP + BAND];
                undo_step(reflections, rows);
            }
        }
    }
}

/// Applies reflections last to first, each one row above the last. The pass that applies one also
/// measures the next, so rows are read once per reflection.
#[inline(always)]
fn undo_step(reflections: &[Reflection], rows: &mut [StripRow]) {
    let mut overlap = [0.0; STRIP];
    for (&v, row) in reflections[GROUP - 1].v.iter().zip(&rows[GROUP - 1..]) {
        add_scaled(&mut overlap, v, &row.0);
    }
    for member in (0..GROUP).rev() {
        let above = member.saturating_sub(1);
        let (this, next) = (&reflections[member], &reflections[above]);
        let change = overlap.map(|x| -this.tau * x);
        overlap = rows[above].0.map(|x| next.v[0] * x);
        let rows = &mut rows[member..member + BAND];
        for (i, stored) in rows[..BAND - 1].iter_mut().enumerate() {
            // Through a copy, the compiler keeps all lanes in registers.
            let mut row = stored.0;
            for lane in 0..STRIP {
                row[lane] = this.v[i].mul_add(change[lane], row[lane]);
                overlap[lane] = next.v[i + 1].mul_add(row[lane], overlap[lane]);
            }
            stored.0 = row;
        }
        add_scaled(&mut rows[BAND - 1].0, this.v[BAND - 1], &change);
    }
}
