//! Markov clustering (van Dongen 2000) of a sparse graph.
//!
//! Three things make it fast. Columns that flow to the same place are expanded together, as the
//! lanes of one vector. The small flows that are pruned are not lost: they are pooled into one
//! background column, which lets pruning be far harder for the same clusters. And most paths of two
//! steps join two small flows, so they carry next to nothing and are not followed.

use rayon::prelude::*;

use crate::graph::{Edge, components, neighbours};
use crate::progress::{Interrupted, Progress};
use crate::simd::{power, vectorised};

const LANES: usize = 8;
/// Smaller shares of a column go to the background.
const LEAST_FLOW: f32 = 2.5e-4;
/// A path is followed if it carries this share of the flow along its column's strongest path, or
/// lies in the same octave as one that does.
const LEAST_PATH: f32 = 1.4e-4;
/// The entries of one flow matrix, which bounds the memory of a large graph.
const MOST_ENTRIES: usize = 24_000_000;
/// A clique costs the cube of its size. In a graph that would cost more than one of this size, a
/// node starts with only this many of its strongest edges, as the `mcl` program selects them.
const MOST_EDGES: usize = 1100;
/// Entries are sorted only by their power of two, which is all that following paths needs.
const OCTAVES: usize = 16;
const MOST_ROUNDS: usize = 200;
/// The flow has settled once each column is this close to being even.
const SETTLED: f32 = 1e-4;

type Lanes = [f32; LANES];

/// The flow out of one node. Its largest entry comes first, and the others are ordered by [`octave`].
#[derive(Clone, Default)]
struct Column {
    entries: Vec<(u32, f32)>,
    /// Where the entries of each octave end. [`MOST_ENTRIES`] keeps a column under 5,000 entries.
    ends: [u16; OCTAVES],
    /// The share that follows the background.
    pooled: f32,
}

struct Flow {
    columns: Vec<Column>,
    /// For each node, its share of the background now and after one more step.
    background: Vec<[f32; 2]>,
}

/// For each node, the lowest node of its cluster. Weights must be positive.
///
/// ```
/// # use protscales_numerics::{graph::Edge, mcl::mcl, progress::Silent};
/// let edges = [(0, 1, 1.0), (1, 2, 0.1), (2, 3, 1.0)].map(|(a, b, weight)| Edge { a, b, weight });
/// assert_eq!(mcl(4, &edges, 2.0, &Silent), Ok(vec![0, 0, 2, 2]));
/// ```
pub fn mcl(
    nodes: usize,
    edges: &[Edge],
    inflation: f32,
    progress: &dyn Progress,
) -> Result<Vec<u32>, Interrupted> {
    let mut neighbours = neighbours(nodes, edges);
    if neighbours.iter().map(|own| own.len().pow(2)).sum::<usize>() > MOST_EDGES.pow(3) {
        for entries in neighbours.iter_mut().filter(|own| own.len() > MOST_EDGES) {
            entries.select_nth_unstable_by_key(MOST_EDGES, rank);
            entries.truncate(MOST_EDGES);
            entries.shrink_to(MOST_EDGES + 1);
        }
    }
    let start = |(node, entries)| Column::with_loop(entries, node as u32, most_entries(nodes));
    let columns = neighbours.into_par_iter().enumerate().map(start).collect();
    let mut flow = Flow { columns, background: vec![[0.0; 2]; nodes] };
    for _ in 0..MOST_ROUNDS {
        if flow.step(inflation, progress)? {
            break;
        }
    }
    // Attractors join all that they flow to. A node between two clusters follows its largest flow.
    let links = flow.columns.iter().zip(0..).flat_map(|(column, node)| {
        let attracts = column.entries.iter().any(|entry| entry.0 == node);
        column
            .entries
            .iter()
            .take(if attracts { usize::MAX } else { 1 })
            .map(move |entry| (node, entry.0))
    });
    Ok(components(nodes, links))
}

