//! How well each protein of a genome matches one reference proteome.

use crate::Result;
use crate::data::array::Array;
use crate::io::store::Store;

const KIND: &str = "hits";
const VERSION: u64 = 2;
/// A hit counts by its share of the best score that any protein of the genome has for the same
/// reference protein, to this power. So paralogs get profiles of their own, while a close second
/// still counts.
const SHARPNESS: i32 = 4;

/// One alignment.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hit {
    pub query: u32,
    pub subject: u32,
    pub bits: f32,
}

/// The best hit of each query in one proteome.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct BestHits {
    /// In bits, less where a paralog matches better; zero without a hit.
    pub scores: Vec<f32>,
    /// Whether a protein of the proteome is closer to it than to any other query, as orthologs are.
    pub has_ortholog: Vec<bool>,
}

impl BestHits {
    /// `hits` are those in one proteome, sorted by their subjects.
    pub fn new(queries: usize, hits: &[Hit]) -> Self {
        let mut best = Self { scores: vec![0.0; queries], has_ortholog: vec![false; queries] };
        for rivals in hits.chunk_by(|a, b| a.subject == b.subject) {
            let highest = rivals.iter().map(|hit| hit.bits).fold(f32::MIN_POSITIVE, f32::max);
            for &Hit { query, bits, .. } in rivals {
                let score = &mut best.scores[query as usize];
                *score = score.max(bits * (bits / highest).powi(SHARPNESS));
                best.has_ortholog[query as usize] |= bits == highest;
            }
        }
        best
    }

    pub fn from_store(store: &Store, queries: usize) -> Result<Self> {
        store.content::<()>(KIND, VERSION)?;
        let flags: Array<u8> = store.array("has_ortholog", &[Some(queries)])?;
        Ok(Self {
            scores: store.array("scores", &[Some(queries)])?.to_vec(),
            has_ortholog: flags.iter().map(|&flag| flag > 0).collect(),
        })
    }

    pub fn to_store(&self) -> Store {
        let flags = self.has_ortholog.iter().map(|&flag| u8::from(flag)).collect();
        Store::new(KIND, VERSION, ())
            .with("scores", &Array::flat(self.scores.clone()))
            .with("has_ortholog", &Array::flat(flags))
    }
}

#[cfg(test)]
#[test]
fn a_reference_protein_counts_most_for_its_closest_query() {
    let hits = [(0, 7, 200.0), (1, 7, 100.0), (0, 8, 50.0), (2, 9, 40.0)];
    let best = BestHits::new(4, &hits.map(|(query, subject, bits)| Hit { query, subject, bits }));
    assert_eq!(best.scores, [200.0, 6.25, 40.0, 0.0]);
    assert_eq!(best.has_ortholog, [true, false, true, false]);
}
