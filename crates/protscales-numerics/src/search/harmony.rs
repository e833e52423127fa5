//! Harmony search (Geem et al. 2001), with the settings of Taghipour et al. (2017).

use rand::RngExt;

use super::{Improvement, Objective, Trace, evaluate};
use crate::progress::{Interrupted, Progress};
use crate::random::stream;

/// The points that are remembered, and evaluated before the first iteration.
pub const MEMORY: usize = 100;
const MEMORY_RATE: f64 = 0.8;
const PITCH_RATE: f64 = 0.3;
const BANDWIDTH: f64 = 0.5;

/// The new point of one iteration.
pub fn improvise(memory: &[(Vec<f64>, f64)], seed: u64, iteration: usize) -> Vec<f64> {
    let mut draws = stream(seed, MEMORY + iteration);
    let note = |axis: usize| {
        if !draws.random_bool(MEMORY_RATE) {
            return draws.random();
        }
        let remembered = memory[draws.random_range(0..memory.len())].0[axis];
        let shift = if draws.random_bool(PITCH_RATE) {
            draws.random_range(-BANDWIDTH..BANDWIDTH)
        } else {
            0.0
        };
        (remembered + shift).clamp(0.0, 1.0)
    };
    (0..memory[0].0.len()).map(note).collect()
}

/// The improvements, in order; the last is the best.
pub fn search(
    axes: usize,
    iterations: usize,
    seed: u64,
    objective: &Objective,
    progress: &dyn Progress,
) -> Result<Vec<Improvement>, Interrupted> {
    let random = |number| stream(seed, number).random_iter().take(axes).collect();
    let (mut memory, mut trace) =
        (evaluate((0..MEMORY).map(random).collect(), objective)?, Trace::default());
    memory.iter().for_each(|(point, value)| trace.add(point, *value));
    // Iterations are evaluated ahead of their turn. A change of memory seldom changes the next
    // points, and those that it does change are evaluated again.
    let ahead = 4 * rayon::current_num_threads();
    for start in (0..iterations).step_by(ahead) {
        let turns = start..iterations.min(start + ahead);
        let guesses = evaluate(
            turns.clone().map(|turn| improvise(&memory, seed, turn)).collect(),
            objective,
        )?;
        for (turn, (guess, value)) in turns.zip(guesses) {
            let point = improvise(&memory, seed, turn);
            let value = if point == guess { value } else { objective(&point)? };
            trace.add(&point, value);
            if let Some(worst) =
                memory.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1)).filter(|worst| value > worst.1)
            {
                *worst = (point, value);
            }
            progress.advance(1)?;
        }
    }
    Ok(trace.improvements)
}
