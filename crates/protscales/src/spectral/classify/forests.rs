//! The classifier of Zaydman et al. (2022): random forests (Breiman 2001) on the correlations in three bands.

pub(super) mod listing;

use protscales_numerics::Matrix;
use protscales_numerics::forest::{Forest, Screen, Votes, winner};
use protscales_numerics::random::stream;
use protscales_numerics::ranking::ConfusionCounts;
use protscales_numerics::window::{Window, standardise};
use rand::RngExt;
use rayon::prelude::*;

use self::listing::Call;
use super::Score;
use crate::spectral::labels::{Class, Labels};
use crate::spectral::{Model, Profiles};
use crate::text::thousands;
use crate::{Result, Run, limits};

/// The trees of one forest.
pub const TREES: usize = 100;
const TILE: usize = 64;

/// Which calls are wanted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Interacting,
    All,
}

#[derive(Debug, Clone)]
pub(crate) struct Forests {
    pub bands: [Window; 3],
    pub forests: Vec<Forest>,
}

/// A row per profile in each band, such that dot products are correlations.
pub fn band_rows(vectors: &Matrix, bands: [Window; 3]) -> [Matrix; 3] {
    bands.map(|band| standardise(vectors, band))
}

/// The calls of one class, from each case's true class and votes.
pub fn tally(class: Class, cases: impl Iterator<Item = (Class, Votes)>) -> ConfusionCounts {
    ConfusionCounts::tally(
        cases.map(|(truth, votes)| (winner(votes) == class as usize, truth == class)),
    )
}

impl Forests {
    /// Each forest has negatives of its own. The scores are out of bag.
    pub(super) fn train(
        model: &Model,
        bands: [Window; 3],
        profiles: &Profiles,
        labels: &Labels,
        count: usize,
        seed: u64,
        run: &Run,
    ) -> Result<(Self, Vec<Score>)> {
        let rows = band_rows(&model.vectors(&profiles.families), bands);
        let (mut forests, mut out_of_bag) = (Vec::new(), Vec::new());
        run.progress.begin("Growing trees", count * TREES);
        for number in 0..count {
            let mut random = stream(seed, number);
            let mut cases = labels.with_negatives(profiles, &mut random);
            // In this order, one row of each pair stays in the cache.
            cases.sort_unstable_by_key(|case| case.0);
            let samples = Matrix::from_rows(cases.len(), rows.len(), |case, features| {
                let (a, b) = profiles.of_pair(cases[case].0).unwrap_or_default();
                features.iter_mut().zip(&rows).for_each(|(r, rows)| *r = rows.dot(a, b));
            });
            let (classes, mut votes): (Vec<u8>, _) =
                (cases.iter().map(|case| case.1 as u8).collect(), Vec::new());
            forests.push(Forest::grow(
                &samples,
                &classes,
                TREES,
                random.random(),
                Some(&mut votes),
                run.progress,
            )?);
            out_of_bag.extend(cases.iter().map(|case| case.1).zip(votes));
        }
        let scores = [Class::Direct, Class::Indirect]
            .map(|class| Score::new(class.name(), tally(class, out_of_bag.iter().copied())));
        Ok((Self { bands, forests }, scores.into()))
    }

    pub(super) fn screens(&self) -> Vec<Screen> {
        self.forests.iter().map(Screen::new).collect()
    }

    /// The probabilities are the shares of all trees' votes, and the class is that of most forests.
    pub(super) fn calls(
        &self,
        screens: &[Screen],
        vectors: &Matrix,
        profiles: &Profiles,
        wanted: Wanted,
        run: &Run,
    ) -> Result<Vec<Call>> {
        if wanted == Wanted::All {
            let job = format!("ranking all pairs of {} proteins", thousands(profiles.covered()));
            limits::ensure_memory(
                &job,
                size_of::<Call>() * profiles.len().pow(2),
                "give one genome's proteins",
            )?;
        }
        let (rows, n) = (band_rows(vectors, self.bands), profiles.len());
        // A class needs more votes than class 0 to win.
        let needed = if wanted == Wanted::All { 0 } else { self.forests[0].trees() / 2 };
        run.progress.begin("Classifying pairs", n * n);
        let tiles = (0..n).into_par_iter().step_by(TILE).with_max_len(1).map(|top| {
            let end = n.min(top + TILE);
            let tiles = rows.each_ref().map(|rows| rows.products(top..end, 0..end));
            let (mut calls, mut open, mut samples) = (Vec::new(), Vec::new(), Vec::new());
            for (a, b) in (top..end).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let sample = tiles.each_ref().map(|tile| tile.row(a - top)[b]);
                let is_open = screens.iter().any(|screen| screen.most_against(&sample) > needed);
                if (is_open || wanted == Wanted::All) && !profiles.share_family(a, b) {
                    if is_open {
                        open.push(calls.len());
                        samples.extend(sample);
                    }
                    calls.push(Call {
                        profiles: (b as u32, a as u32),
                        direct: 0.0,
                        indirect: 0.0,
                        class: Class::None,
                    });
                }
            }
            let votes = self.forests.iter().zip(screens);
            let votes: Vec<_> = votes.map(|(own, screen)| own.votes(screen, &samples)).collect();
            for (sample, call) in open.into_iter().enumerate() {
                let (mut trees, mut forests) = (Votes::default(), Votes::default());
                for votes in votes.iter().map(|forest| forest[sample]) {
                    trees = std::array::from_fn(|class| trees[class] + votes[class]);
                    forests[winner(votes)] += 1;
                }
                let [_, indirect, direct] =
                    trees.map(|votes| votes as f32 / trees.iter().sum::<u32>() as f32);
                calls[call] =
                    Call { direct, indirect, class: Class::ALL[winner(forests)], ..calls[call] };
            }
            calls.retain(|call| wanted == Wanted::All || call.class != Class::None);
            run.progress.advance(end * end - top * top).map(|()| calls)
        });
        Ok(tiles.collect::<std::result::Result<Vec<_>, _>>()?.concat())
    }
}
