//! Markov clustering (van Dongen 2000) of a sparse graph.
//!
//! Two things make it fast. Columns that flow to the same place are expanded together, as the
//! lanes of one vector. And the small flows that are pruned are not lost: they are pooled into one
//! background column, which lets pruning be far harder for the same clusters.

use rayon::prelude::*;

use crate::graph::{Edge, components, neighbours};
use crate::progress::{Interrupted, Progress};
use crate::simd::{power, vectorised};

const LANES: usize = 8;
/// Smaller shares of a column go to the background.
const LEAST_FLOW: f32 = 2.5e-4;
/// The entries of one flow matrix, which bounds the memory of a large graph.
const MOST_ENTRIES: usize = 24_000_000;
/// A clique costs the cube of its size. In a graph that would cost more than one of this size, a
/// node starts with only this many of its strongest edges, as the `mcl` program selects them.
const MOST_EDGES: usize = 1100;
const MOST_ROUNDS: usize = 200;
/// The flow has settled once each column is this close to being even.
const SETTLED: f32 = 1e-4;
/// Background flow is summed in whole units, so that the order of the threads does not matter.
const UNITS: f32 = (1_u64 << 32) as f32;

type Lanes = [f32; LANES];

/// The flow out of one node. Its largest entry comes first.
#[derive(Clone, Default)]
struct Column {
    entries: Vec<(u32, f32)>,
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
    let start = |(entries, node)| Column::with_loop(entries, node, most_entries(nodes));
    let columns = neighbours.into_iter().zip(0..).map(start).collect();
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
fn rank(entry: &(u32, f32)) -> (u32, u32) {
    (!entry.1.to_bits(), entry.0)
}

impl Column {
    fn with_loop(mut entries: Vec<(u32, f32)>, node: u32, most: usize) -> Self {
        let largest = entries.iter().map(|entry| entry.1).reduce(f32::max).unwrap_or(1.0);
        entries.push((node, largest));
        let total: f32 = entries.iter().map(|entry| entry.1 / largest).sum();
        entries.iter_mut().for_each(|entry| entry.1 = entry.1 / largest / total);
        Self::new(entries, most)
    }

