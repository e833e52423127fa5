//! Seeded random streams.

use rand::SeedableRng;

/// The generator behind every draw.
pub type Stream = rand_chacha::ChaCha8Rng;

/// The stream of one task. Each task has its own, so results do not depend on threads.
pub fn stream(seed: u64, task: usize) -> Stream {
    let mut stream = Stream::seed_from_u64(seed);
    stream.set_stream(task as u64);
    stream
}
