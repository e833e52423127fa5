//! The features of every pair of some families, made tile by tile and never held whole.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;
use protscales_numerics::{Matrix, vectorised};
use rayon::prelude::*;

use super::background::{Background, FACTS, LISTED, PER_VIEW, TRAITS};
use super::views::{VIEW_NAMES, VIEWS, WHITENED};
use crate::spectral::Model;
use crate::{Result, Run};

/// A similarity; then, for each of the two families, its z-score, its ratio to the family's largest
/// similarity, and its share of the family's positive cubed similarities.
const OF_VIEW: usize = 7;
/// Each family's traits, and how close its closest neighbours are.
const OF_FAMILY: usize = TRAITS + LISTED.len() * 2;
pub const INPUTS: usize = 1 + VIEWS * OF_VIEW + LISTED.len() + 2 * OF_FAMILY;
/// In each view, the feature that holds the greater of a pair's two compressed z-scores.
pub const Z_SCORES: [usize; VIEWS] =
    [3, 3 + OF_VIEW, 3 + 2 * OF_VIEW, 3 + 3 * OF_VIEW, 3 + 4 * OF_VIEW];

/// The feature that holds the whitened similarity.
pub const WHITENED_SIMILARITY: usize = 1 + WHITENED * OF_VIEW;

/// The name of each input, in the order in which [`fill`] writes them. Classifiers store these.
pub fn names() -> Vec<String> {
    let both = |name: String| ["lesser", "greater"].map(|end| format!("{end}_{name}"));
    let of_view = |view: &'static str| {
        let scaled = ["z_score", "ratio", "share"].map(|own| both(format!("{view}_{own}")));
        [view.to_string()].into_iter().chain(scaled.into_iter().flatten())
    };
    let listed = LISTED.map(|view| VIEW_NAMES[view]);
    let traits = ["prevalence", "absence", "copies", "spread", "turnover"].map(String::from);
    let closest =
        listed.iter().flat_map(|view| [format!("{view}_largest"), format!("{view}_cubes")]);
    itertools::chain!(
        ["one".into()],
        VIEW_NAMES.into_iter().flat_map(of_view),
        listed.map(|view| format!("{view}_shared_neighbours")),
        traits.into_iter().chain(closest).flat_map(both),
    )
    .collect()
}

const TILE: usize = 192;
const FEW_ROWS: usize = 16;
/// Pairs whose features are made at once, and stay in the cache.
const CHUNK: usize = 256;

/// All that the features of the pairs of some families are made from.
pub struct Features<'a> {
    background: &'a Background,
    pub families: Vec<u32>,
    views: [Matrix; VIEWS],
    facts: Matrix,
    /// For each list of neighbours, the places that have each neighbour, and its weight there.
    holders: [HashMap<u32, Vec<(usize, f32)>>; 2],
}

/// Gathers something from a family's place, the places of some partners, and a column of features
/// for each of those.
pub trait Visit<T>: Fn(usize, Range<usize>, &Matrix, &mut Vec<T>) + Sync {}
impl<T, F: Fn(usize, Range<usize>, &Matrix, &mut Vec<T>) + Sync> Visit<T> for F {}

impl<'a> Features<'a> {
    pub fn new(model: &Model, background: &'a Background, families: Vec<u32>) -> Self {
        let facts = Matrix::from_rows(FACTS + OF_FAMILY - TRAITS, families.len(), |fact, row| {
            row.iter_mut().zip(&families).for_each(|(x, &family)| {
                let facts = background.facts(family);
                *x = fact.checked_sub(FACTS).map_or_else(
                    || facts[fact],
                    |extra| facts[LISTED[extra / 2] * PER_VIEW + 2 + extra % 2].max(1e-9).ln(),
                );
            });
        });
        let holders = [0, 1].map(|list| {
            let entries = families.iter().enumerate().flat_map(|(place, &family)| {
                background
                    .neighbours(family, list)
                    .map(move |(neighbour, weight)| (neighbour, (place, weight)))
            });
            entries.into_group_map()
        });
        Self { background, views: background.views(model, &families), families, facts, holders }
    }

    /// What `visit` gathers from the pairs of one place with those from `first` on, whose similarities are given.
    fn row<T>(
        &self,
        (a, first): (usize, usize),
        similarities: [&[f32]; VIEWS],
        features: &mut Matrix,
        visit: &impl Visit<T>,
    ) -> Vec<T> {
        let shared = [0, 1].map(|list| {
            let mut cosines = vec![0.0; self.families.len()];
            // In the order of the neighbours, a pair's sum is the same from either end.
            let neighbours =
                self.background.neighbours(self.families[a], list).sorted_by_key(|own| own.0);
            for (neighbour, weight) in neighbours {
                self.holders[list][&neighbour]
                    .iter()
                    .for_each(|&(b, other)| cosines[b] += weight * other);
            }
            cosines
        });
        let (end, mut gathered) = (first + similarities[0].len(), Vec::new());
        for partners in (first..end).step_by(CHUNK).map(|start| start..end.min(start + CHUNK)) {
            let similarities =
                similarities.map(|row| &row[partners.start - first..partners.end - first]);
            vectorised!(fill(features, a, partners.clone(), similarities, &shared, &self.facts));
            visit(a, partners, features, &mut gathered);
        }
        gathered.shrink_to_fit();
        gathered
    }

    /// For each family, what `visit` gathers from its pairs with the ones before it.
    pub fn scan<T: Send>(&self, run: &Run, visit: impl Visit<T>) -> Result<Vec<Vec<T>>> {
        self.scan_part(|end| 0..end, &HashMap::new(), run, visit)
    }

