//! A quick, exact upper bound on the votes against class 0.
//!
//! Feature space is cut into a grid, and each cell knows the trees that could vote for another
//! class anywhere in it. A sample skips all other trees, and most lie in cells where too few could.

use rayon::prelude::*;

use super::{Forest, LEAF, Node};

/// The grid has at most `2^CELL_BITS` cells.
const CELL_BITS: usize = 18;
/// The trees whose marks are held a byte to a cell.
const TREES_AT_ONCE: usize = 16;

/// See the module's description.
#[derive(Debug, Clone)]
pub struct Screen {
    /// For each feature, the `2^bits - 1` ascending edges between cells.
    edges: Vec<Vec<f32>>,
    bits: usize,
    /// For each tree, a bit for each cell in which it could vote against class 0.
    marks: Vec<Vec<u8>>,
    /// For each cell, the number of such trees.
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
        let mut screen =
            Self { edges: edges.collect(), bits, marks: Vec::new(), bounds: Vec::new() };
        let cells = 1 << (bits * forest.features);
        let mut bounds = vec![0; cells];
        for trees in forest.trees.chunks(TREES_AT_ONCE) {
            let marks: Vec<_> =
                trees.par_iter().map(|tree| screen.cells_against(tree, cells)).collect();
            for own in &marks {
                bounds.iter_mut().zip(own).for_each(|(bound, &mark)| *bound += u16::from(mark));
            }
            screen.marks.par_extend(marks.par_iter().map(|own| pack(own)));
        }
        Self { bounds, ..screen }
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
    fn cells_against(&self, tree: &[Node], cells: usize) -> Vec<u8> {
        let mut marks = vec![0; cells];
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

    fn mark(&self, region: &[std::ops::Range<usize>], prefix: usize, marks: &mut [u8]) {
        match region {
            [last] => marks[prefix << self.bits..][last.start..last.end.max(last.start)].fill(1),
            [first, rest @ ..] => {
                first.clone().for_each(|cell| self.mark(rest, prefix << self.bits | cell, marks))
            }
            [] => {}
        }
    }

    #[inline]
    pub(super) fn cell(&self, sample: &[f32]) -> u32 {
        let positions = sample.iter().enumerate().map(|(own, &value)| self.position(own, value));
        positions.fold(0, |cell, position| cell << self.bits | position as u32)
    }

    /// The most trees that can vote for another class than 0.
    #[inline]
    pub fn most_against(&self, sample: &[f32]) -> usize {
        self.bounds[self.cell(sample) as usize].into()
    }

    /// Writes the samples in whose cells one tree could vote for another class than 0, and returns
    /// their number.
    pub(super) fn select(&self, tree: usize, cells: &[u32], samples: &mut [u32]) -> usize {
        let marks = &self.marks[tree][..];
        cells.iter().zip(0..).fold(0, |count, (&cell, sample)| {
            samples[count] = sample;
            count + usize::from(marks[cell as usize / 8] >> (cell % 8) & 1)
        })
    }
}

/// Eight zeros or ones to a byte.
fn pack(marks: &[u8]) -> Vec<u8> {
    // The product moves the low bit of each byte into the top one.
    let byte =
        |own: &[u8; 8]| (u64::from_le_bytes(*own).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    marks.as_chunks().0.iter().map(byte).collect()
}