    fn new(mut entries: Vec<(u32, f32)>, most: usize) -> Self {
        if entries.len() > most {
            entries.select_nth_unstable_by_key(most, rank);
            entries.truncate(most);
            entries.shrink_to_fit();
        }
        let largest = (0..entries.len()).min_by_key(|&i| rank(&entries[i])).unwrap_or(0);
        entries.swap(0, largest);
        let pooled = 1.0 - entries.iter().map(|entry| entry.1).sum::<f32>();
        Self { entries, pooled: if pooled > 1e-6 { pooled } else { 0.0 } }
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
                (Workspace::new(nodes), Vec::with_capacity(part.len()));
            for group in part.chunks(LANES) {
                vectorised!(workspace.advance(self, group, inflation, &mut columns));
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
struct Workspace {
    rows: Vec<Lanes>,
    is_listed: Vec<bool>,
    listed: Vec<(u32, Lanes)>,
    kept: [Vec<(u32, f32)>; LANES],
    pooled: Vec<u64>,
}

impl Workspace {
    fn new(nodes: usize) -> Self {
        Self {
            rows: vec![[0.0; LANES]; nodes],
            is_listed: vec![false; nodes],
            listed: Vec::new(),
            kept: Default::default(),
            pooled: vec![0; nodes],
        }
    }

    /// Moves the rows that these columns reach to `listed`.
    #[inline(always)]
    fn list(&mut self, flow: &Flow, columns: &[u32]) {
        self.listed.clear();
        for &column in columns {
            for &(node, _) in &flow.columns[column as usize].entries {
                if !std::mem::replace(&mut self.is_listed[node as usize], true) {
                    self.listed.push((node, std::mem::take(&mut self.rows[node as usize])));
                }
            }
        }
        self.listed.iter().for_each(|row| self.is_listed[row.0 as usize] = false);
    }

    /// Adds the next state of a group of columns to `columns`.
    #[inline(always)]
    fn advance(&mut self, flow: &Flow, group: &[u32], inflation: f32, columns: &mut Vec<Column>) {
        self.expand(flow, group);
        let totals = self.inflate(inflation);
        let scale = totals.map(|total| total.max(1.0).recip());
        for (node, row) in &self.listed {
            let (mut keeps, mut lost) = (0_u32, [0.0; LANES]);
            for lane in 0..LANES {
                let share = row[lane] * scale[lane];
                // A column keeps its largest entry, which is one, however wide it is.
                let is_kept = (share >= LEAST_FLOW) | (row[lane] >= 0.999);
                keeps |= u32::from(is_kept) << lane;
                lost[lane] = if is_kept { 0.0 } else { share };
            }
            self.pooled[*node as usize] += u64::from((lost.iter().sum::<f32>() * UNITS) as u32);
            while keeps != 0 {
                let lane = keeps.trailing_zeros() as usize;
                self.kept[lane].push((*node, row[lane] * scale[lane]));
                keeps &= keeps - 1;
            }
        }
        let most = most_entries(flow.columns.len());
        columns.extend(self.kept[..group.len()].iter().map(|kept| Column::new(kept.clone(), most)));
        self.kept.iter_mut().for_each(Vec::clear);
    }

    /// Leaves the flow after two steps in `listed`.
    #[inline(always)]
    fn expand(&mut self, flow: &Flow, group: &[u32]) {
        let (mut pooled_first, mut pooled_second) = ([0.0; LANES], [0.0; LANES]);
        for (lane, &column) in group.iter().enumerate() {
            let column = &flow.columns[column as usize];
            column.entries.iter().for_each(|&(node, share)| self.rows[node as usize][lane] = share);
            pooled_first[lane] = column.pooled;
        }
        self.list(flow, group);
        let (rows, mut work) = (&mut self.rows[..], 0);
        for &(middle, first) in &self.listed {
            let column = &flow.columns[middle as usize];
            for &(node, second) in &column.entries {
                let row = &mut rows[node as usize];
                *row = std::array::from_fn(|lane| second.mul_add(first[lane], row[lane]));
            }
            pooled_second =
                std::array::from_fn(|lane| pooled_second[lane] + column.pooled * first[lane]);
            work += column.entries.len();
        }
        if work > rows.len() {
            self.listed.clear();
            self.listed.extend((0..).zip(rows.iter_mut().map(std::mem::take)));
        } else {
            self.list(flow, &self.listed.iter().map(|row| row.0).collect::<Vec<_>>());
        }
        for (node, row) in &mut self.listed {
            let [now, later] = flow.background[*node as usize];
            *row = std::array::from_fn(|lane| {
                row[lane] + now * pooled_second[lane] + later * pooled_first[lane]
            });
        }
    }

    /// Scales each column of `listed` to a largest entry of one, raises it, and returns its sum.
    #[inline(always)]
    fn inflate(&mut self, inflation: f32) -> Lanes {
        let (mut largest, mut totals) = ([f32::MIN_POSITIVE; LANES], [0.0; LANES]);
        for (_, row) in &self.listed {
            largest = std::array::from_fn(|lane| {
                if row[lane] > largest[lane] { row[lane] } else { largest[lane] }
            });
        }
        let scale = largest.map(f32::recip);
        for (_, row) in &mut self.listed {
            let scaled: Lanes = std::array::from_fn(|lane| row[lane].mul_add(scale[lane], 1e-12));
            // The usual inflation is worth a shortcut.
            if inflation == 2.0 {
                (0..LANES).for_each(|lane| row[lane] = scaled[lane] * scaled[lane]);
            } else {
                for lane in 0..LANES {
                    row[lane] = power(scaled[lane], inflation);
                }
            }
            (0..LANES).for_each(|lane| totals[lane] += row[lane]);
        }
        totals
    }
}
