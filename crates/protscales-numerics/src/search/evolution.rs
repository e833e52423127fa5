//! An evolution strategy with a diagonal covariance: each generation is drawn around the best of the one before, and its
//! spread along each axis follows theirs.

use rand::RngExt;
use statrs::distribution::{ContinuousCDF, Normal};

use super::{Improvement, Objective, Trace, evaluate};
use crate::progress::{Interrupted, Progress};
use crate::random::stream;

const GENERATION: usize = 24;
const PARENTS: usize = 6;
const FIRST_SPREAD: f64 = 0.2;
/// The part of the spread that each generation renews.
const ADAPTATION: f64 = 0.3;

/// The improvements, in order; the last is the best.
pub fn search(
    start: &[f64],
    evaluations: usize,
    seed: u64,
    objective: &Objective,
    progress: &dyn Progress,
) -> Result<Vec<Improvement>, Interrupted> {
    let (mut centre, mut variances, mut trace) =
        (start.to_vec(), vec![FIRST_SPREAD.powi(2); start.len()], Trace::default());
    let ranks: [f64; PARENTS] =
        std::array::from_fn(|rank| (PARENTS as f64 + 0.5).ln() - (rank as f64 + 1.0).ln());
    let shares = ranks.map(|rank| rank / ranks.iter().sum::<f64>());
    for first in (0..evaluations).step_by(GENERATION) {
        // The first child is the centre itself.
        let child = |number: usize| {
            let (mut draws, reach) = (stream(seed, number), f64::from(number > first));
            let mut step =
                || reach * Normal::standard().inverse_cdf(draws.random_range(1e-9..1.0 - 1e-9));
            centre
                .iter()
                .zip(&variances)
                .map(|(x, variance)| (x + variance.sqrt() * step()).clamp(0.0, 1.0))
                .collect()
        };
        let mut children =
            evaluate((first..evaluations.min(first + GENERATION)).map(child).collect(), objective)?;
        children.iter().for_each(|(point, value)| trace.add(point, *value));
        progress.advance(children.len())?;
        children.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (axis, (centre, variance)) in centre.iter_mut().zip(&mut variances).enumerate() {
            let steps = || {
                children.iter().zip(shares).map(|(child, share)| (child.0[axis] - *centre, share))
            };
            *variance += ADAPTATION
                * (steps().map(|(step, share)| share * step * step).sum::<f64>() - *variance);
            *centre += steps().map(|(step, share)| share * step).sum::<f64>();
        }
    }
    Ok(trace.improvements)
}
