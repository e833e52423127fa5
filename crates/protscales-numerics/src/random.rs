//! Seeded random streams.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng};

/// The generator behind every draw.
pub type Stream = rand_chacha::ChaCha8Rng;

/// The stream of one task. Each task has its own, so results do not depend on threads.
pub fn stream(seed: u64, task: usize) -> Stream {
    let mut stream = Stream::seed_from_u64(seed);
    stream.set_stream(task as u64);
    stream
}

/// Every pair `a < b` of `items` items once, in random order. Memory grows with the pairs taken.
pub fn random_pairs(items: usize, random: &mut Stream) -> impl Iterator<Item = (usize, usize)> {
    // Fisher and Yates's shuffle, storing only the places whose number has moved.
    let mut moved = HashMap::new();
    (0..items * items.saturating_sub(1) / 2).rev().map(move |last| {
        let (place, replacement) =
            (random.random_range(0..=last), moved.remove(&last).unwrap_or(last));
        let number = if place == last {
            replacement
        } else {
            moved.insert(place, replacement).unwrap_or(place)
        };
        let b = (8 * number + 1).isqrt().div_ceil(2);
        (number - b * (b - 1) / 2, b)
    })
}
