//! The interactions of a proteome, with the evidence for each.

use itertools::Itertools;

use crate::data::genome::Genome;
use crate::data::network::{Edge, Network};
use crate::graph::{Graph, MOST_EDGES};
use crate::spectral::context::Basis;
use crate::spectral::labels::{Class, Pair};
use crate::spectral::query::proteins_of;
use crate::spectral::{Profiles, Query};
use crate::table::Levels;
use crate::text::thousands;
use crate::{Result, Table, limits};

/// What a listed pair takes, with its table; and a pair of paralogs.
const BYTES_A_PAIR: [usize; 2] = [300, 30];

/// What each line of evidence says of a pair, from 0 to 1. NaN means that the pair lacks that line.
#[derive(Debug, Clone, Copy)]
pub struct Grounds {
    /// The probability of any interaction, from the co-occurrence of their families alone.
    pub cooccurrence: f32,
    /// The same from their sequence profiles alone.
    pub sequence_cooccurrence: f32,
    /// How alike their sequences are.
    pub homology: f32,
    /// The chance that they lie in one operon.
    pub gene_order: f32,
    /// How many genes apart they lie, if they are near: 1 for adjacent ones.
    pub genes_apart: f32,
    /// How surely their families bind in the classifier's training genome.
    pub known_binding: f32,
    /// How alike their GO terms and pathways are.
    pub shared_terms: f32,
    /// How alike their descriptions or gene names are.
    pub shared_names: f32,
}

impl Grounds {
    pub(super) const NONE: Self = Self {
        cooccurrence: f32::NAN,
        sequence_cooccurrence: f32::NAN,
        homology: f32::NAN,
        gene_order: f32::NAN,
        genes_apart: f32::NAN,
        known_binding: f32::NAN,
        shared_terms: f32::NAN,
        shared_names: f32::NAN,
    };
}

/// One pair of proteins that share no family.
#[derive(Debug, Clone, Copy)]
pub struct Interaction {
    /// The proteins.
    pub pair: Pair,
    /// What it is called.
    pub class: Class,
    /// The probability that they bind.
    pub direct: f32,
    /// The probability that they work together without binding.
    pub indirect: f32,
    /// Their correlation in the bands of phylogeny, pathways and complexes; NaN unless both are covered.
    pub correlations: [f32; 3],
    /// Their spectral depth.
    pub depth: u32,
    /// Where this pair stands among the pairs of either protein, from 1.
    pub ranks: [u32; 2],
    /// What the call rests on.
    pub grounds: Grounds,
}

impl Interaction {
    /// One that has yet to get its correlations, depth and ranks.
    pub(super) fn new(
        pair: Pair,
        class: Class,
        direct: f32,
        indirect: f32,
        grounds: Grounds,
    ) -> Self {
        Self {
            pair,
            class,
            direct,
            indirect,
            correlations: [f32::NAN; 3],
            depth: 0,
            ranks: [0; 2],
            grounds,
        }
    }
}

/// The memory that a genome's result takes, whichever of its pairs are listed.
pub(super) struct Room {
    job: String,
    paralog_bytes: usize,
}

impl Room {
    /// Fails if the pairs of paralogs alone would not fit.
    pub fn new(profiles: &Profiles) -> Result<Self> {
        let paralogs = paralogous(profiles).map(|(a, b)| profiles.count_pairs(a, b));
        let room = Self {
            job: format!("listing the pairs of {} proteins", thousands(profiles.covered())),
            paralog_bytes: BYTES_A_PAIR[1] * paralogs.sum::<usize>(),
        };
        room.ensure(0).map(|()| room)
    }

    /// Fails if so many listed pairs would not fit beside them.
    pub fn ensure(&self, pairs: usize) -> Result<()> {
        let bytes = BYTES_A_PAIR[0] * pairs + self.paralog_bytes;
        limits::ensure_memory(&self.job, bytes, "give one genome's proteins")
    }
}

fn rounded(value: f32) -> f32 {
    (value * 1e3).round() / 1e3
}

/// The interactions of one proteome.
#[derive(Debug)]
pub struct Prediction<'a> {
    /// The proteome.
    pub proteome: &'a Genome,
    /// The proteins that the model of each basis covers.
    pub(super) covered: [Option<Profiles>; Basis::COUNT],
    /// What was asked about. If anything was, each pair holds one of its proteins.
    pub queries: Vec<Query>,
    /// Whether gene order is among the evidence.
    pub uses_order: bool,
    /// The pairs, the most probable first.
    pub interactions: Vec<Interaction>,
}

/// The pairs of profiles that share a family, each profile with itself among them.
fn paralogous(profiles: &Profiles) -> impl Iterator<Item = (u32, u32)> {
    profiles.relatives().into_iter().zip(0..).flat_map(|(relatives, a)| {
        relatives.into_iter().filter(move |&b| a <= b).map(move |b| (a, b))
    })
}

pub(super) fn involves(query: Option<u32>, (a, b): Pair) -> bool {
    query.is_none_or(|query| query == a || query == b)
}

