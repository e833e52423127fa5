//! A quick, exact upper bound on the votes against class 0.
//!
//! Feature space is cut into a grid, and each cell counts the trees that could vote for another
//! class anywhere in it. Most samples lie in cells where too few could, and skip the trees.

use rayon::prelude::*;

use super::{Forest, LEAF, Node};

/// The grid has at most `2^CELL_BITS` cells.
const CELL_BITS: usize = 18;

/// See the module's description.
#[derive(Debug, Clone)]
pub struct Screen {
    /// For each feature, the `2^bits - 1` ascending edges between cells.
    edges: Vec<Vec<f32>>,
    bits: usize,
    bounds: Vec<u16>,
}

impl Screen {
    /// The screen of a forest of up to 18 features.
    pub fn new(forest: &Forest) -> Self {
        let bits = (CELL_BITS / forest.features).min(14);
        // Edges are densest where the trees split most.
        let edges = (0..forest.features as u32).into_par_iter().map(|feature| {
            let splits =
                forest.trees.iter().take(20).flatten().filter(|node| node.feature == feature);
            let mut thresholds: Vec<f32> = splits.map(|node| node.threshold).chain([0.0]).collect();
            thresholds.sort_unstable_by(f32::total_cmp);
            (1..1 << bits).map(|edge| thresholds[(edge * thresholds.len()) >> bits]).collect()
        });
        let mut screen = Self { edges: edges.collect(), bits, bounds: Vec::new() };
        let none = || vec![0_u16; 1 << (bits * forest.features)];
        let add = |mut bounds: Vec<u16>, more: Vec<u16>| {
            bounds.iter_mut().zip(more).for_each(|(bound, more)| *bound += more);
            bounds
        };
        screen.bounds = forest
            .trees
            .par_iter()
            .with_min_len(8)
            .map(|tree| screen.cells_against(tree, none()))
            .reduce(none, add);
        screen
    }

    /// The number of edges below `value`.
    #[inline]
    fn position(&self, feature: usize, value: f32) -> usize {
        let edges = &self.edges[feature];
        (0..self.bits).rev().fold(0, |below, bit| {
            below + (usize::from(value > edges[below + (1 << bit) - 1]) << bit)
        })
    }

    /// Marks the cells that a leaf of another class than 0 reaches.
    fn cells_against(&self, tree: &[Node], mut marks: Vec<u16>) -> Vec<u16> {
        let mut open = vec![(0, vec![0..1 << self.bits; self.edges.len()])];
        while let Some((index, mut region)) = open.pop() {
            let Node { feature, threshold, next } = tree[index];
            if feature != LEAF {
                let (feature, mut right) = (feature as usize, region.clone());
                let cell = self.position(feature, threshold);
                region[feature].end = region[feature].end.min(cell + 1);
                right[feature].start = right[feature].start.max(cell);
                open.extend([(next as usize, region), (next as usize + 1, right)]);
            } else if next != 0 {
                self.mark(&region, 0, &mut marks);
            }
        }
        marks
    }

    fn mark(&self, region: &[std::ops::Range<usize>], prefix: usize, marks: &mut [u16]) {
        match region {
            [last] => marks[prefix << self.bits..][last.start..last.end.max(last.start)].fill(1),
            [first, rest @ ..] => {
                first.clone().for_each(|cell| self.mark(rest, prefix << self.bits | cell, marks))
            }
            [] => {}
        }
    }

    /// The most trees that can vote for another class than 0.
    #[inline]
    pub fn most_against(&self, sample: &[f32]) -> usize {
        let cell = sample
            .iter()
            .enumerate()
            .fold(0, |cell, (feature, &value)| cell << self.bits | self.position(feature, value));
        self.bounds[cell].into()
    }
}
