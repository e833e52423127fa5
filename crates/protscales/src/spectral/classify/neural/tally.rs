//! Each family's similarities to all others, summed block by block so that a pair is computed once.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use protscales_numerics::{Matrix, vectorised};
use rayon::prelude::*;

use super::background::{LISTED, NEIGHBOURS, PER_VIEW};
use super::views::VIEWS;
use crate::{Result, Run};

const BLOCK: usize = 576;
const LANES: usize = 16;
/// Sums are kept in whole units, so that the order of the blocks does not matter.
const UNITS: f64 = (1_u64 << 32) as f64;

/// What has been seen of one family's similarities in one view.
#[derive(Debug, Default)]
pub struct Tally {
    /// Of the similarities, their squares and their positive cubes.
    sums: [i64; 3],
    largest: f32,
    /// In a listed view, the most similar families, the best first.
    pub nearest: Vec<(f32, u32)>,
}

impl Tally {
    /// Adds the similarities to the families from `first` on.
    #[inline(always)]
    fn add(&mut self, similarities: &[f32], first: usize, is_listed: bool) {
        let (mut sums, mut largest) = ([[0.0_f32; LANES]; 3], [0.0_f32; LANES]);
        let (whole, rest) = similarities.as_chunks::<LANES>();
        let rest = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0.0));
        for chunk in whole.iter().chain([&rest]) {
            for (lane, &r) in chunk.iter().enumerate() {
                sums[0][lane] += r;
                sums[1][lane] += r * r;
                sums[2][lane] += if r > 0.0 { r * r * r } else { 0.0 };
                largest[lane] = if r > largest[lane] { r } else { largest[lane] };
            }
        }
        for (total, lanes) in self.sums.iter_mut().zip(sums) {
            *total += (f64::from(lanes.iter().sum::<f32>()) * UNITS) as i64;
        }
        self.largest = largest.into_iter().fold(self.largest, f32::max);
        if is_listed {
            let least = self.nearest.get(NEIGHBOURS - 1).map_or(f32::MIN_POSITIVE, |own| own.0);
            let all = similarities.iter().copied().zip(first as u32..);
            self.nearest.extend(all.filter(|own| own.0 >= least));
            self.nearest.sort_unstable_by_key(|own| (!own.0.to_bits(), own.1));
            self.nearest.truncate(NEIGHBOURS);
            self.nearest.shrink_to(2 * NEIGHBOURS);
        }
    }

    /// The mean, and the inverses of the deviation, of the largest, and of the sum of positive cubes.
    pub fn summary(&self, families: usize) -> [f32; PER_VIEW] {
        let [sum, squares, cubes] = self.sums.map(|units| (units as f64 / UNITS) as f32);
        let (mean, mean_square) = (sum / families as f32, squares / families as f32);
        [
            mean,
            (mean_square - mean * mean).max(1e-6).sqrt().recip(),
            self.largest.max(0.01).recip(),
            cubes.max(1e-4).recip(),
        ]
    }
}

/// The tallies of each row of the views. Its similarity to itself counts as zero.
pub fn tally_all(views: &[Matrix; VIEWS], run: &Run) -> Result<Vec<[Tally; VIEWS]>> {
    let families = views[0].rows();
    let tallies: Vec<Mutex<[Tally; VIEWS]>> = (0..families).map(|_| Mutex::default()).collect();
    let starts = (0..families).step_by(BLOCK);
    let blocks = starts.combinations_with_replacement(2).cartesian_product(0..VIEWS).collect_vec();
    let add = |block: &Matrix, view: usize, top: usize, left: usize| {
        for (row, own) in tallies[top..][..block.rows()].iter().enumerate() {
            let tally = &mut own.lock().unwrap_or_else(PoisonError::into_inner)[view];
            vectorised!(tally.add(block.row(row), left, LISTED.contains(&view)));
        }
    };
    run.progress.begin("Comparing all families", blocks.len());
    blocks.into_par_iter().with_max_len(1).try_for_each(|(starts, view)| {
        let (top, left) = (starts[0], starts[1]);
        let [rows, columns] = [top, left].map(|start| start..families.min(start + BLOCK));
        let mut block = views[view].products(rows, columns);
        if top == left {
            (0..block.rows()).for_each(|own| block.row_mut(own)[own] = 0.0);
        } else {
            add(&block.transposed(), view, left, top);
        }
        add(&block, view, top, left);
        run.progress.advance(1)
    })?;
    let whole = |own: Mutex<_>| own.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(tallies.into_iter().map(whole).collect())
}

#[cfg(test)]
#[test]
fn blocks_give_what_whole_rows_give() {
    let rows = BLOCK + 50;
    let wave = |i: usize, row: &mut [f32]| {
        row.iter_mut().zip(1..).for_each(|(x, k)| *x = ((i * k * k + k) as f32).sin());
    };
    let view = Matrix::from_rows(rows, 30, wave).with_unit_rows();
    let tallies = tally_all(&std::array::from_fn(|_| view.clone()), &Run::silent()).unwrap();
    for own in [0, BLOCK - 1, BLOCK, rows - 1] {
        let all = (0..rows).filter(|&other| other != own).map(|other| view.dot(own, other));
        let all = all.sorted_by(|a, b| b.total_cmp(a)).collect_vec();
        let tally = &tallies[own][LISTED[0]];
        let [mean, _, largest, cubes] = tally.summary(rows);
        assert!((mean - all.iter().sum::<f32>() / rows as f32).abs() < 1e-5);
        assert!((largest * all[0] - 1.0).abs() < 1e-4);
        assert!((cubes * all.iter().map(|r| r.max(0.0).powi(3)).sum::<f32>() - 1.0).abs() < 1e-4);
        let nearest = tally.nearest.iter().map(|near| view.dot(own, near.1 as usize));
        assert!(nearest.zip_eq(&all[..NEIGHBOURS]).all(|(a, b)| (a - b).abs() < 1e-5));
    }
}
