//! Overlapping clusters of a weighted graph.
//!
//! Edges are weighted by the neighbours that their ends share, and MCL finds cores at a coarse
//! and a fine scale. Each core then sheds its loose members and takes in the outsiders that are
//! tied to it nearly as well as a member is, whichever other core they belong to.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::graph::{Edge, groups, neighbours, shared_neighbours};
use crate::mcl::mcl;
use crate::progress::{Interrupted, Progress};

const INFLATIONS: [f32; 2] = [2.0, 5.0];
/// A member stays, and an outsider joins, if its ties reach this share of a mean member's.
const STAYS: f32 = 0.4;
const JOINS: f32 = 0.8;
/// The least mean weight of a cluster's pairs, as a share of a full weight.
const LEAST_DENSITY: f64 = 0.25;
/// An edge is an outlier above this many times the median node's heaviest edge.
const OUTLIER: f32 = 2.0;
/// Of two clusters that match better than this, only the more confident stays.
const MOST_OVERLAP: f64 = 0.8;

/// Nodes that belong together, and how sure that is.
#[derive(Debug, Clone, PartialEq)]
pub struct Cluster {
    /// The nodes, ascending.
    pub nodes: Vec<u32>,
    /// The mean weight of its pairs, as a share of the graph's largest weight that is no outlier.
    pub density: f64,
    /// The share of the weight of its nodes' edges that stays inside.
    pub cohesion: f64,
}

impl Cluster {
    /// From 0 to 1. A larger cluster has more edges to vouch for it, so its density counts for more.
    pub fn confidence(&self) -> f64 {
        let size = self.nodes.len() as f64;
        (self.density * self.cohesion).sqrt() * (size - 1.0) / size
    }
}

/// The largest weight that is no outlier, so that a few heavy edges do not make all others weak.
fn full_weight(lists: &[Vec<(u32, f32)>]) -> f32 {
    let heaviest = |list: &Vec<(u32, f32)>| list.iter().map(|entry| entry.1).reduce(f32::max);
    let mut heaviest: Vec<f32> =
        lists.iter().filter_map(heaviest).filter(|&own| own > 0.0).collect();
    heaviest.sort_unstable_by(f32::total_cmp);
    let fence = OUTLIER * heaviest.get(heaviest.len().saturating_sub(1) / 2).unwrap_or(&1.0);
    heaviest.into_iter().rfind(|&weight| weight <= fence).unwrap_or(1.0)
}

/// Measures groups of two nodes or more, and puts the most confident first.
pub fn measure(nodes: usize, edges: &[Edge], groups: Vec<Vec<u32>>) -> Vec<Cluster> {
    let lists = neighbours(nodes, edges);
    let full = full_weight(&lists);
    let measure = |nodes: Vec<u32>| {
        let (mut leaving, mut twice_inside, mut twice_filled) = (0.0, 0.0, 0.0);
        for (other, weight) in nodes.iter().flat_map(|&node| &lists[node as usize]) {
            let share = f64::from(*weight) / f64::from(full);
            if nodes.binary_search(other).is_ok() {
                twice_inside += share;
                twice_filled += share.min(1.0);
            } else {
                leaving += share;
            }
        }
        let cohesion = twice_inside / (twice_inside + 2.0 * leaving).max(f64::MIN_POSITIVE);
        Cluster {
            density: twice_filled / (nodes.len() * (nodes.len() - 1)) as f64,
            cohesion,
            nodes,
        }
    };
    let mut clusters: Vec<Cluster> =
        groups.into_par_iter().filter(|group| group.len() > 1).map(measure).collect();
    clusters.sort_by(|a, b| {
        b.confidence().total_cmp(&a.confidence()).then_with(|| a.nodes.cmp(&b.nodes))
    });
    clusters
}

/// The clusters, the most confident first. Weights must be positive.
pub fn overlapping(
    nodes: usize,
    edges: &[Edge],
    progress: &dyn Progress,
) -> Result<Vec<Cluster>, Interrupted> {
    let similarity = shared_neighbours(nodes, edges);
    let reweigh = |exponent: f32| {
        edges
            .iter()
            .zip(&similarity)
            .map(|(edge, similarity)| Edge {
                weight: edge.weight * similarity.powf(exponent),
                ..*edge
            })
            .collect::<Vec<_>>()
    };
    let (sharp, ties) = (reweigh(1.0), neighbours(nodes, &reweigh(0.5)));
    let mut cores = Vec::new();
    for inflation in INFLATIONS {
        cores.extend(
            groups(&mcl(nodes, &sharp, inflation, progress)?)
                .into_iter()
                .filter(|core| core.len() > 1),
        );
    }
    let mut clusters =
        measure(nodes, edges, cores.par_iter().map(|core| refine(core, &ties)).collect());

    let mut holders: Vec<Vec<(usize, usize)>> = vec![Vec::new(); nodes];
    let mut kept = 0;
    clusters.retain(|Cluster { nodes, density, .. }| {
        let mut shared = BTreeMap::<(usize, usize), usize>::new();
        nodes
            .iter()
            .flat_map(|&node| &holders[node as usize])
            .for_each(|&holder| *shared.entry(holder).or_default() += 1);
        let is_new = shared.into_iter().all(|((_, size), shared)| {
            shared.pow(2) as f64 <= MOST_OVERLAP * (size * nodes.len()) as f64
        });
        let stays = is_new && *density >= LEAST_DENSITY;
        if stays {
            kept += 1;
            nodes.iter().for_each(|&node| holders[node as usize].push((kept, nodes.len())));
        }
        stays
    });
    Ok(clusters)
}

fn refine(core: &[u32], ties: &[Vec<(u32, f32)>]) -> Vec<u32> {
    let mut pulls = BTreeMap::<u32, f32>::new();
    core.iter()
        .flat_map(|&node| &ties[node as usize])
        .for_each(|&(other, weight)| *pulls.entry(other).or_default() += weight);
    let size = core.len() as f32;
    let usual = core.iter().filter_map(|node| pulls.get(node)).sum::<f32>() / size;
    // An outsider has one more member to be tied to.
    let bar = |node: &u32| {
        if core.binary_search(node).is_ok() {
            STAYS * usual
        } else {
            JOINS * usual * size / (size - 1.0)
        }
    };
    pulls.into_iter().filter(|(node, pull)| *pull >= bar(node)).map(|found| found.0).collect()
}