fn most_entries(nodes: usize) -> usize {
    (MOST_ENTRIES / nodes).max(50)
}

/// Sorts the largest entry first.
fn rank(entry: &(u32, f32)) -> u64 {
    u64::from(!entry.1.to_bits()) << 32 | u64::from(entry.0)
}

/// A share below [`LEAST_FLOW`] in whole units of 2^-32, whose sums do not depend on the order of
/// the threads. Unlike a cast, this vectorises.
#[inline(always)]
fn units(share: f32) -> u32 {
    const ROUNDER: f32 = 1.0 / 512.0;
    (share + ROUNDER).to_bits() - ROUNDER.to_bits()
}

/// How often one must be halved to reach `share`. The last octave holds all smaller shares.
#[inline(always)]
fn octave(share: f32) -> usize {
    ((1.0_f32.to_bits().saturating_sub(share.to_bits()) >> 23) as usize).min(OCTAVES - 1)
}

impl Column {
    fn with_loop(mut entries: Vec<(u32, f32)>, node: u32, most: usize) -> Self {
        let largest = entries.iter().map(|entry| entry.1).reduce(f32::max).unwrap_or(1.0);
        entries.push((node, largest));
        let total: f32 = entries.iter().map(|entry| entry.1 / largest).sum();
        entries.iter_mut().for_each(|entry| entry.1 = entry.1 / largest / total);
        Self::new(&mut entries, most)
    }

    fn new(unsorted: &mut Vec<(u32, f32)>, most: usize) -> Self {
        if unsorted.len() > most {
            unsorted.select_nth_unstable_by_key(most, rank);
            unsorted.truncate(most);
        }
        // A counting sort, in which each octave's start moves on to its end.
        let mut ends = [0_u16; OCTAVES];
        unsorted.iter().for_each(|entry| ends[octave(entry.1)] += 1);
        ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let mut entries = vec![(0, 0.0); unsorted.len()];
        for &entry in unsorted.iter() {
            let end = &mut ends[octave(entry.1)];
            entries[usize::from(*end)] = entry;
            *end += 1;
        }
        let largest = (0..entries.len()).min_by_key(|&i| rank(&entries[i])).unwrap_or(0);
        entries.swap(0, largest);
        let pooled = 1.0 - entries.iter().map(|entry| entry.1).sum::<f32>();
        Self { entries, ends, pooled: if pooled > 1e-6 { pooled } else { 0.0 } }
    }

    fn is_even(&self) -> bool {
        let squares: f32 = self.entries.iter().map(|entry| entry.1 * entry.1).sum();
        (self.entries[0].1 - squares) * (self.entries.len() as f32) < SETTLED
    }
}

impl Flow {
    /// Expands and inflates once, and says whether the flow has settled.
    fn step(&mut self, inflation: f32, progress: &dyn Progress) -> Result<bool, Interrupted> {
        let nodes = self.columns.len();
        let top = |node: u32| self.columns[node as usize].entries[0].0;
        // All of a finished column's flow ends at a node that keeps it.
        let is_whole = |node: u32| {
            self.columns[node as usize].entries.len() == 1
                && self.columns[node as usize].pooled == 0.0
        };
        let is_finished =
            |node: u32| is_whole(node) && is_whole(top(node)) && top(top(node)) == top(node);
        let mut open: Vec<u32> = (0..nodes as u32).filter(|&node| !is_finished(node)).collect();
        open.sort_by_cached_key(|&node| (top(top(top(node))), top(top(node)), top(node)));

        let parts = 4 * rayon::current_num_threads();
        let part_size = open.len().div_ceil(parts).max(256).next_multiple_of(LANES);
        let parts = open.par_chunks(part_size).with_max_len(1).map(|part| {
            let (mut workspace, mut columns) =
                (Workspace::new(self), Vec::with_capacity(part.len()));
            for group in part.chunks(LANES) {
                vectorised!(workspace.advance(group, inflation, &mut columns));
                progress.advance(0)?;
            }
            Ok((columns, workspace.pooled))
        });
        let (columns, pooled): (Vec<_>, Vec<_>) = parts.collect::<Result<_, _>>()?;

        let mut settled = true;
        for (&node, column) in open.iter().zip(columns.into_iter().flatten()) {
            settled &= column.is_even();
            self.columns[node as usize] = column;
        }
        self.set_background(
            (0..nodes).map(|node| pooled.iter().map(|part| part[node]).sum()).collect(),
        );
        Ok(settled)
    }

