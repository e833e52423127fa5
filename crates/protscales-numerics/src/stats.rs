//! Statistical tests and summaries.

use statrs::distribution::{ContinuousCDF, Normal};
use statrs::function::factorial::ln_binomial;

/// The chance of `hits` or more marked items among `drawn`, when `marked` of `all` are marked.
///
/// ```
/// # use protscales_numerics::stats::hypergeometric_tail;
/// assert!((hypergeometric_tail(2, 2, 2, 4) - 1.0 / 6.0).abs() < 1e-12);
/// ```
pub fn hypergeometric_tail(hits: usize, drawn: usize, marked: usize, all: usize) -> f64 {
    // At or below the mean the first term can underflow, so sum the other tail.
    if hits * all <= drawn * marked {
        let misses = drawn - hits + 1;
        let impossible = hits == 0 || misses > all - marked;
        return if impossible {
            1.0
        } else {
            1.0 - hypergeometric_tail(misses, drawn, all - marked, all)
        };
    }
    let ways = |n: usize, k: usize| ln_binomial(n as u64, k as u64);
    let mut term = (ways(marked, hits) + ways(all - marked, drawn - hits) - ways(all, drawn)).exp();
    let mut tail = term;
    for k in hits..drawn.min(marked) {
        term *=
            ((marked - k) * (drawn - k)) as f64 / ((k + 1) * (all + k + 1 - marked - drawn)) as f64;
        tail += term;
    }
    tail.min(1.0)
}

/// Benjamini-Hochberg q-values of the smallest p-values, ascending, out of `tests` tests.
pub fn benjamini_hochberg(ascending: &[f64], tests: usize) -> Vec<f64> {
    let mut least = 1.0_f64;
    let mut adjusted = ascending.to_vec();
    for (i, p) in adjusted.iter_mut().enumerate().rev() {
        least = least.min(*p * tests as f64 / (i + 1) as f64);
        *p = least;
    }
    adjusted
}

/// The mean; NaN of nothing.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), x| (sum + x, n + 1.0));
    sum / count
}

/// The sample standard deviation; NaN of fewer than two values.
pub fn deviation(values: &[f64]) -> f64 {
    statrs::statistics::Statistics::std_dev(values)
}

/// Quantiles, interpolated between ranks; NaN of nothing.
pub fn quantiles<const N: usize>(mut values: Vec<f64>, shares: [f64; N]) -> [f64; N] {
    if values.is_empty() {
        return [f64::NAN; N];
    }
    shares.map(|share| {
        let rank = share * (values.len() - 1) as f64;
        let (_, &mut low, above) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
        let high = above.iter().copied().reduce(f64::min).unwrap_or(low);
        low + (high - low) * rank.fract()
    })
}

/// The two-sided p-value of Wilcoxon's rank-sum test, by the normal approximation with ties.
pub fn rank_sum(first: &[f64], second: &[f64]) -> f64 {
    let mut pooled: Vec<(f64, bool)> = first.iter().map(|&x| (x, true)).collect();
    pooled.extend(second.iter().map(|&x| (x, false)));
    pooled.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut before, mut sum, mut ties) = (0.0, 0.0, 0.0);
    for run in pooled.chunk_by(|a, b| a.0 == b.0) {
        let size = run.len() as f64;
        sum += (before + (size + 1.0) / 2.0) * run.iter().filter(|x| x.1).count() as f64;
        ties += size.powi(3) - size;
        before += size;
    }
    let (m, n, all) = (first.len() as f64, second.len() as f64, before);
    let variance = m * n / 12.0 * (all + 1.0 - ties / (all * (all - 1.0)));
    let distance = (sum - m * (all + 1.0) / 2.0).abs();
    if variance > 0.0 { 2.0 * Normal::standard().sf(distance / variance.sqrt()) } else { 1.0 }
}

/// The least-squares line through points.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    /// The rise per unit of x.
    pub slope: f64,
    /// The value at x = 0.
    pub intercept: f64,
    /// The share of variance explained.
    pub r_squared: f64,
}

impl Line {
    /// Fits `(x, y)` points.
    pub fn through(points: &[(f64, f64)]) -> Self {
        let (x, y) = (mean(points.iter().map(|p| p.0)), mean(points.iter().map(|p| p.1)));
        let moment = |f: fn(f64, f64) -> f64| mean(points.iter().map(|p| f(p.0 - x, p.1 - y)));
        let (xx, yy, xy) = (moment(|x, _| x * x), moment(|_, y| y * y), moment(|x, y| x * y));
        Self { slope: xy / xx, intercept: y - x * xy / xx, r_squared: xy * xy / (xx * yy) }
    }
}

/// The probability of a logit.
#[inline]
pub fn sigmoid(logit: f32) -> f32 {
    (1.0 + (-logit.max(-60.0)).exp()).recip()
}
