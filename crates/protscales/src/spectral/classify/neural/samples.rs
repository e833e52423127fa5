//! The pairs of families that the network learns from.

use itertools::Itertools;
use protscales_numerics::Matrix;
use protscales_numerics::perceptron::{Case, OUTPUTS};
use protscales_numerics::random::stream;
use rand::RngExt;

use super::background::Background;
use super::features::{INPUTS, Z_SCORES, scan};
use crate::spectral::labels::{Class, Labels, Pair};
use crate::spectral::{Model, Profiles};
use crate::{Map, Result, Run};

/// Negatives are drawn by importance sampling: about this many easy ones, and hard ones at a rate
/// that is `HARD_BOOST` times higher. Their weights undo the sampling.
const EASY_NEGATIVES: f64 = 60_000.0;
const HARD_BOOST: f64 = 20.0;
/// A negative is hard if its compressed z-score exceeds this in some view. It stands for z = 2.5.
const HARD: f32 = 1.34;
/// Pairs of families that have more partners than this are down-weighted. Otherwise the many pairs
/// within the ribosome would dominate training. One figure for any interaction, one for direct ones.
const USUAL_PARTNERS: [f32; OUTPUTS] = [12.0, 3.0];

pub struct Samples {
    pub features: Matrix,
    pub cases: Vec<Case>,
    /// The two families of each case.
    pub families: Vec<Pair>,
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

pub fn draw(
    model: &Model,
    background: &Background,
    profiles: &Profiles,
    labels: &Labels,
    seed: u64,
    run: &Run,
) -> Result<Samples> {
    let (families, classes) = (profiles.distinct_families(), family_classes(profiles, labels));
    let truth = |class: Class| [class != Class::None, class == Class::Direct];
    let mut partners = vec![[0.0_f32; OUTPUTS]; model.families().len()];
    for (&(f, g), &class) in &classes {
        for (output, is_linked) in truth(class.unwrap_or(Class::None)).into_iter().enumerate() {
            [f, g]
                .into_iter()
                .for_each(|family| partners[family as usize][output] += f32::from(is_linked));
        }
    }
    let easy_rate = 2.0 * EASY_NEGATIVES / families.len().pow(2) as f64;
    let drawn = scan(model, background, &families, run, |a, others, features, drawn| {
        let mut random = stream(seed, a * families.len() + others.start);
        for (column, b) in others.enumerate() {
            let pair = (families[b], families[a]);
            let Some(class) = classes.get(&pair).copied().unwrap_or(Some(Class::None)) else {
                continue;
            };
            let is_hard = Z_SCORES.iter().any(|&input| features.row(input)[column] > HARD);
            let rate = if class == Class::None {
                (easy_rate * if is_hard { HARD_BOOST } else { 1.0 }).min(1.0)
            } else {
                1.0
            };
            if random.random_bool(rate) {
                let weight = |output: usize| match truth(class)[output] {
                    true => (USUAL_PARTNERS[output]
                        / (partners[pair.0 as usize][output] * partners[pair.1 as usize][output])
                            .sqrt())
                    .min(1.0),
                    false => rate.recip() as f32,
                };
                let inputs: [f32; INPUTS] =
                    std::array::from_fn(|input| features.row(input)[column]);
                drawn.push((pair, truth(class), std::array::from_fn(weight), inputs));
            }
        }
    })?;
    let drawn = drawn.concat();
    Ok(Samples {
        features: Matrix::from_rows(drawn.len(), INPUTS, |case, row| {
            row.copy_from_slice(&drawn[case].3)
        }),
        cases: drawn
            .iter()
            .zip(0..)
            .map(|(case, row)| Case { row, truth: case.1, weights: case.2 })
            .collect(),
        families: drawn.iter().map(|case| case.0).collect(),
    })
}
