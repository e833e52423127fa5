//! The correction for hubs: proteins of one lineage all correlate, whatever they do.
//!
//! It is cross-domain similarity local scaling (Conneau et al. 2018), used as a threshold.

use protscales_numerics::Matrix;
use protscales_numerics::window::standardise;
use rayon::prelude::*;

use crate::spectral::{Model, Profiles, Settings};

const TILE: usize = 128;

/// The correlations of all covered profiles in the window of neighbours.
#[derive(Debug)]
pub(in crate::spectral) struct Correlations {
    windows: Matrix,
    /// Each profile's correlation with its neighbour of the hub rank; none without that correction.
    levels: Vec<f32>,
}

impl Correlations {
    pub fn new(model: &Model, covered: &Profiles, settings: &Settings) -> Self {
        let window = settings.neighbours;
        let windows = standardise(&model.leading_vectors(&covered.families, window.last), window);
        let (count, rows) = (covered.len(), &windows);
        let of_rank = |rank: usize| {
            let tiles = (0..count).into_par_iter().step_by(TILE).flat_map_iter(|top| {
                let mut tile = rows.products(top..count.min(top + TILE), 0..count);
                // A profile is its own nearest neighbour, of rank zero.
                (0..tile.rows()).map(move |row| {
                    *tile.row_mut(row).select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1
                })
            });
            tiles.collect()
        };
        let levels =
            settings.hub_rank.filter(|&rank| rank < count).map(of_rank).unwrap_or_default();
        Self { windows, levels }
    }

    pub fn between(&self, a: u32, b: u32) -> f32 {
        self.windows.dot(a as usize, b as usize)
    }

    /// The correlation of each profile with one of the model's families.
    pub fn with_family(&self, model: &Model, family: u32, settings: &Settings) -> Vec<f32> {
        let own = standardise(
            &model.leading_vectors(&[vec![family]], settings.neighbours.last),
            settings.neighbours,
        );
        let with =
            |row: usize| self.windows.row(row).iter().zip(own.row(0)).map(|(x, y)| x * y).sum();
        (0..self.windows.rows()).map(with).collect()
    }

    /// Whether two profiles are closer than the neighbours that they have anyway.
    pub fn stands_out(&self, a: u32, b: u32) -> bool {
        let level = |own: u32| self.levels[own as usize];
        self.levels.is_empty() || self.between(a, b).abs() >= (level(a) + level(b)) / 2.0
    }
}
