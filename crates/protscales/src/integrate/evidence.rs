//! The pairs that the sources report, and their confidence under given weights.

use itertools::Itertools;
use protscales_numerics::graph::shared_neighbours;
use protscales_numerics::mcl::mcl;

use super::IntegrationOptions;
use super::cluster::INFLATION;
use crate::data::names::{Matched, Names};
use crate::data::network::{Edge, Network};
use crate::error::require;
use crate::text::{quoted, thousands};
use crate::{Error, Interrupted, Progress, Result, Run};

/// The least strength that is clustered when nothing tunes it.
pub(super) const USUAL_CUT: f64 = 0.1;

/// Weaker edges than this are never clustered, whatever the cut.
const LEAST_STRENGTH: f32 = 1e-9;

/// One line of evidence.
#[derive(Debug, Clone)]
pub struct EvidenceSource {
    /// What its user calls it.
    pub name: String,
    /// Its weight, if that is not to be tuned.
    pub fixed: Option<f64>,
    /// The weight that this kind of source gets when nothing tunes it.
    pub usual: Option<f64>,
    /// Its pairs, ascending, with its own scores from 0 to 1.
    pub edges: Vec<Edge>,
    /// The pairs that it listed, before their ids were matched.
    pub listed: usize,
    /// How its ids matched.
    pub matched: Matched,
}

impl EvidenceSource {
    /// Matches a network's ids. Scores above one have no common scale, so they become ranks.
    pub fn new(name: &str, network: &Network, names: &Names, run: &Run) -> Result<Self> {
        let (mut edges, matched) = network.resolve(names)?;
        if edges.len() < network.edges.len() || matched.found() < matched.indices.len() {
            run.note(format!(
                "source {name}: {}; {} of {} pairs remain",
                matched.describe(names),
                thousands(edges.len()),
                thousands(network.edges.len())
            ));
        }
        if edges.iter().any(|edge| edge.weight > 1.0) {
            let sorted =
                edges.iter().map(|edge| edge.weight).sorted_by(f32::total_cmp).collect_vec();
            edges.iter_mut().for_each(|edge| {
                edge.weight = sorted.partition_point(|&score| score <= edge.weight) as f32
                    / sorted.len() as f32
            });
        }
        Ok(Self {
            name: name.into(),
            fixed: None,
            usual: None,
            edges,
            listed: network.edges.len(),
            matched,
        })
    }
}

/// The weights of the sources, and how their merged network is clustered.
#[derive(Debug, Clone, PartialEq)]
pub struct Weighting {
    /// The weight of each source.
    pub weights: Vec<f64>,
    /// The inflation of MCL.
    pub inflation: f64,
    /// The least strength that is clustered.
    pub cut: f64,
    /// Whether confidences are used as they are, without a source's scores or shared neighbours.
    pub(super) is_plain: bool,
}

impl Weighting {
    pub(super) fn usual(weights: Vec<f64>, options: &IntegrationOptions) -> Self {
        let is_plain = !options.procedure.refines_confidences;
        Self {
            weights,
            inflation: options.inflation.unwrap_or(INFLATION),
            cut: if is_plain { 0.0 } else { USUAL_CUT },
            is_plain,
        }
    }

    pub(super) fn keeps(&self, edge: &Edge) -> bool {
        edge.weight >= (self.cut as f32).max(LEAST_STRENGTH)
    }

    pub(super) fn kept(&self, mut strengths: Vec<Edge>) -> Vec<Edge> {
        strengths.retain(|edge| self.keeps(edge));
        strengths
    }
}

/// All sources over one list of pairs.
#[derive(Debug)]
pub struct Evidence {
    /// The sources.
    pub sources: Vec<EvidenceSource>,
    pub(super) proteins: usize,
    /// Every reported pair, ascending.
    pub(super) pairs: Vec<(u32, u32)>,
    /// For each source, where its edges are among the pairs.
    pub(super) places: Vec<Vec<u32>>,
}

