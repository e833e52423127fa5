//! Gathers the pairs of one file.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::data::names::accession;
use crate::data::network::Edge;
use crate::io::row::Row;
use crate::io::rows::{Fate, Rows};
use crate::{Result, Set, limits};

type Packed = (u64, u64);

#[derive(Default)]
pub(super) struct Collector {
    pub labels: Set<String>,
    pub edges: Vec<Edge>,
    pub is_scored: bool,
    /// Whether a repeated pair says nothing about its row.
    pub has_many_pairs_a_row: bool,
    /// Whether scores may be zero or negative.
    pub is_signed: bool,
    /// The least score to keep, in the units of the file.
    pub least: f64,
    /// The index of each short label, under its bytes as a number, which is much faster to find.
    short_labels: HashMap<Packed, u32>,
    /// The first protein of the row before, which sorted files repeat.
    previous: (Option<Packed>, u32),
}

impl Collector {
    pub fn new(is_signed: bool, least: f64) -> Self {
        Self { is_signed, least, ..Self::default() }
    }

    /// Reads all rows, on all threads.
    pub fn gather(
        &mut self,
        rows: Rows,
        read: impl Fn(&mut Self, &Row) -> Result<Fate> + Sync,
    ) -> Result<()> {
        let mut parts =
            rows.each_in_parallel(|| Self::new(self.is_signed, self.least), read)?.into_iter();
        *self = parts.next().unwrap_or_default();
        for part in parts {
            let new: Vec<u32> =
                part.labels.iter().map(|label| crate::intern(&mut self.labels, label)).collect();
            let renumbered =
                |edge: Edge| Edge { a: new[edge.a as usize], b: new[edge.b as usize], ..edge };
            self.edges.par_extend(part.edges.into_par_iter().map(renumbered));
            self.is_scored |= part.is_scored;
        }
        Ok(())
    }

    /// Adds a pair that has no score.
    pub fn pair(&mut self, a: &str, b: &str) -> Fate {
        self.push(a, b, 1.0)
    }

    /// Adds a pair whose weight is its score times `scale`.
    #[inline]
    pub fn scored(&mut self, row: &Row, [a, b]: [&str; 2], score: f64, scale: f64) -> Result<Fate> {
        let weight = (score * scale) as f32;
        if !weight.is_finite() || score < 0.0 && !self.is_signed {
            let problem = if score < 0.0 {
                "negative; give strengths, where more means stronger"
            } else {
                "too large; scale the scores down"
            };
            return Err(row.error(format!("weight {score:?} is {problem}")));
        }
        self.is_scored = true;
        Ok(match () {
            () if score < self.least => Fate::Dropped("below the least score"),
            () if !weight.is_normal() && !self.is_signed => Fate::Dropped("zero weight"),
            () => self.push(a, b, weight),
        })
    }

    #[inline]
    fn push(&mut self, a: &str, b: &str, weight: f32) -> Fate {
        if matches!(a, "" | "-") || matches!(b, "" | "-") {
            return Fate::Dropped("no partner");
        }
        let first = packed(a.as_bytes());
        if first == packed(b.as_bytes()) && a == b {
            return Fate::Dropped("self-pair");
        }
        // One past the limit is enough to refuse the file.
        if self.edges.len() <= limits::EDGES {
            if first.is_none() || first != self.previous.0 {
                self.previous = (first, self.index(a));
            }
            let edge = Edge { a: self.previous.1, b: self.index(b), weight };
            self.edges.push(edge);
        }
        Fate::Used
    }

    #[inline(always)]
    fn index(&mut self, label: &str) -> u32 {
        let known = packed(label.as_bytes()).and_then(|key| self.short_labels.get(&key).copied());
        known.unwrap_or_else(|| self.index_slowly(label))
    }

    fn index_slowly(&mut self, label: &str) -> u32 {
        let index = crate::intern(&mut self.labels, accession(label));
        self.short_labels.extend(packed(label.as_bytes()).map(|key| (key, index)));
        index
    }
}

/// The bytes and length of a label of 4 to 15 bytes, from two reads that may overlap.
#[inline(always)]
fn packed(label: &[u8]) -> Option<Packed> {
    let (start, end) = match label.len() {
        4..=8 => (
            u32::from_le_bytes(*label.first_chunk()?).into(),
            u32::from_le_bytes(*label.last_chunk()?).into(),
        ),
        9..=15 => (
            u64::from_le_bytes(*label.first_chunk()?),
            u64::from_le_bytes(*label.last_chunk()?) >> 8,
        ),
        _ => return None,
    };
    Some((start, end | (label.len() as u64) << 56))
}
