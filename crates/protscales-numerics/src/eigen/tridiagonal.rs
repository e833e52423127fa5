//! The largest eigenvalues of a symmetric tridiagonal, by bisection.

use rayon::prelude::*;

use crate::simd::vectorised;

/// Eigenvalues that are sought side by side, which hides the time that a division takes.
const LANES: usize = 32;

/// Each row's entry on the diagonal, and the square of the one to its left.
pub(super) struct Tridiagonal(pub Vec<(f64, f64)>);

impl Tridiagonal {
    /// The `count` largest eigenvalues, descending. Any that is not positive is given as zero.
    pub(super) fn eigenvalues(&self, count: usize) -> Vec<f64> {
        let reach = self.0.iter().map(|&(diagonal, left)| diagonal.abs().max(left.sqrt()));
        let bound = 3.0 * reach.fold(0.0, f64::max);
        let mut values = vec![0.0; count];
        values.par_chunks_mut(LANES).enumerate().for_each(|(batch, target)| {
            let (mut lows, mut step) = ([0.0; LANES], bound);
            for _ in 0..f64::MANTISSA_DIGITS {
                step /= 2.0;
                let above = vectorised!(self.count_above(lows.map(|low| low + step)));
                for (lane, low) in lows.iter_mut().enumerate() {
                    *low += if above[lane] > (batch * LANES + lane) as u64 { step } else { 0.0 };
                }
            }
            target.copy_from_slice(&lows[..target.len()]);
        });
        values
    }

    /// As many eigenvalues lie above a shift as the shifted matrix has positive pivots.
    #[inline(always)]
    fn count_above(&self, shifts: [f64; LANES]) -> [u64; LANES] {
        let (mut pivots, mut counts) = ([1.0; LANES], [0; LANES]);
        for &(diagonal, left) in &self.0 {
            // A zero pivot then gives infinity, which counts rightly, and never zero over zero.
            let left = left.max(1e-250);
            for lane in 0..LANES {
                pivots[lane] = diagonal - shifts[lane] - left / pivots[lane];
                counts[lane] += u64::from(pivots[lane] >= 0.0);
            }
        }
        counts
    }
}
