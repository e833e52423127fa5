//! MinHash sketches of proteomes, which tell near copies apart without a search (Ondov et al. 2016).

use serde::{Deserialize, Serialize};

/// The words are of this many amino acids, which fill one number.
const WORD: usize = 8;
const BINS: usize = 512;
const EMPTY: u32 = u32::MAX;

/// In each of some bins, the least hash of a proteome's words (one permutation, Li et al. 2012).
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Sketch(Vec<u32>);

/// The finaliser of SplitMix64 (Steele et al. 2014). Cached sketches depend on it.
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

impl Sketch {
    pub fn new<'a>(sequences: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut least = vec![EMPTY; BINS];
        for word in sequences.flat_map(|sequence| sequence.array_windows::<WORD>()) {
            let hash = mix(u64::from_le_bytes(*word));
            let bin = &mut least[hash as usize % BINS];
            *bin = (*bin).min((hash >> 32) as u32);
        }
        Self(least)
    }

    /// An estimate of the Jaccard index of two proteomes' words.
    pub fn similarity(&self, other: &Self) -> f64 {
        let pairs = || self.0.iter().zip(&other.0);
        let shared: u32 = pairs().map(|(&a, &b)| u32::from(a == b && a != EMPTY)).sum();
        let filled: u32 = pairs().map(|(&a, &b)| u32::from(a.min(b) != EMPTY)).sum();
        f64::from(shared) / f64::from(filled.max(1))
    }
}

#[cfg(test)]
#[test]
fn sketches_estimate_the_jaccard_index() {
    use rand::RngExt;
    let mut random = protscales_numerics::random::stream(1, 0);
    let first: Vec<u8> = (0..50_000).map(|_| random.random_range(b'A'..=b'T')).collect();
    for identity in [0.6, 0.9, 0.97, 1.0] {
        let second: Vec<u8> = first
            .iter()
            .map(|&own| if random.random_bool(identity) { own } else { b'Z' })
            .collect();
        let [a, b] = [&first, &second].map(|own| own.windows(WORD).collect::<crate::Set<_>>());
        let exact = a.intersection(&b).count() as f64 / a.union(&b).count() as f64;
        let [a, b] = [&first, &second].map(|own| Sketch::new([&own[..]].into_iter()));
        assert!((a.similarity(&b) - exact).abs() < 0.06, "{identity}");
    }
}
