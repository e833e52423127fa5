//! Agglomerative hierarchical clustering, by single or average linkage, of items whose pairs have a depth.

use serde::{Deserialize, Serialize};

use crate::matrix::Matrix;
use crate::window::PairDepth;

/// How deep two clusters hold together.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Linkage {
    /// As deep as their deepest pair. Clusters are then connected components.
    Single,
    /// As deep as their pairs on average, which resists chaining.
    Average,
}

/// Two nodes joined into a new one. Items are nodes `0..n`, and merge `i` is node `n + i`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Merge {
    /// The nodes that are joined.
    pub children: [usize; 2],
    /// The depth to which they hold together.
    pub depth: f64,
}

/// All merges of `items` items, deepest first.
#[derive(Debug, Clone, PartialEq)]
pub struct Tree {
    /// The number of items.
    pub items: usize,
    /// One fewer than the items.
    pub merges: Vec<Merge>,
}

impl Tree {
    /// Clusters `items` items. Pairs that are not listed have the depth `floor`.
    pub fn new(items: usize, pairs: &[PairDepth], floor: u32, linkage: Linkage) -> Self {
        let mut distances = vec![-(floor as f32); items * items.saturating_sub(1) / 2];
        for pair in pairs {
            let (a, b) = (pair.a as usize, pair.b as usize);
            distances[a * (2 * items - a - 1) / 2 + (b - a - 1)] = -(pair.depth as f32);
        }
        Self::of_distances(items, distances, linkage)
    }

    /// Average linkage of rows, whose dot product is their depth.
    pub fn of_rows(rows: &Matrix) -> Self {
        const TILE: usize = 128;
        let (items, mut distances) = (rows.rows(), Vec::new());
        for top in (0..items).step_by(TILE) {
            let tile = rows.products(top..items.min(top + TILE), 0..items);
            (0..tile.rows()).for_each(|row| {
                distances.extend(tile.row(row)[top + row + 1..].iter().map(|product| -product))
            });
        }
        Self::of_distances(items, distances, Linkage::Average)
    }

    fn of_distances(items: usize, mut distances: Vec<f32>, linkage: Linkage) -> Self {
        let method = match linkage {
            Linkage::Single => kodama::Method::Single,
            Linkage::Average => kodama::Method::Average,
        };
        let merge = |step: &kodama::Step<f32>| Merge {
            children: [step.cluster1, step.cluster2],
            depth: f64::from(0.0 - step.dissimilarity),
        };
        let merges =
            kodama::linkage(&mut distances, items, method).steps().iter().map(merge).collect();
        Self { items, merges }
    }

    /// For each item, the largest node that holds it and is deeper than `depth`.
    pub fn cut(&self, depth: f64) -> Vec<usize> {
        let deeper = self.merges.partition_point(|merge| merge.depth > depth);
        let mut tops: Vec<usize> = (0..self.items + deeper).collect();
        for (i, merge) in self.merges[..deeper].iter().enumerate().rev() {
            for child in merge.children {
                tops[child] = tops[self.items + i];
            }
        }
        tops.truncate(self.items);
        tops
    }
}
