//! Gathers the pairs of one file.

use foldhash::HashMap;
use rayon::prelude::*;

use super::weights::{self, Sizes, Weights};
use crate::data::names::accession;
use crate::data::network::{Edge, Network};
use crate::io::row::{Row, is_missing, parse_number};
use crate::io::rows::{Fate, Rows};
use crate::io::source::Source;
use crate::text::quoted;
use crate::{Error, Result, Set, limits};

/// Passes over the rows, and gathers their pairs.
pub(super) type Reader = fn(&mut Rows, &mut Collector) -> Result<()>;

type Packed = (u64, u64);

/// The index of a partner whose cell holds no value.
const MISSING: u32 = u32::MAX;

/// How the numbers of a file become weights.
#[derive(Clone, Copy, Default)]
pub(super) struct Rules {
    /// Whether scores may be zero or negative.
    pub is_signed: bool,
    /// The least strength to keep.
    pub least: f64,
    /// What the numbers are, if the user or the format says so.
    pub weights: Option<Weights>,
}

#[derive(Default)]
pub(super) struct Collector {
    pub rules: Rules,
    pub labels: Set<String>,
    pub edges: Vec<Edge>,
    pub is_scored: bool,
    /// Whether a repeated pair says nothing about its row.
    pub has_many_pairs_a_row: bool,
    sizes: Sizes,
    /// The index of each short label, under its bytes as a number, which is much faster to find.
    short_labels: HashMap<Packed, u32>,
    /// The first protein of the row before, which sorted files repeat.
    previous: (Option<Packed>, u32),
}

impl Collector {
    pub fn new(source: &Source, is_signed: bool) -> Result<Self> {
        let least = source.option("min").map_or(Ok(f64::NEG_INFINITY), |text| {
            parse_number(text).ok_or_else(|| {
                let remedy = "give the least score to keep";
                Error::input(source, format!("::min={} is not a number; {remedy}", quoted(text)))
            })
        })?;
        let rules = Rules { is_signed, least, weights: Weights::declared(source)? };
        Ok(Self { rules, ..Self::default() })
    }

    /// An empty collector with the same rules, for one thread.
    pub fn fresh(&self) -> Self {
        Self { rules: self.rules, ..Self::default() }
    }

    /// Reads all rows, on all threads.
    pub fn gather(
        &mut self,
        rows: &mut Rows,
        read: impl Fn(&mut Self, &Row) -> Result<Fate> + Sync,
    ) -> Result<()> {
        let parts = rows.pass_in_parallel(|| self.fresh(), read)?;
        self.unite(parts);
        Ok(())
    }

    /// Takes over what the threads have gathered.
    pub fn unite(&mut self, parts: Vec<Self>) {
        let mut parts = parts.into_iter();
        *self = parts.next().unwrap_or_default();
        for part in parts {
            let new: Vec<u32> =
                part.labels.iter().map(|label| crate::intern(&mut self.labels, label)).collect();
            let renumbered =
                |edge: Edge| Edge { a: new[edge.a as usize], b: new[edge.b as usize], ..edge };
            self.edges.par_extend(part.edges.into_par_iter().map(renumbered));
            self.is_scored |= part.is_scored;
            self.sizes.absorb(part.sizes);
        }
    }

    /// Checks the pairs as a whole, and records the input.
    pub fn finish(self, mut rows: Rows) -> Result<Network> {
        let (origin, listed) = (rows.source.to_string(), self.edges.len());
        limits::at_most(limits::EDGES, listed, "edges", &origin)?;
        if self.rules.weights.is_none() && self.sizes.look_like_p_values() {
            return Err(rows.error(format!(
                "its weights are so small that they look like p-values or e-values, where less \
                 means stronger; {}",
                weights::remedy(rows.source)
            )));
        }
        if listed > 0 && !self.is_scored && self.rules.least.is_finite() {
            return Err(rows.error(
                "it has no scores for ::min to apply to; name their column with ::score=NAME",
            ));
        }
        let network = Network::new(&origin, self.labels, self.edges, self.is_scored);
        if self.rules.weights.is_none() && weights::look_like_distances(&network) {
            return Err(rows.error(format!(
                "its weights obey the triangle inequality, so they look like distances, where less means stronger; {}",
                weights::remedy(rows.source)
            )));
        }
        if !self.has_many_pairs_a_row {
            rows.tally.drop_used_rows("repeated pair", listed - network.edges.len());
        }
        if !self.is_scored {
            rows.reading.columns.insert("weight", vec!["none".into()]);
        }
        rows.finish().map(|()| network)
    }

    /// Adds a pair that has no score.
    pub fn pair(&mut self, a: &str, b: &str) -> Fate {
        self.push(a, b, 1.0)
    }

    /// Adds a pair with the number that its row gives it.
    #[inline]
    pub fn scored(&mut self, row: &Row, [a, b]: [&str; 2], value: f64) -> Result<Fate> {
        let Rules { is_signed, least, weights } = self.rules;
        let weights = weights.unwrap_or(Weights::Strengths);
        let strength = weights.strength(value);
        let weight = strength as f32;
        let may_be_negative = weights == Weights::Strengths && (is_signed || strength < least);
        if !weight.is_finite() || value < 0.0 && !may_be_negative {
            let problem = if value < 0.0 {
                "negative; give strengths, where more means stronger, or drop such pairs with ::min=0"
            } else {
                "too large; scale the scores down"
            };
            return Err(row.error(format!("weight {value:?} is {problem}")));
        }
        self.is_scored = true;
        self.sizes.add(value);
        Ok(match () {
            () if strength < least => Fate::Dropped("below the least score"),
            () if !weight.is_normal() && !is_signed => Fate::Dropped("zero weight"),
            () => self.push(a, b, weight),
        })
    }

    #[inline]
    fn push(&mut self, a: &str, b: &str, weight: f32) -> Fate {
        let first = packed(a.as_bytes());
        if first == packed(b.as_bytes()) && a == b && !is_missing(a) {
            return Fate::Dropped("self-pair");
        }
        if first.is_none() || first != self.previous.0 {
            self.previous = (first, self.index(a));
        }
        let edge = Edge { a: self.previous.1, b: self.index(b), weight };
        if edge.a == MISSING || edge.b == MISSING {
            return Fate::Dropped("no partner");
        }
        // One past the limit is enough to refuse the file.
        if self.edges.len() <= limits::EDGES {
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
        let index = match is_missing(label) {
            true => MISSING,
            false => crate::intern(&mut self.labels, accession(label)),
        };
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