    fn set_background(&mut self, pooled: Vec<u64>) {
        let total = pooled.iter().sum::<u64>().max(1) as f32;
        let shares: Vec<f32> = pooled.into_iter().map(|units| units as f32 / total).collect();
        let staying: f32 =
            self.columns.iter().zip(&shares).map(|(column, share)| column.pooled * share).sum();
        self.background = shares.iter().map(|&share| [share, share * staying]).collect();
        for (column, &share) in self.columns.iter().zip(&shares).filter(|pair| *pair.1 > 0.0) {
            column
                .entries
                .iter()
                .for_each(|&(node, flow)| self.background[node as usize][1] += share * flow);
        }
    }
}

/// One thread's room to work on a group of columns. `rows` is zero between groups.
struct Workspace<'a> {
    flow: &'a Flow,
    rows: Vec<Lanes>,
    /// The entries that were last added to `rows`.
    added: Vec<&'a [(u32, f32)]>,
    is_listed: Vec<bool>,
    /// The rows that were reached, and their nodes.
    listed: Vec<Lanes>,
    nodes: Vec<u32>,
    kept: [Vec<(u32, f32)>; LANES],
    pooled: Vec<u64>,
}

impl<'a> Workspace<'a> {
    fn new(flow: &'a Flow) -> Self {
        let nodes = flow.columns.len();
        Self {
            flow,
            rows: vec![Lanes::default(); nodes],
            added: Vec::new(),
            is_listed: vec![false; nodes],
            listed: Vec::new(),
            nodes: vec![0; nodes + 1],
            kept: Default::default(),
            pooled: vec![0; nodes],
        }
    }

    /// Moves the rows that `added` reaches to `listed`.
    #[inline(always)]
    fn list(&mut self) {
        let (rows, is_listed, nodes) =
            (&mut self.rows[..], &mut self.is_listed[..], &mut self.nodes[..]);
        let mut count = 0;
        if self.added.iter().map(|entries| entries.len()).sum::<usize>() > 2 * rows.len() {
            count = rows.len();
            nodes.iter_mut().zip(0..).for_each(|(place, node)| *place = node);
        } else {
            for entries in &self.added {
                for &(node, _) in *entries {
                    // Writing every node avoids a branch that cannot be predicted.
                    nodes[count] = node;
                    count += usize::from(!std::mem::replace(&mut is_listed[node as usize], true));
                }
            }
        }
        self.added.clear();
        self.listed.resize(count, Lanes::default());
        for (&node, row) in nodes.iter().zip(&mut self.listed) {
            is_listed[node as usize] = false;
            *row = std::mem::take(&mut rows[node as usize]);
        }
    }

