//! The pairs of families that the network learns from.

use std::ops::Range;

use itertools::Itertools;
use protscales_numerics::Matrix;
use protscales_numerics::perceptron::{Case, OUTPUTS};
use protscales_numerics::random::stream;
use rand::RngExt;

use super::background::Background;
use super::features::{Features, INPUTS, Z_SCORES};
use crate::spectral::Profiles;
use crate::spectral::labels::{Class, LabelledGenome, Labels, Pair};
use crate::{Map, Result, Run};

/// Negatives are drawn by importance sampling: about this many easy ones, and hard ones at a rate
/// that is `HARD_BOOST` times higher. Their weights undo the sampling.
const EASY_NEGATIVES: f64 = 60_000.0;
const HARD_BOOST: f64 = 20.0;
/// With more families than this, negatives come from a random part of the pairs that is as large.
const MOST_SCANNED: usize = 4500;
/// A negative is hard if its compressed z-score exceeds this in some view. It stands for z = 2.5.
const HARD: f32 = 1.34;
/// Pairs whose ends have more partners than this are down-weighted. Otherwise the many pairs
/// within the ribosome would dominate training. One figure for any interaction, one for direct ones.
const USUAL_PARTNERS: [f32; OUTPUTS] = [12.0, 3.0];

/// A pair of families of one view of the genome.
#[derive(Clone, Copy)]
struct Sample {
    view: usize,
    families: Pair,
    class: Class,
    /// The chance that it had of being drawn.
    rate: f32,
}

pub struct Samples {
    /// A row for each sample.
    pub features: Matrix,
    samples: Vec<Sample>,
}

/// For each of so many proteins or families, its partners of any kind and its direct ones.
pub fn partner_counts(
    count: usize,
    pairs: impl Iterator<Item = (Pair, Class)>,
) -> Vec<[f32; OUTPUTS]> {
    let mut partners = vec![[0.0; OUTPUTS]; count];
    for ((a, b), class) in pairs {
        for (end, output) in [a, b].into_iter().cartesian_product(0..OUTPUTS) {
            partners[end as usize][output] += f32::from(class.truth()[output]);
        }
    }
    partners
}

/// The weight of a positive pair.
pub fn hub_weight(partners: &[[f32; OUTPUTS]], (a, b): Pair, output: usize) -> f32 {
    (USUAL_PARTNERS[output] / (partners[a as usize][output] * partners[b as usize][output]).sqrt())
        .min(1.0)
}

/// The strongest class among the proteins of each pair of families; `None` if it is only known.
fn family_classes(profiles: &Profiles, labels: &Labels) -> Map<Pair, Option<Class>> {
    let mut classes = Map::default();
    for &pair in labels.known.iter().chain(&labels.indirect).chain(&labels.direct) {
        let Some((a, b)) = profiles.of_pair(pair) else { continue };
        let pairs = profiles.families[a].iter().cartesian_product(&profiles.families[b]);
        classes.extend(pairs.map(|(&f, &g)| ((f.min(g), f.max(g)), labels.class(pair))));
    }
    classes
}

fn draw_view(
    (known, background): (&LabelledGenome, &Background),
    view: usize,
    seed: u64,
    run: &Run,
) -> Result<Vec<(Sample, [f32; INPUTS])>> {
    let families = known.taught.distinct_families();
    let classes = family_classes(&known.taught, &known.labels);
    let parts = families.len().pow(2).div_ceil(MOST_SCANNED.pow(2)).max(1);
    let part = |end: usize| {
        let chosen = stream(!seed, end).random_range(0..parts);
        chosen * end / parts..(chosen + 1) * end / parts
    };
    let place = |family: u32| families.partition_point(|&own| own < family);
    let positives = classes.iter().filter(|own| own.1.is_some_and(|class| class != Class::None));
    let positives = positives.map(|(pair, _)| (place(pair.1), place(pair.0))).into_group_map();
    let easy_rate = 2.0 * EASY_NEGATIVES * parts as f64 / families.len().pow(2) as f64;
    let features = Features::new(known.model, background, families.clone());
    let drawn = features.scan_part(
        part,
        &positives,
        run,
        |a: usize, others: Range<usize>, features: &Matrix, drawn: &mut Vec<_>| {
            // The profiles of homologs are alike by construction, which the joining stage allows for.
            let homologs = known.taught.homologs.of(families[a]).map(|own| own.0).collect_vec();
            let mut random =
                stream(seed.wrapping_add(view as u64), a * families.len() + others.start);
            for (column, b) in others.enumerate() {
                let pair = (families[b], families[a]);
                let class = classes.get(&pair).copied().unwrap_or(Some(Class::None));
                let Some(class) = class.filter(|_| !homologs.contains(&pair.0)) else {
                    continue;
                };
                let is_hard = Z_SCORES.iter().any(|&input| features.row(input)[column] > HARD);
                let rate = if class == Class::None {
                    (easy_rate * if is_hard { HARD_BOOST } else { 1.0 }).min(1.0)
                } else {
                    1.0
                };
                if random.random_bool(rate) {
                    let inputs = std::array::from_fn(|input| features.row(input)[column]);
                    let rate =
                        (rate / if class == Class::None { parts as f64 } else { 1.0 }) as f32;
                    drawn.push((Sample { view, families: pair, class, rate }, inputs));
                }
            }
        },
    )?;
    Ok(drawn.concat())
}

impl Samples {
    pub fn draw(views: &[(&LabelledGenome, &Background)], seed: u64, run: &Run) -> Result<Self> {
        let drawn = views.iter().enumerate().map(|(view, &own)| draw_view(own, view, seed, run));
        let drawn: Vec<_> = drawn.flatten_ok().try_collect()?;
        Ok(Self {
            features: Matrix::from_rows(drawn.len(), INPUTS, |case, row| {
                row.copy_from_slice(&drawn[case].1)
            }),
            samples: drawn.iter().map(|case| case.0).collect(),
        })
    }

    /// The cases without the `hidden` families of each view, which ascend. Their pairs have no part in
    /// the weights either.
    pub fn cases(&self, hidden: &[Vec<u32>]) -> Vec<Case> {
        let is_seen = |own: &Sample| {
            let (f, g) = own.families;
            [f, g].iter().all(|family| hidden[own.view].binary_search(family).is_err())
        };
        let seen = self.samples.iter().zip(0..).filter(|own| is_seen(own.0)).collect_vec();
        let of_view = |samples: &[(&Sample, u32)]| {
            let families =
                samples.iter().map(|own| own.0.families.1 as usize + 1).max().unwrap_or(0);
            let partners =
                partner_counts(families, samples.iter().map(|own| (own.0.families, own.0.class)));
            let case = |&(own, row): &(&Sample, u32)| {
                let truth = own.class.truth();
                let weight = |output: usize| match truth[output] {
                    true => hub_weight(&partners, own.families, output),
                    false => own.rate.recip(),
                };
                Case { row, truth, weights: std::array::from_fn(weight) }
            };
            samples.iter().map(case).collect_vec()
        };
        seen.chunk_by(|a, b| a.0.view == b.0.view).flat_map(of_view).collect()
    }
}
