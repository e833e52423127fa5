//! A random forest (Breiman 2001) of fully grown trees, for three classes of which class 0 is by far the largest.

mod grow;
mod screen;

use rayon::prelude::*;

use self::grow::Grower;
pub use self::screen::Screen;
use crate::matrix::Matrix;
use crate::progress::{Interrupted, Progress};
use crate::random::stream;

/// The number of classes.
pub const CLASSES: usize = 3;

/// The trees that vote for each class.
pub type Votes = [u32; CLASSES];

const LEAF: u32 = u32::MAX;

/// A split sends values up to `threshold` to node `next`, and the rest to the node after it.
/// In a leaf, `next` is the class.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Node {
    feature: u32,
    threshold: f32,
    next: u32,
}

/// Trees that vote.
#[derive(Debug, Clone, PartialEq)]
pub struct Forest {
    features: usize,
    trees: Vec<Vec<Node>>,
}

/// The class with the most votes; the lowest among equals.
pub fn winner(votes: Votes) -> usize {
    (0..CLASSES).rev().max_by_key(|&class| votes[class]).unwrap_or(0)
}

#[inline]
fn classify(tree: &[Node], sample: &[f32]) -> usize {
    let mut node = tree[0];
    while node.feature != LEAF {
        node =
            tree[node.next as usize + usize::from(sample[node.feature as usize] > node.threshold)];
    }
    node.next as usize
}

/// Moves the samples whose value is at most `threshold` to the front, and returns their number.
fn split(samples: &mut [u32], values: &[f32], threshold: f32, scratch: &mut [u32]) -> usize {
    let mut above = 0;
    for place in 0..samples.len() {
        // Writing to both sides avoids a branch that cannot be predicted.
        let sample = samples[place];
        (samples[place - above], scratch[above]) = (sample, sample);
        above += usize::from(values[sample as usize] > threshold);
    }
    let below = samples.len() - above;
    samples[below..].copy_from_slice(&scratch[..above]);
    below
}

impl Forest {
    /// Grows each tree on a bootstrap of the rows of `samples`, and advances `progress` once a tree.
    /// If `out_of_bag` is given, it receives each row's votes from the trees that did not see it.
    pub fn grow(
        samples: &Matrix,
        classes: &[u8],
        trees: usize,
        seed: u64,
        out_of_bag: Option<&mut Vec<Votes>>,
        progress: &dyn Progress,
    ) -> Result<Self, Interrupted> {
        let grower = Grower::new(samples, classes);
        let is_scored = out_of_bag.is_some();
        let grown = (0..trees).into_par_iter().map(|number| {
            let (tree, unseen) = grower.grow(&mut stream(seed, number));
            let vote = |row: u32| (row, classify(&tree, samples.row(row as usize)) as u8);
            let votes: Vec<(u32, u8)> =
                unseen.into_iter().filter(|_| is_scored).map(vote).collect();
            progress.advance(1).map(|()| (tree, votes))
        });
        let (trees, votes): (Vec<_>, Vec<_>) = grown.collect::<Result<_, _>>()?;
        if let Some(totals) = out_of_bag {
            *totals = vec![[0; CLASSES]; classes.len()];
            votes
                .iter()
                .flatten()
                .for_each(|&(row, class)| totals[row as usize][usize::from(class)] += 1);
        }
        Ok(Self { features: samples.columns(), trees })
    }

    /// The number of trees.
    pub fn trees(&self) -> usize {
        self.trees.len()
    }

    /// The votes for each of these samples, which follow each other in one slice. `screen` must be
    /// this forest's.
    pub fn votes(&self, screen: &Screen, samples: &[f32]) -> Vec<Votes> {
        let cells: Vec<u32> = samples.chunks(self.features).map(|own| screen.cell(own)).collect();
        let column =
            |feature: usize| samples.iter().skip(feature).step_by(self.features).copied().collect();
        let columns: Vec<Vec<f32>> = (0..self.features).map(column).collect();
        let mut votes = vec![[self.trees() as u32, 0, 0]; cells.len()];
        let (mut order, mut right) = (vec![0; cells.len()], vec![0; cells.len()]);
        // All samples go down a tree together, so no step waits for the one before.
        for (number, tree) in self.trees.iter().enumerate() {
            let mut open = vec![(0, 0..screen.select(number, &cells, &mut order))];
            while let Some((index, span)) = open.pop() {
                let (Node { feature, threshold, next }, own) =
                    (tree[index], &mut order[span.clone()]);
                if feature == LEAF && next != 0 {
                    for &sample in &*own {
                        votes[sample as usize][0] -= 1;
                        votes[sample as usize][next as usize] += 1;
                    }
                } else if feature != LEAF && !own.is_empty() {
                    let middle =
                        span.start + split(own, &columns[feature as usize], threshold, &mut right);
                    open.extend([
                        (next as usize, span.start..middle),
                        (next as usize + 1, middle..span.end),
                    ]);
                }
            }
        }
        votes
    }

    /// The forest as plain numbers: for each tree its size, then three numbers a node.
    pub fn to_words(&self) -> Vec<u32> {
        let words = |tree: &Vec<Node>| {
            let nodes =
                tree.iter().flat_map(|node| [node.feature, node.threshold.to_bits(), node.next]);
            [tree.len() as u32].into_iter().chain(nodes).collect::<Vec<_>>()
        };
        self.trees.iter().flat_map(words).collect()
    }

    /// The reverse of [`Self::to_words`]. `None` unless the words are well-formed trees.
    pub fn from_words(mut words: &[u32], features: usize) -> Option<Self> {
        let mut trees = Vec::new();
        while let Some((&size, rest)) = words.split_first() {
            let (nodes, rest) = rest.split_at_checked(3 * size as usize)?;
            let node = |&[feature, threshold, next]: &[u32; 3]| Node {
                feature,
                threshold: f32::from_bits(threshold),
                next,
            };
            let tree: Vec<Node> = nodes.as_chunks().0.iter().map(node).collect();
            // Children follow their parent and belong to it alone, so every walk ends.
            let mut claimed = vec![false; tree.len()];
            let is_sound = |(index, node): (usize, &Node)| match (node.feature, node.next as usize)
            {
                (LEAF, class) => class < CLASSES,
                (feature, next) => {
                    let is_split = (feature as usize) < features
                        && node.threshold.is_finite()
                        && index < next
                        && next + 1 < tree.len();
                    is_split
                        && !(std::mem::replace(&mut claimed[next], true)
                            | std::mem::replace(&mut claimed[next + 1], true))
                }
            };
            if tree.is_empty() || !tree.iter().enumerate().all(is_sound) {
                return None;
            }
            trees.push(tree);
            words = rest;
        }
        (!trees.is_empty() && trees.len() <= usize::from(u16::MAX))
            .then_some(Self { features, trees })
    }
}
