//! The rare terms or words that proteins share, found through an inverted index.

use std::hash::Hash;
use std::ops::AddAssign;

use crate::Map;

/// How much two proteins share.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Overlap {
    /// The cosine of their items, weighted by inverse document frequency (Spärck Jones 1972).
    pub cosine: f32,
    /// The shared items, each divided by the number of other proteins that have it (Newman 2001).
    pub rarity: f32,
}

impl AddAssign for Overlap {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.cosine += other.cosine;
        self.rarity += other.rarity;
    }
}

#[derive(Debug)]
pub(super) struct Sharing {
    /// For each item, its squared weight and the proteins that have it.
    holders: Vec<(f32, Vec<u32>)>,
    /// For each protein, the items that it shares.
    items: Vec<Vec<u32>>,
    /// For each protein, one over the length of its weights.
    scales: Vec<f32>,
}

impl Sharing {
    /// `proteins` yields the items of each protein. Items of more than `most` proteins are ignored.
    pub fn new<T: Hash + Eq>(
        proteins: impl ExactSizeIterator<Item = impl IntoIterator<Item = T>>,
        most: usize,
    ) -> Self {
        let (count, mut found) = (proteins.len(), Map::<T, Vec<u32>>::default());
        for (items, protein) in proteins.zip(0..) {
            for item in items {
                let holders = found.entry(item).or_default();
                holders.extend((holders.last() != Some(&protein)).then_some(protein));
            }
        }
        let (mut holders, mut items, mut squares) =
            (Vec::new(), vec![Vec::new(); count], vec![f32::MIN_POSITIVE; count]);
        for own in found.into_values().filter(|own| own.len() <= most) {
            let square = (count as f32 / own.len() as f32).ln().powi(2);
            own.iter().for_each(|&protein| squares[protein as usize] += square);
            if own.len() > 1 {
                own.iter().for_each(|&protein| items[protein as usize].push(holders.len() as u32));
                holders.push((square, own));
            }
        }
        Self { holders, items, scales: squares.iter().map(|sum| sum.sqrt().recip()).collect() }
    }

    /// Calls `add` with each item's part in the overlap of a protein with each that has it.
    #[inline]
    pub fn visit(&self, own: u32, mut add: impl FnMut(u32, Overlap)) {
        for &item in &self.items[own as usize] {
            let (square, holders) = &self.holders[item as usize];
            let (weight, rarity) =
                (square * self.scales[own as usize], ((holders.len() - 1) as f32).recip());
            for &partner in holders {
                add(partner, Overlap { cosine: weight * self.scales[partner as usize], rarity });
            }
        }
    }
}