    /// Adds the next state of a group of columns to `columns`.
    #[inline(always)]
    fn advance(&mut self, group: &[u32], inflation: f32, columns: &mut Vec<Column>) {
        self.expand(group);
        let totals = self.inflate(inflation).map(|total| total.max(1.0));
        let scale = totals.map(f32::recip);
        // A column keeps its largest entry, which is one, however wide it is.
        let least = totals.map(|total| (LEAST_FLOW * total).min(0.999));
        for (&node, row) in self.nodes.iter().zip(&self.listed) {
            let mut keeps = 0_u32;
            for lane in 0..LANES {
                keeps |= u32::from(row[lane] >= least[lane]) << lane;
            }
            let lost: [u32; LANES] = std::array::from_fn(|lane| {
                units(if row[lane] >= least[lane] { 0.0 } else { row[lane] * scale[lane] })
            });
            let lost: u32 = lost.iter().sum();
            self.pooled[node as usize] += u64::from(lost);
            while keeps != 0 {
                let lane = keeps.trailing_zeros() as usize;
                self.kept[lane].push((node, row[lane] * scale[lane]));
                keeps &= keeps - 1;
            }
        }
        let most = most_entries(self.rows.len());
        columns.extend(self.kept[..group.len()].iter_mut().map(|kept| Column::new(kept, most)));
        self.kept.iter_mut().for_each(Vec::clear);
    }

    /// Leaves the flow after two steps in `listed`.
    #[inline(always)]
    fn expand(&mut self, group: &[u32]) {
        let Flow { columns, background } = self.flow;
        let (mut pooled_first, mut pooled_second) = ([0.0; LANES], [0.0; LANES]);
        let mut inverse_least_path = [0.0; LANES];
        for (lane, &column) in group.iter().enumerate() {
            let Column { entries, pooled, .. } = &columns[column as usize];
            entries.iter().for_each(|&(node, share)| self.rows[node as usize][lane] = share);
            self.added.push(entries);
            pooled_first[lane] = *pooled;
            let (top, first) = entries[0];
            inverse_least_path[lane] =
                (LEAST_PATH * first * columns[top as usize].entries[0].1).recip();
        }
        self.list();
        for (&middle, first) in self.nodes.iter().zip(&self.listed) {
            let Column { entries, ends, pooled } = &columns[middle as usize];
            // The lane that sends most this way decides how far down the entries all follow.
            let reach = (0..LANES)
                .map(|lane| (first[lane] * inverse_least_path[lane]).to_bits())
                .fold(0, u32::max);
            let least = f32::from_bits(reach).recip();
            self.added.push(&entries[..ends[octave(least)].into()]);
            pooled_second = std::array::from_fn(|lane| pooled_second[lane] + pooled * first[lane]);
        }
        let rows = &mut self.rows[..];
        for (&entries, &first) in self.added.iter().zip(&self.listed) {
            for &(node, second) in entries {
                let row = &mut rows[node as usize];
                *row = std::array::from_fn(|lane| second.mul_add(first[lane], row[lane]));
            }
        }
        self.list();
        for (&node, row) in self.nodes.iter().zip(&mut self.listed) {
            let [now, later] = background[node as usize];
            *row = std::array::from_fn(|lane| {
                row[lane] + now * pooled_second[lane] + later * pooled_first[lane]
            });
        }
    }

    /// Scales each column of `listed` to a largest entry of one, raises it, and returns its sum.
    #[inline(always)]
    fn inflate(&mut self, inflation: f32) -> Lanes {
        // The bits of positive numbers are ordered as the numbers, and their maximum vectorises.
        let mut largest = [f32::MIN_POSITIVE.to_bits(); LANES];
        for row in &self.listed {
            (0..LANES).for_each(|lane| largest[lane] = largest[lane].max(row[lane].to_bits()));
        }
        let scale = largest.map(|bits| f32::from_bits(bits).recip());
        for row in &mut self.listed {
            *row = std::array::from_fn(|lane| row[lane].mul_add(scale[lane], 1e-12));
        }
        let values = self.listed.as_flattened_mut();
        // The usual inflation is worth a shortcut.
        if inflation == 2.0 {
            for value in values {
                *value *= *value;
            }
        } else {
            for value in values {
                *value = power(*value, inflation);
            }
        }
        let mut totals = [0.0; LANES];
        for row in &self.listed {
            (0..LANES).for_each(|lane| totals[lane] += row[lane]);
        }
        totals
    }
}
