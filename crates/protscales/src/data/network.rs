//! Weighted pairs of proteins.

use itertools::Itertools;
pub use protscales_numerics::graph::Edge;
use rayon::prelude::*;

use super::names::{Matched, Names};
use super::sets::LabelledSets;
use crate::{Result, Set, limits};

/// Fewer edges than this are not worth a second thread.
const SHARED_EDGES: usize = 10_000;

/// A network as a file lists it, with proteins that are still labels. Its content does not depend
/// on the order of the file's rows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Network {
    /// The input that it came from.
    pub origin: String,
    /// The labels that edges index, sorted.
    pub labels: Vec<String>,
    /// Each pair once, ascending.
    pub edges: Vec<Edge>,
    /// Whether the weights are the source's own, and not all one.
    pub is_scored: bool,
}

/// Edges between different proteins, each pair once with its largest weight, ascending.
pub fn distinct(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges
        .par_iter_mut()
        .with_min_len(SHARED_EDGES)
        .for_each(|edge| (edge.a, edge.b) = (edge.a.min(edge.b), edge.a.max(edge.b)));
    edges.retain(|edge| edge.a != edge.b);
    if !edges.is_sorted_by_key(|edge| u64::from(edge.a) << 32 | u64::from(edge.b)) {
        sort(&mut edges, rayon::current_num_threads());
    }
    edges.dedup_by(|next, kept| {
        let is_same = (next.a, next.b) == (kept.a, kept.b);
        kept.weight = if is_same { kept.weight.max(next.weight) } else { kept.weight };
        is_same
    });
    edges
}

/// Sorts by both ends, in as many parts as there are threads.
fn sort(edges: &mut [Edge], threads: usize) {
    if threads < 2 || edges.len() < SHARED_EDGES {
        let mut by_second = edges.to_vec();
        sort_by_protein(edges, &mut by_second, |edge| edge.b);
        return sort_by_protein(&by_second, edges, |edge| edge.a);
    }
    let sample = edges.iter().step_by(edges.len() / 100).map(|edge| edge.a).sorted().collect_vec();
    let middle = itertools::partition(&mut *edges, |edge| edge.a < sample[sample.len() / 2]);
    let (low, high) = edges.split_at_mut(middle);
    rayon::join(|| sort(low, threads / 2), || sort(high, threads / 2));
}

/// A counting sort, which keeps the order of edges that have the same `protein`.
fn sort_by_protein(edges: &[Edge], sorted: &mut [Edge], protein: impl Fn(&Edge) -> u32) {
    let mut places = vec![0; edges.iter().map(&protein).max().map_or(0, |last| last as usize + 1)];
    edges.iter().for_each(|edge| places[protein(edge) as usize] += 1);
    places.iter_mut().fold(0, |before, place| before + std::mem::replace(place, before));
    for edge in edges {
        let place = &mut places[protein(edge) as usize];
        sorted[*place] = *edge;
        *place += 1;
    }
}

/// Whether each protein has an edge.
pub(crate) fn proteins_of(edges: &[Edge], proteins: usize) -> Vec<bool> {
    let mut has_edge = vec![false; proteins];
    edges
        .iter()
        .flat_map(|edge| [edge.a, edge.b])
        .for_each(|protein| has_edge[protein as usize] = true);
    has_edge
}

/// Of distinct edges, those whose two ends `new` has an index for, between those indices.
fn renumber(edges: &[Edge], new: &[Option<u32>]) -> Vec<Edge> {
    let renumber =
        |edge: &Edge| Some(Edge { a: new[edge.a as usize]?, b: new[edge.b as usize]?, ..*edge });
    if new.iter().zip(0..).all(|(&new, old)| new == Some(old)) {
        return edges.into();
    }
    distinct(edges.iter().filter_map(renumber).collect())
}

impl Network {
    /// Puts labels and edges in order.
    pub fn new(
        origin: &str,
        labels: impl IntoIterator<Item = String>,
        mut edges: Vec<Edge>,
        is_scored: bool,
    ) -> Self {
        let mut sorted: Vec<(String, usize)> = labels.into_iter().zip(0..).collect();
        sorted.par_sort_unstable();
        let mut places = vec![0; sorted.len()];
        sorted.iter().zip(0..).for_each(|(label, place)| places[label.1] = place);
        edges
            .par_iter_mut()
            .for_each(|edge| (edge.a, edge.b) = (places[edge.a as usize], places[edge.b as usize]));
        Self {
            origin: origin.into(),
            labels: sorted.into_iter().map(|label| label.0).collect(),
            edges: distinct(edges),
            is_scored,
        }
    }

    /// Scored edges, with only the labels that they use.
    pub fn of_used(origin: &str, labels: &[String], mut edges: Vec<Edge>) -> Self {
        let mut used = Set::default();
        for end in edges.iter_mut().flat_map(|edge| [&mut edge.a, &mut edge.b]) {
            *end = crate::intern(&mut used, &labels[*end as usize]);
        }
        Self::new(origin, used, edges, true)
    }

    /// All pairs within each set.
    pub fn of_sets(sets: LabelledSets) -> Result<Self> {
        let pairs = sets.sets.values().map(|set| set.proteins.len().pow(2) / 2).sum();
        limits::at_most(limits::EDGES, pairs, "pairs within its sets", &sets.origin)?;
        limits::ensure_memory(
            &format!("pairing the sets of {}", sets.origin),
            24 * pairs,
            "leave out the largest sets",
        )?;
        let within = |proteins: &[u32]| {
            let pairs = proteins.iter().tuple_combinations();
            pairs.map(|(&a, &b)| Edge { a, b, weight: 1.0 }).collect::<Vec<_>>()
        };
        let edges = sets.sets.values().flat_map(|set| within(&set.proteins)).collect();
        Ok(Self::new(&sets.origin, sets.labels, edges, false))
    }

    /// The edges between proteins of `names`, and how the labels matched. Fails if none does.
    pub fn resolve(&self, names: &Names) -> Result<(Vec<Edge>, Matched)> {
        let matched = names.match_all(&self.origin, &self.labels)?;
        let edges = renumber(&self.edges, &matched.indices);
        if edges.is_empty() {
            let message = format!(
                "no pair is left, since only {}; give a table that links the ids with `names`",
                matched.describe(names)
            );
            return Err(crate::Error::input(&self.origin, message));
        }
        Ok((edges, matched))
    }

    /// As [`Self::resolve`], with a note of what did not match.
    pub fn resolve_noted(&self, names: &Names, run: &crate::Run) -> Result<Vec<Edge>> {
        let (edges, matched) = self.resolve(names)?;
        matched.noted(&self.origin, names, run);
        Ok(edges)
    }
}

/// The proteins of networks that come without a name table.
pub fn names_of<'a>(networks: impl IntoIterator<Item = &'a Network>) -> Names {
    names_from(networks.into_iter().flat_map(|network| &network.labels))
}

/// The proteins that some labels name. Spellings that differ only in letter case are one protein.
pub fn names_from<'a>(labels: impl IntoIterator<Item = &'a String>) -> Names {
    let spellings = labels.into_iter().into_grouping_map_by(|label| label.to_lowercase()).max();
    let mut names = Names::default();
    spellings.into_values().sorted_unstable().for_each(|id| _ = names.add(id));
    names
}
