//! Mutual information between a label of pairs and their correlation in each narrow window.
//!
//! Pairs are dealt into small random groups, and a bootstrap draws groups. A draw's histograms in
//! all windows are then one row of a matrix product, so its cost does not depend on the pairs.

use rand::RngExt;
use rayon::prelude::*;

use crate::matrix::{Matrix, multiply};
use crate::progress::{Interrupted, Progress};
use crate::random::Stream;
use crate::simd::vectorised;
use crate::stats::{mean, quantiles};

/// The components in each window.
pub const WIDTH: usize = 5;
/// Correlations are counted in this many bins, each 0.25 wide.
pub const BINS: usize = 8;
/// Windows that are worked on together.
const STRIP: usize = 32;
const MOST_GROUPS: usize = 128;

/// For each place in a window, that standardised value in each window of a strip.
type Standardised = [[f32; STRIP]; WIDTH];

/// Pairs of one label, in groups of equal size, and how often each bootstrap draws each group.
struct Pool {
    pairs: Vec<(u32, u32)>,
    draws: Matrix,
}

/// Pairs inside and outside a benchmark, and the bootstraps over them.
pub struct Contrast {
    pools: [Pool; 2],
    group_size: usize,
    /// `n log2 n` for every count that a bootstrap can give.
    entropy_terms: Vec<f32>,
}

/// The mean and the 95% interval, in bits, of the bootstraps of one window.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The 2.5% quantile.
    pub low: f64,
    /// The 97.5% quantile.
    pub high: f64,
}

impl Contrast {
    /// Each bootstrap draws as many pairs from either list as `inside` has. Both lists must be in
    /// random order, and `outside` must be no shorter than `inside`, which must not be empty.
    pub fn new(
        inside: Vec<(u32, u32)>,
        outside: Vec<(u32, u32)>,
        bootstraps: usize,
        random: &mut Stream,
    ) -> Self {
        let group_size = inside.len().div_ceil(MOST_GROUPS);
        let drawn = inside.len() / group_size;
        let pools = [inside, outside].map(|mut pairs| {
            let groups = pairs.len() / group_size;
            pairs.truncate(groups * group_size);
            let mut draws = Matrix::zeros(bootstraps, groups);
            for bootstrap in 0..bootstraps {
                (0..drawn)
                    .for_each(|_| draws.row_mut(bootstrap)[random.random_range(0..groups)] += 1.0);
            }
            Pool { pairs, draws }
        });
        // Relative to a bootstrap's size, so that sums of them keep their precision.
        let size = (drawn * group_size) as f64;
        let term = |count: usize| {
            if count == 0 {
                0.0
            } else {
                (count as f64 / size * (count as f64 / size).log2()) as f32
            }
        };
        Self { pools, group_size, entropy_terms: (0..=2 * drawn * group_size).map(term).collect() }
    }

    /// The pairs of either label in one bootstrap.
    pub fn pairs_drawn(&self) -> usize {
        self.entropy_terms.len() / 2
    }

    /// The pairs of one bootstrap, inside and outside, with repeats.
    pub fn bootstrap(&self, number: usize) -> [Vec<(u32, u32)>; 2] {
        self.pools.each_ref().map(|pool| {
            let groups = pool.pairs.chunks(self.group_size).zip(pool.draws.row(number));
            groups.flat_map(|(group, &times)| group.repeat(times as usize)).collect()
        })
    }

