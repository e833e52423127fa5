//! Searches for the maximum of a costly, rugged function on the unit cube.
//!
//! Both run evaluations on all threads, and their results do not depend on how many there are.

pub mod evolution;
pub mod harmony;

use rayon::prelude::*;

use crate::progress::Interrupted;

/// The function to maximise.
pub type Objective<'a> = dyn Fn(&[f64]) -> Result<f64, Interrupted> + Sync + 'a;

/// A point that was better than all before it.
#[derive(Debug, Clone, PartialEq)]
pub struct Improvement {
    /// The evaluations so far, its own among them.
    pub evaluations: usize,
    /// The point.
    pub point: Vec<f64>,
    /// Its value.
    pub value: f64,
}

#[derive(Default)]
struct Trace {
    evaluations: usize,
    improvements: Vec<Improvement>,
}

impl Trace {
    fn add(&mut self, point: &[f64], value: f64) {
        self.evaluations += 1;
        if self.improvements.last().is_none_or(|best| value > best.value) {
            self.improvements.push(Improvement {
                evaluations: self.evaluations,
                point: point.into(),
                value,
            });
        }
    }
}

fn evaluate(
    points: Vec<Vec<f64>>,
    objective: &Objective,
) -> Result<Vec<(Vec<f64>, f64)>, Interrupted> {
    points
        .into_par_iter()
        .with_max_len(1)
        .map(|point| objective(&point).map(|value| (point, value)))
        .collect()
}
