//! Growing one tree by Gini impurity. Each feature is sorted once, for all trees.

use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::{CLASSES, LEAF, Node, Votes, winner};
use crate::matrix::Matrix;
use crate::random::Stream;

#[derive(Clone, Copy, Default)]
struct Entry {
    value: f32,
    row: u32,
    class: u8,
    /// How often the bootstrap drew the row.
    weight: u8,
}

pub(super) struct Grower {
    /// For each feature, all rows in its order.
    sorted: Vec<Vec<Entry>>,
}

struct Split {
    purity: f64,
    feature: usize,
    /// The entries that go left, and their classes.
    size: usize,
    left: Votes,
}

impl Grower {
    pub fn new(samples: &Matrix, classes: &[u8]) -> Self {
        let sort = |feature: usize| {
            let entry = |(&class, row): (&u8, u32)| Entry {
                value: samples.row(row as usize)[feature],
                row,
                class,
                weight: 0,
            };
            let mut entries: Vec<Entry> = classes.iter().zip(0..).map(entry).collect();
            entries.sort_by(|a, b| a.value.total_cmp(&b.value));
            entries
        };
        Self { sorted: (0..samples.columns()).into_par_iter().map(sort).collect() }
    }

    /// A tree, and the rows that its bootstrap missed.
    pub fn grow(&self, random: &mut Stream) -> (Vec<Node>, Vec<u32>) {
        let rows = self.sorted[0].len();
        let mut weights = vec![0_u8; rows];
        (0..rows).for_each(|_| weights[random.random_range(0..rows as u32) as usize] += 1);
        let weigh = |entries: &Vec<Entry>| {
            let mut drawn: Vec<Entry> = entries
                .iter()
                .map(|&entry| Entry { weight: weights[entry.row as usize], ..entry })
                .collect();
            let size = move_to_front(&mut drawn, &mut vec![Entry::default(); rows], |entry| {
                entry.weight > 0
            });
            drawn.truncate(size);
            drawn
        };
        let mut lists: Vec<Vec<Entry>> = self.sorted.iter().map(weigh).collect();
        let mut total = [0; CLASSES];
        lists[0]
            .iter()
            .for_each(|entry| total[usize::from(entry.class)] += u32::from(entry.weight));

        let leaf = |votes| Node { feature: LEAF, threshold: 0.0, next: winner(votes) as u32 };
        let (mut tree, mut open) = (vec![leaf(total)], vec![(0, 0..lists[0].len(), total)]);
        let (mut goes_left, mut spare) = (vec![false; rows], vec![Entry::default(); rows]);
        while let Some((node, range, total)) = open.pop() {
            let Some(Split { feature, size, left, .. }) = choose(&lists, &range, total, random)
            else {
                continue;
            };
            let (middle, right) =
                (range.start + size, std::array::from_fn(|class| total[class] - left[class]));
            let (below, above) = (lists[feature][middle - 1].value, lists[feature][middle].value);
            let threshold =
                Some(below.midpoint(above)).filter(|&between| between < above).unwrap_or(below);
            if lists.len() > 1 {
                range.clone().for_each(|i| goes_left[lists[feature][i].row as usize] = i < middle);
            }
            for (_, list) in lists.iter_mut().enumerate().filter(|(other, _)| *other != feature) {
                move_to_front(&mut list[range.clone()], &mut spare, |entry| {
                    goes_left[entry.row as usize]
                });
            }
            tree[node] = Node { feature: feature as u32, threshold, next: tree.len() as u32 };
            open.extend([
                (tree.len(), range.start..middle, left),
                (tree.len() + 1, middle..range.end, right),
            ]);
            tree.extend([leaf(left), leaf(right)]);
        }
        (tree, (0..rows as u32).filter(|&row| weights[row as usize] == 0).collect())
    }
}

/// A stable partition without branches. Returns how many entries pass.
fn move_to_front(
    entries: &mut [Entry],
    spare: &mut [Entry],
    passes: impl Fn(Entry) -> bool,
) -> usize {
    let mut front = 0;
    for i in 0..entries.len() {
        let entry = entries[i];
        (entries[front], spare[i - front]) = (entry, entry);
        front += usize::from(passes(entry));
    }
    let back = entries.len() - front;
    entries[front..].copy_from_slice(&spare[..back]);
    front
}

/// The best split among the square root of the features, drawn from those that vary.
fn choose(
    lists: &[Vec<Entry>],
    range: &Range<usize>,
    total: Votes,
    random: &mut Stream,
) -> Option<Split> {
    if total.iter().filter(|&&weight| weight > 0).count() < 2 {
        return None;
    }
    let mut features: Vec<usize> = (0..lists.len()).collect();
    features.shuffle(random);
    let splits = features
        .into_iter()
        .filter_map(|feature| best_split(&lists[feature][range.clone()], feature, total));
    splits.take(lists.len().isqrt()).max_by(|a, b| a.purity.total_cmp(&b.purity))
}

fn best_split(entries: &[Entry], feature: usize, total: Votes) -> Option<Split> {
    let purity = |side: Votes| {
        side.iter().map(|&weight| f64::from(weight).powi(2)).sum::<f64>()
            / f64::from(side.iter().sum::<u32>())
    };
    let mut best: Option<Split> = None;
    let mut consider = |size: usize, left: Votes| {
        let purity = purity(left) + purity(std::array::from_fn(|class| total[class] - left[class]));
        if best.as_ref().is_none_or(|best| purity > best.purity) {
            best = Some(Split { purity, feature, size, left });
        }
    };
    // The best split never lies inside a run of one class, so only the ends of runs are scored.
    let (mut left, mut size, mut earlier_class) = ([0; CLASSES], 0, None);
    for tied in entries.chunk_by(|a, b| a.value == b.value) {
        let class =
            Some(tied[0].class).filter(|&class| tied[1..].iter().all(|entry| entry.class == class));
        if size > 0 && (class.is_none() || class != earlier_class) {
            consider(size, left);
        }
        for entry in tied {
            left = std::array::from_fn(|class| {
                left[class] + u32::from(entry.weight) * u32::from(usize::from(entry.class) == class)
            });
        }
        (size, earlier_class) = (size + tied.len(), class);
    }
    best
}
