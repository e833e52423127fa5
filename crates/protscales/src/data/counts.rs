//! How many proteins of each family each genome has.

use itertools::Itertools;
use rayon::prelude::*;

use super::family::{FamilyKind, canonical};
use super::genome::Genome;
use crate::text::quoted;
use crate::{Error, Result, Set, limits};

/// The families that one genome has, in no order, and their counts.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GenomeCounts {
    /// Indices into [`Counts::families`].
    pub families: Vec<u32>,
    /// The count of each.
    pub counts: Vec<u16>,
}

impl GenomeCounts {
    /// The genome with these counts of families 0, 1, 2 and so on.
    pub fn of_dense(dense: &[u16]) -> Self {
        let present = dense.iter().filter(|&&count| count > 0).count();
        // Writing every cell and stepping on only past counts avoids a branch that cannot be predicted.
        let (mut families, mut counts, mut next) = (vec![0; present + 1], vec![0; present + 1], 0);
        for (family, &count) in dense.iter().enumerate() {
            (families[next], counts[next]) = (family as u32, count);
            next += usize::from(count > 0);
        }
        families.truncate(present);
        counts.truncate(present);
        Self { families, counts }
    }

    /// Adds a family that is not yet listed. A count of zero is not stored.
    #[inline]
    pub fn push(&mut self, family: usize, count: u16) {
        if count > 0 {
            self.families.push(family as u32);
            self.counts.push(count);
        }
    }

    /// Each family's index and count.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u16)> {
        self.families.iter().map(|&family| family as usize).zip(self.counts.iter().copied())
    }
}

/// A sparse genome-by-family count matrix.
#[derive(Debug, Clone, PartialEq)]
pub struct Counts {
    /// Where the families come from.
    pub family_kind: FamilyKind,
    /// The genomes' names.
    pub names: Set<String>,
    /// The families' ids.
    pub families: Set<String>,
    /// One per name.
    pub genomes: Vec<GenomeCounts>,
}

impl Counts {
    /// Checks the labels of a matrix that came from `origin`.
    pub fn new(
        origin: &str,
        names: Vec<String>,
        families: &[String],
        genomes: Vec<GenomeCounts>,
    ) -> Result<Self> {
        limits::at_most(limits::GENOMES, names.len(), "genomes", origin)?;
        limits::at_most(limits::FAMILIES, families.len(), "families", origin)?;
        let names = distinct(origin, "genome", names)?;
        let families = distinct(origin, "family", families.iter().map(|id| canonical(id).into()))?;
        let family_kind = FamilyKind::of_all(families.iter().map(String::as_str))
            .map_err(|mixture| Error::input(origin, mixture))?;
        Ok(Self { family_kind, names, families, genomes })
    }

    /// Checks a matrix of this shape whose rows are given as `(family, count)`.
    pub fn of_rows<I: Iterator<Item = (usize, f64)>>(
        origin: &str,
        names: Vec<String>,
        families: &[String],
        shape: (usize, usize),
        row: impl Fn(usize) -> I + Sync,
    ) -> Result<Self> {
        if shape != (names.len(), families.len()) {
            let (genomes, families) = (names.len(), families.len());
            return Err(Error::input(
                origin,
                format!(
                    "its shape is {shape:?}, with {genomes} genomes and {families} \
                     families named; give a row per genome and a column per family"
                ),
            ));
        }
        let genome = |(index, name): (usize, &String)| {
            let (mut genome, mut dense) = (Ok(()), vec![0; families.len()]);
            for (family, value) in row(index) {
                match Self::checked(value) {
                    Ok(count) => dense[family] = count,
                    Err(problem) => {
                        genome = genome.and(Err(format!(
                            "count {value} of genome {} in column {} {problem}",
                            quoted(name),
                            quoted(&families[family])
                        )))
                    }
                }
            }
            genome
                .map(|()| GenomeCounts::of_dense(&dense))
                .map_err(|message| Error::input(origin, message))
        };
        let genomes: Vec<Result<GenomeCounts>> = names.par_iter().enumerate().map(genome).collect();
        Self::new(origin, names, families, genomes.into_iter().collect::<Result<_>>()?)
    }

    /// The indices of the families, in the order of their ids.
    pub fn sorted_families(&self) -> Vec<usize> {
        (0..self.families.len()).sorted_by_key(|&family| &self.families[family]).collect()
    }

    /// The counts of one genome.
    pub fn of_genome(proteome: &Genome) -> Self {
        let mut tally = crate::Map::<&str, u16>::default();
        for family in proteome.proteins.iter().flat_map(|protein| &protein.families) {
            let count = tally.entry(family).or_default();
            *count = count.saturating_add(1);
        }
        let genome = GenomeCounts {
            families: (0..tally.len() as u32).collect(),
            counts: tally.values().copied().collect(),
        };
        Self {
            family_kind: proteome.family_kind.clone(),
            names: Set::from_iter([proteome.name.clone()]),
            families: tally.into_keys().map(String::from).collect(),
            genomes: vec![genome],
        }
    }

    /// Adds the genomes of `other`, which came from `origin`, matching families by name.
    pub fn append(&mut self, origin: &str, other: Self) -> Result<()> {
        if other.family_kind != self.family_kind {
            let (theirs, ours) = (other.family_kind, &self.family_kind);
            let message = format!(
                "it holds {theirs}, but the inputs before it hold {ours}; \
                 annotate all genomes alike, or choose families that all have with `families`"
            );
            return Err(Error::input(origin, message));
        }
        let index: Vec<u32> =
            other.families.into_iter().map(|id| self.families.insert_full(id).0 as u32).collect();
        for (name, mut genome) in other.names.into_iter().zip(other.genomes) {
            if let Some(name) = self.names.replace(name) {
                let name = quoted(&name);
                let message = format!(
                    "genome {name} is also in an earlier input; remove or rename one of them"
                );
                return Err(Error::input(origin, message));
            }
            genome.families.iter_mut().for_each(|family| *family = index[*family as usize]);
            self.genomes.push(genome);
        }
        limits::at_most(limits::GENOMES, self.names.len(), "genomes", origin)?;
        limits::at_most(limits::FAMILIES, self.families.len(), "families", origin)
    }

    /// A count as a number, if it is a whole one in range. The error says why not.
    pub fn checked(value: f64) -> std::result::Result<u16, &'static str> {
        match value {
            _ if f64::from(value as u16) == value => Ok(value as u16),
            _ if value.is_nan() => Err("is not a number; write 0 where a family is absent"),
            ..0.0 => Err("is negative; give raw counts, not scaled or centred ones"),
            65_535.0.. => Err("is above the limit of 65,535; give proteins per family, not reads"),
            _ => Err("is not a whole number; give raw counts, not normalised ones"),
        }
    }
}

fn distinct(
    origin: &str,
    kind: &str,
    labels: impl IntoIterator<Item = String>,
) -> Result<Set<String>> {
    let mut set = Set::default();
    for label in labels {
        if label.is_empty() {
            return Err(Error::input(
                origin,
                format!("{kind} {} has no name; give it one", set.len() + 1),
            ));
        }
        if let Some(label) = set.replace(label) {
            let message =
                format!("{kind} {} is listed twice; remove or rename one", quoted(&label));
            return Err(Error::input(origin, message));
        }
    }
    Ok(set)
}