impl Prediction<'_> {
    /// The proteins that a model of families covers, if there was one.
    pub fn family_profiles(&self) -> Option<&Profiles> {
        self.covered[Basis::Families as usize].as_ref()
    }

    /// The proteins that have sequence profiles, if those were used.
    pub fn sequence_profiles(&self) -> Option<&Profiles> {
        self.covered[Basis::Sequences as usize].as_ref()
    }

    /// The proteins of all queries.
    pub fn query_proteins(&self) -> Vec<u32> {
        proteins_of(&self.queries)
    }

    /// A query's partners, the most probable first.
    pub fn partners_of(&self, query: u32) -> impl Iterator<Item = (u32, &Interaction)> {
        self.interactions
            .iter()
            .filter(move |own| involves(Some(query), own.pair))
            .map(move |own| (own.pair.0 + own.pair.1 - query, own))
    }

    /// Whether a protein has a profile of either kind.
    pub fn covers(&self, protein: u32) -> bool {
        self.covered.iter().flatten().any(|own| own.of_protein[protein as usize].is_some())
    }

    /// The pairs that were not scored, since they share a family.
    fn paralogs(&self) -> Vec<Pair> {
        let pairs = self.covered.iter().flatten().flat_map(|profiles| {
            paralogous(profiles).flat_map(|(a, b)| profiles.protein_pairs(a, b))
        });
        let asked = self.query_proteins();
        let is_unscored =
            |pair: &Pair| self.family_profiles().is_none_or(|own| !own.can_score(*pair));
        pairs
            .filter(|&(a, b)| self.queries.is_empty() || asked.contains(&a) || asked.contains(&b))
            .filter(is_unscored)
            .sorted_unstable()
            .dedup()
            .collect()
    }

    /// The number of listed pairs of a class.
    pub fn count(&self, class: Class) -> usize {
        self.interactions.iter().filter(|found| found.class == class).count()
    }

    /// The listed pairs, weighted by the probability that they bind.
    pub fn network(&self, origin: &str) -> Result<Network> {
        if self.interactions.is_empty() {
            return Err(crate::Error::input(
                origin,
                "no interaction is predicted in it; give a whole proteome, or add `no_prediction`",
            ));
        }
        let edges = self.interactions.iter().map(|found| Edge {
            a: found.pair.0,
            b: found.pair.1,
            weight: found.direct,
        });
        Ok(Network::of_used(
            origin,
            &self.proteome.ids(),
            edges.filter(|edge| edge.weight.is_normal()).collect(),
        ))
    }

    /// The proteins and the most probable pairs. `tables` are its own.
    pub fn graph(&self, tables: &[Table]) -> Graph {
        let listed = self.interactions.iter().take(MOST_EDGES);
        let proteins = listed
            .clone()
            .flat_map(|found| [found.pair.0, found.pair.1])
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let mut edges =
            Table::named(tables, "interactions").select(&(0..listed.len()).collect_vec());
        // The nodes have those.
        edges.columns.retain(|column| !column.0.starts_with("description"));
        Graph { nodes: self.proteome.table("proteins", &proteins).build(), edges }
    }

    /// The interactions, the pairs that share a family, and all proteins.
    pub fn tables(&self) -> Vec<Table> {
        let (ids, names) = (self.proteome.ids(), self.proteome.gene_names());
        let descriptions = self.proteome.descriptions();
        let classes: Levels = Class::ALL.map(|class| class.name().into()).into();
        let interactions = Table::of("interactions", &self.interactions)
            .label("protein_a", &ids, |row| row.pair.0)
            .label("protein_b", &ids, |row| row.pair.1)
            .label("name_a", &names, |row| row.pair.0)
            .label("name_b", &names, |row| row.pair.1)
            .label("class", &classes, |row| row.class as u32)
            .number("p_direct", |row| row.direct)
            .number("p_indirect", |row| row.indirect)
            .number("probability", |row| row.direct + row.indirect)
            .each(
                ["r_phylogeny", "r_pathway", "r_complex"].into_iter().enumerate(),
                |table, (band, name)| table.number(name, |row| rounded(row.correlations[band])),
            )
            .integer("depth", |row| row.depth)
            .integer("rank_a", |row| row.ranks[0])
            .integer("rank_b", |row| row.ranks[1])
            .number("cooccurrence", |row| rounded(row.grounds.cooccurrence))
            .number("gene_order", |row| rounded(row.grounds.gene_order))
            .number("genes_apart", |row| row.grounds.genes_apart)
            .number("known_binding", |row| row.grounds.known_binding)
            .number("shared_terms", |row| rounded(row.grounds.shared_terms))
            .number("shared_names", |row| rounded(row.grounds.shared_names))
            .each(self.sequence_profiles(), |table, _| {
                table
                    .number("sequence_cooccurrence", |row| {
                        rounded(row.grounds.sequence_cooccurrence)
                    })
                    .number("homology", |row| rounded(row.grounds.homology))
            })
            .label("description_a", &descriptions, |row| row.pair.0)
            .label("description_b", &descriptions, |row| row.pair.1);

        let paralogs = self.paralogs();
        let paralogs = Table::of("paralogs", &paralogs)
            .label("protein_a", &ids, |pair| pair.0)
            .label("protein_b", &ids, |pair| pair.1)
            .label("name_a", &names, |pair| pair.0)
            .label("name_b", &names, |pair| pair.1);

        let all = (0..ids.len() as u32).collect_vec();
        let proteins =
            self.proteome.table("proteins", &all).flag("covered", |&protein| self.covers(protein));
        vec![interactions.build(), paralogs.build(), proteins.build()]
    }
}
