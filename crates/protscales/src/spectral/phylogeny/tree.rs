//! Building the tree: average linkage of gene content within each taxon, and then of the taxa.

use itertools::Itertools;
use protscales_numerics::Matrix;
use protscales_numerics::linkage::Tree;

use super::{INNER, Phylogeny, TaxaOrigin};
use crate::data::taxonomy::RANKS;
use crate::spectral::Model;

/// The components that stand for a genome's gene content.
const COMPONENTS: usize = 100;
/// Linkage costs the square of a group's size, so larger groups are halved first, by 2-means.
const LARGEST_GROUP: usize = 1200;
const HALVING_ROUNDS: usize = 5;
/// Without taxa, the tree is cut into this many clades.
const CLADES: usize = 20;

/// A genome, or the join of two nodes, with the sum of its genomes' directions.
struct Node {
    children: Option<[usize; 2]>,
    sum: Vec<f32>,
    size: usize,
}

struct Builder<'a> {
    nodes: Vec<Node>,
    lineages: &'a [[u32; RANKS.len()]],
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

impl Builder<'_> {
    fn join(&mut self, children: [usize; 2]) -> usize {
        let [a, b] = children.map(|own| &self.nodes[own]);
        let (sum, size) = (a.sum.iter().zip(&b.sum).map(|(x, y)| x + y).collect(), a.size + b.size);
        self.nodes.push(Node { children: Some(children), sum, size });
        self.nodes.len() - 1
    }

    fn halve(&self, group: &[usize]) -> (Vec<usize>, Vec<usize>) {
        let sum = |own: usize| &self.nodes[own].sum[..];
        let farthest = |from: usize| {
            group
                .iter()
                .copied()
                .min_by(|&a, &b| dot(sum(a), sum(from)).total_cmp(&dot(sum(b), sum(from))))
        };
        let first = farthest(group[0]).unwrap_or_default();
        let (mut halves, width) =
            ((vec![first], Vec::from_iter(farthest(first))), sum(first).len());
        for _ in 0..HALVING_ROUNDS {
            let [left, right] = [&halves.0, &halves.1].map(|half| {
                let total =
                    (0..width).map(|k| half.iter().map(|&own| sum(own)[k]).sum()).collect_vec();
                let length = dot(&total, &total).sqrt();
                total.into_iter().map(|x: f32| x / length).collect_vec()
            });
            halves = group.iter().partition(|&&own| dot(sum(own), &left) > dot(sum(own), &right));
        }
        // Identical genomes cannot be parted by their content.
        let (left, right) = group.split_at(group.len() / 2);
        if halves.0.len().min(halves.1.len()) * 50 < group.len() {
            (left.into(), right.into())
        } else {
            halves
        }
    }

    /// Joins some nodes into one.
    fn link(&mut self, mut group: Vec<usize>) -> usize {
        if group.len() > LARGEST_GROUP {
            let (left, right) = self.halve(&group);
            let halves = [self.link(left), self.link(right)];
            return self.join(halves);
        }
        if group.len() > 1 {
            let means = Matrix::from_rows(group.len(), self.nodes[0].sum.len(), |row, mean| {
                let Node { sum, size, .. } = &self.nodes[group[row]];
                mean.iter_mut().zip(sum).for_each(|(x, sum)| *x = sum / *size as f32);
            });
            for merge in Tree::of_rows(&means).merges {
                group.push(self.join(merge.children.map(|child| group[child])));
            }
        }
        group[group.len() - 1]
    }

    /// The node of some genomes that agree in the ranks before `rank`.
    fn taxon(&mut self, genomes: Vec<usize>, rank: usize) -> usize {
        if rank == RANKS.len() {
            return self.link(genomes);
        }
        let taxa = genomes.into_iter().into_group_map_by(|&own| self.lineages[own][rank]);
        let parts = taxa.into_iter().sorted().map(|(_, own)| self.taxon(own, rank + 1)).collect();
        self.link(parts)
    }
}

/// Each node's parent and genome, in preorder with the larger branch first.
pub(super) fn build(model: &Model, lineages: &[[u32; RANKS.len()]]) -> (Vec<u32>, Vec<u32>) {
    let directions = model.genome_directions(&(0..lineages.len()).collect_vec(), COMPONENTS);
    let leaf = |genome| Node { children: None, sum: directions.row(genome).into(), size: 1 };
    let mut builder = Builder { nodes: (0..lineages.len()).map(leaf).collect(), lineages };
    let mut waiting = vec![(builder.taxon((0..lineages.len()).collect(), 0), 0)];
    let (mut parents, mut genomes) = (Vec::new(), Vec::new());
    while let Some((node, parent)) = waiting.pop() {
        let children = builder.nodes[node].children;
        let by_size = children.into_iter().flatten().sorted_by_key(|&own| builder.nodes[own].size);
        waiting.extend(by_size.map(|child| (child, parents.len() as u32)));
        parents.push(parent);
        genomes.push(if children.is_some() { INNER } else { node as u32 });
    }
    (parents, genomes)
}

impl Phylogeny {
    /// For each node, how many of the leaves below it pass a test.
    fn sizes(&self, counts: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut sizes = vec![0; self.parents.len()];
        self.leaves()
            .enumerate()
            .for_each(|(leaf, (node, _))| sizes[node as usize] = counts(leaf).into());
        (1..sizes.len()).rev().for_each(|node| sizes[self.parents[node] as usize] += sizes[node]);
        sizes
    }

    /// Puts numbered clades in the place of phyla, by splitting the largest again and again.
    pub(super) fn name_clades(&mut self) {
        let (sizes, mut clades) = (self.sizes(|_| true), vec![0]);
        while clades.len() < CLADES.min(sizes[0]) {
            let largest = clades
                .swap_remove(clades.iter().position_max_by_key(|&&own| sizes[own]).unwrap_or(0));
            clades.extend([largest + 1, largest + 2 * sizes[largest + 1]]);
        }
        clades.sort_unstable();
        for (node, genome) in self.leaves().collect_vec() {
            self.lineages[genome][0] = clades.partition_point(|&own| own <= node as usize) as u32;
        }
        let names = (1..=clades.len()).map(|number| format!("clade {number}"));
        (self.taxa[0], self.origin) =
            ([String::new()].into_iter().chain(names).collect(), TaxaOrigin::Unknown);
    }

    /// The tree of every `step`th genome.
    #[must_use]
    pub(crate) fn thinned(&self, step: usize) -> Self {
        let sizes = self.sizes(|leaf| leaf % step == 0);
        let (mut parents, mut genomes, mut places) = (Vec::new(), Vec::new(), vec![0; sizes.len()]);
        for (node, &size) in sizes.iter().enumerate() {
            // An inner node stays only if both of its branches do, and the first of those follows it.
            let stays =
                size > 0 && (self.genomes[node] != INNER || (1..size).contains(&sizes[node + 1]));
            places[node] = places[self.parents[node] as usize];
            if stays {
                parents.push(std::mem::replace(&mut places[node], genomes.len() as u32));
                genomes.push(self.genomes[node]);
            }
        }
        Self { parents, genomes, ..self.clone() }
    }
}