    fn estimate(&self, rows: &[Standardised]) -> [Estimate; STRIP] {
        let [inside, outside] = self.pools.each_ref().map(|pool| {
            let mut groups = Matrix::zeros(pool.draws.columns(), BINS * STRIP);
            for (group, pairs) in pool.pairs.chunks(self.group_size).enumerate() {
                vectorised!(count_bins(rows, pairs, groups.row_mut(group)));
            }
            let mut drawn = Matrix::zeros(pool.draws.rows(), BINS * STRIP);
            multiply(drawn.view_mut(), pool.draws.view(), groups.view());
            drawn
        });
        let mut bits = vec![[1.0_f32; STRIP]; inside.rows()];
        let term = |count: f32| self.entropy_terms[count as u32 as usize];
        for (bootstrap, bits) in bits.iter_mut().enumerate() {
            for (cell, (&a, &b)) in
                inside.row(bootstrap).iter().zip(outside.row(bootstrap)).enumerate()
            {
                bits[cell % STRIP] += 0.5 * (term(a) + term(b) - term(a + b));
            }
        }
        std::array::from_fn(|window| {
            let values: Vec<f64> =
                bits.iter().map(|bits| f64::from(bits[window].max(0.0))).collect();
            let mean = mean(values.iter().copied());
            let [low, high] = quantiles(values, [0.025, 0.975]);
            Estimate { mean, low, high }
        })
    }
}

/// For each contrast, the estimate in every window of `vectors`; window `k` starts at column `k`.
/// Advances `progress` by the number of windows.
pub fn curves(
    vectors: &Matrix,
    contrasts: &[Contrast],
    progress: &dyn Progress,
) -> Result<Vec<Vec<Estimate>>, Interrupted> {
    let windows = (vectors.columns() + 1).saturating_sub(WIDTH);
    let strips = (0..windows).into_par_iter().step_by(STRIP).map(|start| {
        let rows: Vec<Standardised> = (0..vectors.rows())
            .map(|row| vectorised!(standardise(&vectors.row(row)[start..])))
            .collect();
        let estimates: Vec<_> = contrasts.iter().map(|contrast| contrast.estimate(&rows)).collect();
        progress.advance(STRIP.min(windows - start)).map(|()| estimates)
    });
    let strips: Vec<_> = strips.collect::<Result<_, _>>()?;
    Ok((0..contrasts.len())
        .map(|contrast| strips.iter().flat_map(|strip| strip[contrast]).take(windows).collect())
        .collect())
}

#[inline(always)]
fn standardise(row: &[f32]) -> Standardised {
    let mut values = [0.0; STRIP + WIDTH - 1];
    values.iter_mut().zip(row).for_each(|(value, x)| *value = *x);
    let mut result = [[0.0; STRIP]; WIDTH];
    for window in 0..STRIP {
        let mean = (0..WIDTH).map(|k| values[window + k]).sum::<f32>() / WIDTH as f32;
        let squares = (0..WIDTH).map(|k| (values[window + k] - mean).powi(2)).sum::<f32>();
        let scale = squares.max(f32::MIN_POSITIVE).sqrt().recip();
        (0..WIDTH).for_each(|k| result[k][window] = (values[window + k] - mean) * scale);
    }
    result
}

/// Writes, bin by bin, how many pairs fall in it in each window.
#[inline(always)]
fn count_bins(rows: &[Standardised], pairs: &[(u32, u32)], counts: &mut [f32]) {
    let mut reaching = [[0_u32; STRIP]; BINS + 1];
    reaching[0] = [pairs.len() as u32; STRIP];
    for &(a, b) in pairs {
        let (a, b) = (&rows[a as usize], &rows[b as usize]);
        let mut r = [0.0; STRIP];
        for k in 0..WIDTH {
            (0..STRIP).for_each(|window| r[window] += a[k][window] * b[k][window]);
        }
        for (bin, reaching) in reaching[..BINS].iter_mut().enumerate().skip(1) {
            let edge = bin as f32 * 2.0 / BINS as f32 - 1.0;
            (0..STRIP).for_each(|window| reaching[window] += u32::from(r[window] >= edge));
        }
    }
    for (cell, count) in counts.iter_mut().enumerate() {
        *count = (reaching[cell / STRIP][cell % STRIP] - reaching[cell / STRIP + 1][cell % STRIP])
            as f32;
    }
}
