//! The points that a search has evaluated, so that an interrupted search resumes.
//!
//! A search is fixed by its seed and the values that it sees. Run again over the stored values,
//! it reaches the place where it stopped at once, and ends where an unbroken run would.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use crate::text::thousands;
use crate::{Interrupted, Result, Run};

/// A point of a search and its value, as the bits of their numbers.
pub type Evaluation = (Vec<u64>, u64);

/// Keeps a search's evaluations beyond the end of the process.
pub trait Checkpoint: Sync {
    /// Starts keeping the search that `key` names, and returns what was kept of it before.
    fn resume(&self, key: &str) -> Result<Vec<Evaluation>>;
    /// Keeps one more evaluation. Losing one costs only its time.
    fn keep(&self, evaluation: &Evaluation);
}

/// The values of the points that a search has met.
pub(super) struct Evaluations<'a> {
    values: Mutex<HashMap<Vec<u64>, u64>>,
    checkpoint: Option<&'a dyn Checkpoint>,
}

impl<'a> Evaluations<'a> {
    /// `key` must change with anything that changes a point's value.
    pub fn resume(checkpoint: Option<&'a dyn Checkpoint>, key: &str, run: &Run) -> Result<Self> {
        let earlier = checkpoint.map(|own| own.resume(key)).transpose()?.unwrap_or_default();
        if !earlier.is_empty() {
            run.note(format!("resumed the search after {} evaluations", thousands(earlier.len())));
        }
        Ok(Self { values: Mutex::new(earlier.into_iter().collect()), checkpoint })
    }

    pub fn value(
        &self,
        point: &[f64],
        evaluate: impl FnOnce() -> std::result::Result<f64, Interrupted>,
    ) -> std::result::Result<f64, Interrupted> {
        let bits: Vec<u64> = point.iter().map(|x| x.to_bits()).collect();
        let values = || self.values.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = values().get(&bits) {
            return Ok(f64::from_bits(known));
        }
        let value = evaluate()?;
        let evaluation = (bits, value.to_bits());
        self.checkpoint.iter().for_each(|checkpoint| checkpoint.keep(&evaluation));
        values().extend([evaluation]);
        Ok(value)
    }
}
