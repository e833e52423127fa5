//! Each fast kernel beside a naive twin.

mod clusters;
mod forest;
mod information;
mod learning;
mod linkage;
mod parsimony;
mod search;
mod stats;
mod svd;
mod window;

use proptest::test_runner::{Config, RngSeed};
use protscales_numerics::Matrix;
use protscales_numerics::random::stream;
use rand::RngExt;

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Rows that share a few signals, so that some pairs correlate for long.
fn related_rows(rows: usize, columns: usize, seed: u64) -> Matrix {
    Matrix::from_rows(rows, columns, |i, row| {
        let (mut shared, mut own) = (stream(seed, i % 3), stream(seed, 3 + i));
        let fading = own.random_range(0.0..4.0) / columns as f32;
        for (k, x) in row.iter_mut().enumerate() {
            *x = shared.random_range(-1.0..1.0)
                + (0.3 + fading * k as f32) * own.random_range(-1.0..1.0);
        }
    })
}

fn pearson(x: &[f32], y: &[f32]) -> f64 {
    let centred = |values: &[f32]| -> Vec<f64> {
        let mean = values.iter().map(|&x| f64::from(x)).sum::<f64>() / values.len() as f64;
        values.iter().map(|&x| f64::from(x) - mean).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (x, y) = (centred(x), centred(y));
    dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