impl Evidence {
    /// `fixed` gives the weights of some sources by name. The order of the sources does not matter.
    pub fn new(
        mut sources: Vec<EvidenceSource>,
        fixed: &[(String, f64)],
        proteins: usize,
    ) -> Result<Self> {
        require!(
            !sources.is_empty(),
            "there is no source; give `source`, `gff`, or `proteome` without \
             `no_prediction`"
        );
        sources.sort_by(|a, b| a.name.cmp(&b.name));
        let names = sources.iter().map(|source| source.name.clone()).collect_vec();
        if let Some(name) = names.iter().duplicates_by(|name| name.to_lowercase()).next() {
            let remedy = "give them different names in `source`";
            return Err(Error::Parameter(format!(
                "two sources are called {}; {remedy}",
                quoted(name)
            )));
        }
        for (name, weight) in fixed {
            let source = sources.iter_mut().find(|source| source.name.eq_ignore_ascii_case(name));
            require!(
                source.is_some(),
                "`fixed` names {}, which is not one of the sources; choose among {}",
                quoted(name),
                names.join(", ")
            );
            require!(
                (0.0..=1.0).contains(weight),
                "weight {weight} of source {name} is out of range; choose 0 to 1"
            );
            source.into_iter().for_each(|source| source.fixed = Some(*weight));
        }
        let pairs = sources
            .iter()
            .map(|source| source.edges.iter().map(|edge| (edge.a, edge.b)))
            .kmerge()
            .dedup()
            .collect_vec();
        let place = |edge: &Edge| pairs.partition_point(|&pair| pair < (edge.a, edge.b)) as u32;
        let places =
            sources.iter().map(|source| source.edges.iter().map(place).collect()).collect();
        Ok(Self { sources, proteins, pairs, places })
    }

    /// The weights that the sources have without a search.
    pub(super) fn untuned_weights(&self) -> Result<Vec<f64>> {
        let weight = |EvidenceSource { name, fixed, usual, .. }: &EvidenceSource| {
            // A lone source has nothing to be weighed against.
            fixed.or(*usual).or((self.sources.len() == 1).then_some(1.0)).ok_or_else(|| Error::Data(format!(
                "source {name} needs independent data to be weighed against; give `expression`, `go`, \
                 `regulons` or `modules`, or fix its weight with `fixed`"
            )))
        };
        self.sources.iter().map(weight).collect()
    }

    /// The naive Bayes confidence of Taghipour et al. (2017): one minus the probability that every
    /// source that reports a pair is wrong.
    pub(super) fn confidences(&self, weighting: &Weighting) -> Vec<Edge> {
        let mut edges = self.pairs.iter().map(|&(a, b)| Edge { a, b, weight: 0.0 }).collect_vec();
        for ((source, places), &weight) in
            self.sources.iter().zip(&self.places).zip(&weighting.weights)
        {
            for (own, &place) in source.edges.iter().zip(places) {
                let confidence = &mut edges[place as usize].weight;
                *confidence += (1.0 - *confidence)
                    * weight as f32
                    * if weighting.is_plain { 1.0 } else { own.weight };
            }
        }
        edges
    }

    /// Each confidence times the cosine similarity of its two proteins' neighbourhoods. Subunits of a
    /// complex have the same partners, so this keeps their edges and weakens those of sticky proteins.
    pub(super) fn strengths(&self, weighting: &Weighting) -> Vec<Edge> {
        let mut edges = self.confidences(weighting);
        if !weighting.is_plain {
            let similarity = shared_neighbours(self.proteins, &edges);
            edges
                .iter_mut()
                .zip(similarity)
                .for_each(|(edge, similarity)| edge.weight *= similarity);
        }
        edges
    }

    /// Markov clustering. Each protein gets the index of the first protein of its module.
    pub(super) fn cluster(
        &self,
        weighting: &Weighting,
        progress: &dyn Progress,
    ) -> std::result::Result<Vec<u32>, Interrupted> {
        mcl(
            self.proteins,
            &weighting.kept(self.strengths(weighting)),
            weighting.inflation as f32,
            progress,
        )
    }
}
