//! What is particular to a model of sequence profiles, whose families are one genome's proteins.

use std::sync::Arc;

use itertools::Itertools;

use super::Model;
use crate::data::array::Array;
use crate::data::family::FamilyKind;

/// A protein has a profile if at least this many references have an ortholog of it.
pub(crate) const FEWEST_ORTHOLOGS: usize = 3;
/// Homologs with this share of their own bit score are paralogs, whose profiles are alike by
/// construction. Those that share only a domain have less.
pub(crate) const PARALOGY: f32 = 0.12;
/// Homology is stored in these parts.
const PARTS: f32 = 1000.0;

/// A cell of the matrix: a score from 0 to 1 in the high seven bits of a byte, and in the lowest
/// whether the genome has an ortholog, and not only a relative of a paralog.
pub(crate) fn cell(score: f32, has_ortholog: bool) -> u16 {
    (127.0 * score).round() as u16 * 2 + u16::from(has_ortholog)
}

/// The pairs of a model's families whose sequences are alike.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Homologs(Option<Arc<[[u32; 3]]>>);

impl Homologs {
    /// `rows` hold two families and their homology, for both orders of each pair, sorted.
    pub fn from_array(rows: &Array<u32>, families: usize) -> Option<Self> {
        let rows = rows.as_chunks::<3>().0;
        let is_sound =
            |row: &[u32; 3]| (row[0].max(row[1]) as usize) < families && row[2] <= PARTS as u32;
        (rows.is_sorted() && rows.iter().all(is_sound)).then(|| Self(Some(rows.into())))
    }

    pub fn to_array(&self) -> Array<u32> {
        Array::new(self.rows().concat(), &[self.rows().len(), 3])
    }

    fn rows(&self) -> &[[u32; 3]] {
        self.0.as_deref().unwrap_or_default()
    }

    /// A family's homologs, each with its bit score as a share of the lesser of their own.
    #[inline]
    pub fn of(&self, family: u32) -> impl Iterator<Item = (u32, f32)> {
        let own = &self.rows()[self.rows().partition_point(|row| row[0] < family)..];
        own.iter()
            .take_while(move |row| row[0] == family)
            .map(|row| (row[1], row[2] as f32 / PARTS))
    }

    /// A family's close homologs.
    #[inline]
    pub fn paralogs(&self, family: u32) -> impl Iterator<Item = u32> {
        self.of(family).filter(|own| own.1 >= PARALOGY).map(|own| own.0)
    }
}

impl Model {
    /// Whether its families are the proteins of one genome.
    pub fn is_of_sequences(&self) -> bool {
        *self.family_kind() == FamilyKind::Sequence
    }

    /// For each genome, whether it has a family.
    pub fn presence(&self, family: u32) -> impl Iterator<Item = bool> {
        let mask = if self.is_of_sequences() { 1 } else { u8::MAX };
        self.counts.capped(family as usize).iter().map(move |cell| cell & mask > 0)
    }

    /// Adds the homology of pairs of its families, and the program that measured it.
    #[must_use]
    pub(crate) fn with_homologs<'a>(
        mut self,
        pairs: impl Iterator<Item = (&'a str, &'a str, f32)>,
        program: &str,
    ) -> Self {
        let index = |id| self.families().get_index_of(id).map(|own| own as u32);
        let rows = pairs.filter_map(|(a, b, share)| {
            Some((index(a)?, index(b)?, (share * PARTS).ceil() as u32))
        });
        let rows = rows.flat_map(|(a, b, parts)| [[a, b, parts], [b, a, parts]]).sorted_unstable();
        self.homologs = Homologs(Some(rows.collect()));
        Arc::make_mut(&mut self.header).searched_with = Some(program.into());
        self
    }
}
