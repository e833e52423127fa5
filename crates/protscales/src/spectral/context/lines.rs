//! The named lines of evidence, any of which a protein may lack.

use std::ops::{BitAnd, BitOr};

use serde::Serialize;
use strum::{Display, EnumString, VariantNames};

use crate::spectral::Model;

/// Evidence that a prediction can do without.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Omitted {
    /// What is already known: families that bind in the training genome, shared terms and names.
    Knowledge,
    /// Gene order.
    Order,
}

/// What is followed across genomes. Each has a network, and a line of evidence, of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    Families,
    Sequences,
}

impl Basis {
    pub const COUNT: usize = 2;

    pub fn of(model: &Model) -> Self {
        if model.is_of_sequences() { Self::Sequences } else { Self::Families }
    }

    /// Something of this basis, and perhaps its like of the other, in the order of the bases.
    pub fn beside<T>(self, own: T, other: Option<T>) -> [Option<T>; Self::COUNT] {
        match self {
            Self::Families => [Some(own), other],
            Self::Sequences => [other, Some(own)],
        }
    }
}

/// A set of lines of evidence. A pair has those that both of its proteins have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lines(u8);

/// What files call each line, in the order of their bits.
const NAMES: [&str; 6] = ["cooccurrence", "distance", "operon", "terms", "names", "sequences"];

impl Lines {
    pub const NONE: Self = Self(0);
    /// Families that the model covers.
    pub const COOCCURRENCE: Self = Self(1);
    /// A place among the genes, which numbered ids can give.
    pub const DISTANCE: Self = Self(1 << 1);
    /// Coordinates and a strand as well.
    pub const OPERON: Self = Self(1 << 2);
    /// GO terms or pathways.
    pub const TERMS: Self = Self(1 << 3);
    /// A description of a function.
    pub const NAMES: Self = Self(1 << 4);
    /// A sequence profile.
    pub const SEQUENCES: Self = Self(1 << 5);
    /// The number of sets.
    pub const SETS: usize = 1 << NAMES.len();
    pub const ALL: Self = Self(Self::SETS as u8 - 1);

    /// These lines if `condition` holds, or else none.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self & other == other
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn without(self, omitted: &[Omitted]) -> Self {
        let of = |omitted: &Omitted| match omitted {
            Omitted::Knowledge => Self::TERMS | Self::NAMES,
            Omitted::Order => Self::DISTANCE | Self::OPERON,
        };
        omitted.iter().fold(self, |rest, omitted| rest.minus(of(omitted)))
    }

    /// The sets among these lines that a pair can have.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        let can_occur = |set: &Self| set.contains(Self::DISTANCE) || !set.contains(Self::OPERON);
        (0..=self.0).map(Self).filter(move |&set| self.contains(set)).filter(can_occur)
    }

    /// A number below [`Self::SETS`].
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn names(self) -> Vec<&'static str> {
        let own = NAMES.into_iter().zip(0..).filter(|(_, bit)| self.0 >> bit & 1 == 1);
        own.map(|(name, _)| name).collect()
    }

    /// The line of this name.
    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().position(|own| *own == name).map(|bit| Self(1 << bit))
    }
}

impl BitOr for Lines {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Lines {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