    /// The same for a part of those pairs. For the tile of places up to an end, `part` chooses the
    /// partners. A place also gets its partners in `also`.
    pub fn scan_part<T: Send>(
        &self,
        part: impl Fn(usize) -> Range<usize> + Sync,
        also: &HashMap<usize, Vec<usize>>,
        run: &Run,
        visit: impl Visit<T>,
    ) -> Result<Vec<Vec<T>>> {
        let n = self.families.len();
        run.progress.begin("Scoring pairs of families", n * n);
        let tiles = (0..n).into_par_iter().step_by(TILE).with_max_len(1).map(|top| {
            let end = n.min(top + TILE);
            let part = part(end);
            let tiles = self.views.each_ref().map(|view| view.products(top..end, part.clone()));
            let mut features = Matrix::zeros(INPUTS, CHUNK);
            let row = |a: usize| {
                let count = a.clamp(part.start, part.end) - part.start;
                let similarities = tiles.each_ref().map(|tile| &tile.row(a - top)[..count]);
                let mut gathered = self.row((a, part.start), similarities, &mut features, &visit);
                for &b in also.get(&a).into_iter().flatten().filter(|b| !part.contains(b)) {
                    let similarities = self.views.each_ref().map(|view| view.dot(a, b));
                    let similarities = similarities.each_ref().map(std::slice::from_ref);
                    gathered.extend(self.row((a, b), similarities, &mut features, &visit));
                }
                gathered
            };
            let rows: Vec<Vec<T>> = (top..end).map(row).collect();
            run.progress.advance(end * end - top * top).map(|()| rows)
        });
        Ok(tiles.collect::<std::result::Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }

    /// For each of some places, what `visit` gathers from all of its pairs.
    pub fn scan_rows<T: Send>(
        &self,
        places: &[u32],
        run: &Run,
        visit: impl Visit<T>,
    ) -> Result<Vec<Vec<T>>> {
        let tiles = places.par_chunks(FEW_ROWS).map(|places| {
            // A product with fewer rows would be summed in another order, and round differently.
            let padded = places.iter().copied().cycle().take(FEW_ROWS).collect_vec();
            let tiles = self.views.each_ref().map(|view| view.products_of(&padded));
            let mut features = Matrix::zeros(INPUTS, CHUNK);
            let row = |(row, &a): (usize, &u32)| {
                self.row(
                    (a as usize, 0),
                    tiles.each_ref().map(|tile| tile.row(row)),
                    &mut features,
                    &visit,
                )
            };
            let rows: Vec<Vec<T>> = places.iter().enumerate().map(row).collect();
            run.progress.advance(0).map(|()| rows)
        });
        Ok(tiles.collect::<std::result::Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    }
}

#[inline(always)]
fn fill(
    features: &mut Matrix,
    a: usize,
    partners: Range<usize>,
    similarities: [&[f32]; VIEWS],
    shared: &[Vec<f32>; 2],
    facts: &Matrix,
) {
    let count = partners.len();
    let fact = |fact: usize| (facts.row(fact)[a], &facts.row(fact)[partners.clone()][..count]);
    let mut rows =
        features.values_mut().as_chunks_mut::<CHUNK>().0.iter_mut().map(|row| &mut row[..count]);
    let mut next = || rows.next().expect("there is a row for each input");
    next().fill(1.0);
    for (view, r) in similarities.into_iter().enumerate() {
        let r = &r[..count];
        let [mean, scale, top, cubes] = [0, 1, 2, 3].map(|part| fact(view * PER_VIEW + part));
        next().copy_from_slice(r);
        let squash = |z: f32| z / (1.0 + z.abs()).sqrt();
        let share = |r: f32, scale: f32| if r > 0.0 { r * (r * scale).sqrt() } else { 0.0 };
        ordered([next(), next()], |b| {
            [squash((r[b] - mean.0) * scale.0), squash((r[b] - mean.1[b]) * scale.1[b])]
        });
        ordered([next(), next()], |b| {
            [r[b] * top.0, r[b] * top.1[b]].map(|ratio| if ratio > -1.0 { ratio } else { -1.0 })
        });
        ordered([next(), next()], |b| [share(r[b], cubes.0), share(r[b], cubes.1[b])]);
    }
    for cosines in shared {
        next()
            .iter_mut()
            .zip(&cosines[partners.clone()])
            .for_each(|(x, cosine)| *x = cosine.sqrt());
    }
    for (own, theirs) in (VIEWS * PER_VIEW..facts.rows()).map(fact) {
        ordered([next(), next()], |b| [own, theirs[b]]);
    }
}

/// Writes the lesser and the greater of two values, so that a pair's order does not matter.
#[inline(always)]
fn ordered([lesser, greater]: [&mut [f32]; 2], values: impl Fn(usize) -> [f32; 2]) {
    for (b, (lesser, greater)) in lesser.iter_mut().zip(greater).enumerate() {
        let [x, y] = values(b);
        (*lesser, *greater) = (if x < y { x } else { y }, if x < y { y } else { x });
    }
}

#[cfg(test)]
#[test]
fn every_input_has_a_name_of_its_own() {
    assert_eq!(names().iter().unique().count(), INPUTS);
    assert!(
        Z_SCORES
            .iter()
            .all(|&input| names()[input].starts_with("greater")
                && names()[input].ends_with("z_score"))
    );
}
