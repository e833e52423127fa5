//! The taxa of a model's genomes, their tree, and the gains and losses of families along it.

mod tables;
mod tree;

use std::sync::Arc;

use itertools::Itertools;
use protscales_numerics::parsimony::{Change, LANES, changes};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Model;
use crate::data::taxonomy::{Lineage, RANKS};
use crate::table::Levels;

/// What stands for the genome of an inner node.
pub(crate) const INNER: u32 = u32::MAX;

/// Where the taxa of a model's genomes come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TaxaOrigin {
    /// Nothing names them.
    Unknown,
    /// A user's table.
    Given,
    /// The genus in each genome's name or file.
    Names,
    /// The nearest named genome.
    Inferred,
}

impl TaxaOrigin {
    /// A sentence for readers.
    pub fn description(self) -> &'static str {
        match self {
            Self::Unknown => {
                "The genomes have no known taxa, so they are grouped into clades by their gene content."
            }
            Self::Given => "Taxa are those of the table that the model was fitted with.",
            Self::Names => {
                "Taxa follow from the genus that each genome's name or file gives, and NCBI Taxonomy."
            }
            Self::Inferred => {
                "The genomes have no names, so their taxa were inferred by a model, from the named genome with the most similar gene content."
            }
        }
    }
}

/// A tree of genomes by their gene content, in which each taxon is one branch.
#[derive(Debug, Clone)]
pub struct Phylogeny {
    /// Where its taxa come from.
    pub origin: TaxaOrigin,
    /// The taxa of each rank. The first is empty, and stands for an unknown one.
    pub(crate) taxa: [Levels; RANKS.len()],
    /// For each genome of the model, its taxon at each rank.
    pub(crate) lineages: Vec<[u32; RANKS.len()]>,
    /// Each node's parent. Nodes are in preorder, and the root is its own parent.
    pub(crate) parents: Vec<u32>,
    /// Each node's genome, or [`INNER`].
    pub(crate) genomes: Vec<u32>,
}

/// The gains and losses that two families have on the same branches.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct SharedEvents {
    /// The branches on which both were gained.
    pub gains: usize,
    /// Those on which both were lost.
    pub losses: usize,
    /// The known phyla that hold these branches.
    pub phyla: usize,
}

impl Phylogeny {
    /// `lineages` has one for each of the model's genomes, if it is known.
    pub fn new(model: &Model, lineages: &[Option<&Lineage>], origin: TaxaOrigin) -> Self {
        let mut taxa = RANKS.map(|_| crate::Set::from_iter([String::new()]));
        let code = |lineage: &Option<&Lineage>| {
            std::array::from_fn(|rank| {
                lineage.map_or(0, |own| crate::intern(&mut taxa[rank], &own[rank]))
            })
        };
        let lineages = lineages.iter().map(code).collect_vec();
        let (parents, genomes) = tree::build(model, &lineages);
        let taxa = taxa.map(|names| names.into_iter().collect());
        let mut phylogeny = Self { origin, taxa, lineages, parents, genomes };
        if phylogeny.taxa.iter().all(|names| names.len() == 1) {
            phylogeny.name_clades();
        }
        phylogeny
    }

    /// The leaves, each with its genome.
    fn leaves(&self) -> impl Iterator<Item = (u32, usize)> {
        (0..)
            .zip(&self.genomes)
            .filter(|node| *node.1 != INNER)
            .map(|(node, &own)| (node, own as usize))
    }

    /// For each set of families, the gains and losses of having any of them.
    pub fn histories(&self, model: &Model, profiles: &[Vec<u32>]) -> Vec<Vec<Change>> {
        let leaves = self.leaves().collect_vec();
        let of_some = |profiles: &[Vec<u32>]| {
            let traits = profiles.iter().map(|own| model.presence_of_any(own)).collect_vec();
            changes(&self.parents, &leaves, &traits)
        };
        profiles.par_chunks(LANES).flat_map_iter(of_some).collect()
    }

    /// For each node, the phylum of all of its genomes, or zero.
    pub(crate) fn phyla(&self) -> Vec<u32> {
        let mut phyla = vec![None; self.parents.len()];
        self.leaves()
            .for_each(|(node, genome)| phyla[node as usize] = Some(self.lineages[genome][0]));
        for node in (1..phyla.len()).rev() {
            let (own, above) = (phyla[node], &mut phyla[self.parents[node] as usize]);
            *above = if above.is_none() || *above == own { own } else { Some(0) };
        }
        phyla
            .into_iter()
            .map(|own| own.filter(|_| self.origin != TaxaOrigin::Unknown).unwrap_or(0))
            .collect()
    }
}

impl SharedEvents {
    /// `phyla` are those of the tree's nodes.
    fn of(first: &[Change], second: &[Change], phyla: &[u32]) -> Self {
        let shared = first.iter().filter(|own| own.node > 0 && second.binary_search(own).is_ok());
        let gains = shared.clone().filter(|own| own.is_gain).count();
        let phyla = shared.clone().map(|own| phyla[own.node as usize]).filter(|&own| own > 0);
        Self { gains, losses: shared.count() - gains, phyla: phyla.unique().count() }
    }
}

impl Model {
    /// The taxa and the tree of its genomes, if it has them.
    pub fn phylogeny(&self) -> Option<&Phylogeny> {
        self.phylogeny.as_deref()
    }

    /// The same model with them.
    #[must_use]
    pub fn with_phylogeny(self, phylogeny: Phylogeny) -> Self {
        Self { phylogeny: Some(Arc::new(phylogeny)), ..self }
    }
}
