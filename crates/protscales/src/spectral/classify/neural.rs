//! The default predictor.
//!
//! A small neural network scores pairs of families. A logistic regression, fitted on families that
//! the network did not see, calibrates those scores (Platt 1999) into the probability for two proteins, which is
//! lower where either has paralogs that could be the true partner.

pub(crate) mod background;
pub(crate) mod features;
mod samples;
mod views;

use protscales_numerics::logistic::regression;
use protscales_numerics::perceptron::{OUTPUTS, Perceptron};
use protscales_numerics::random::stream;
use protscales_numerics::ranking::{ConfusionCounts, Curve};
use protscales_numerics::stats::sigmoid;
use rayon::prelude::*;

pub(crate) use self::background::Background;
use self::features::scan;
use super::{Call, Score, Wanted};
use crate::spectral::labels::{Class, Labels};
use crate::spectral::{Model, Profiles};
use crate::{Result, Run, limits};

const FOLDS: usize = 3;
const LEAST_THRESHOLD: f32 = 0.05;
/// The networks of the ensemble.
const MEMBERS: usize = 3;
/// One, the mean logit of the families' pairs, how far the best lies above it, and the logarithms
/// of the two proteins' numbers of paralogs and of their numbers of families.
pub(crate) const TERMS: usize = 5;
const PRIOR: [f32; TERMS] = [0.0, 1.0, 0.5, -0.5, 0.0];

/// Output 0 is any interaction, and output 1 a direct one.
#[derive(Debug, Clone)]
pub(crate) struct NeuralClassifier {
    pub background: Background,
    pub network: Perceptron,
    pub coefficients: [[f32; TERMS]; OUTPUTS],
    /// The least probabilities that are called.
    pub thresholds: [f32; OUTPUTS],
}

/// The network's logits for each pair of some families.
pub(super) struct FamilyScores {
    places: Vec<u32>,
    rows: Vec<Vec<[f32; OUTPUTS]>>,
}

impl FamilyScores {
    fn new(
        model: &Model,
        background: &Background,
        network: &Perceptron,
        families: &[u32],
        run: &Run,
    ) -> Result<Self> {
        let bytes = 4
            * families.len()
            * (families.len() + 2 * model.rank() + model.genomes().len().min(8000));
        limits::ensure_memory(
            &format!("scoring the pairs of {} families", families.len()),
            bytes,
            "give one genome's proteins",
        )?;
        let mut places = vec![0; model.families().len()];
        families.iter().zip(0..).for_each(|(&family, place)| places[family as usize] = place);
        let rows = scan(model, background, families, run, |_, partners, features, row| {
            let [any, direct] = network.logits(features, partners.len());
            row.extend(any.into_iter().zip(direct).map(<[f32; OUTPUTS]>::from));
        })?;
        Ok(Self { places, rows })
    }

    /// What `gather` makes of the regression's terms for each pair of profiles that share no family.
    fn of_profiles<T: Send, I: IntoIterator<Item = T>>(
        &self,
        profiles: &Profiles,
        gather: impl Fn((u32, u32), [[f32; TERMS]; OUTPUTS]) -> I + Sync,
    ) -> Vec<T> {
        let paralogs = |relatives: Vec<u32>| {
            relatives.iter().map(|&other| profiles.members[other as usize].len()).sum::<usize>()
                as f32
        };
        let paralogs: Vec<f32> =
            profiles.relatives().into_iter().map(|relatives| paralogs(relatives).ln()).collect();
        let sizes: Vec<f32> =
            profiles.families.iter().map(|families| (families.len() as f32).ln()).collect();
        let terms = |a: usize, b: usize| {
            let (mut sums, mut best) = ([0.0; OUTPUTS], [f32::MIN; OUTPUTS]);
            for f in
                profiles.families[a].iter().map(|&family| self.places[family as usize] as usize)
            {
                for g in
                    profiles.families[b].iter().map(|&family| self.places[family as usize] as usize)
                {
                    // There is no score of a family with itself.
                    let logits = self.rows[f.max(g)].get(f.min(g))?;
                    (0..OUTPUTS).for_each(|output| {
                        (sums[output], best[output]) =
                            (sums[output] + logits[output], best[output].max(logits[output]))
                    });
                }
            }
            let means = sums
                .map(|sum| sum / (profiles.families[a].len() * profiles.families[b].len()) as f32);
            Some(std::array::from_fn(|output| {
                [
                    1.0,
                    means[output],
                    best[output] - means[output],
                    paralogs[a] + paralogs[b],
                    sizes[a] + sizes[b],
                ]
            }))
        };
        let (terms, gather) = (&terms, &gather);
        let row = |a: usize| {
            (0..a).filter_map(move |b| Some(gather((b as u32, a as u32), terms(a, b)?))).flatten()
        };
        (0..profiles.len()).into_par_iter().flat_map_iter(row).collect()
    }
}

fn logit(terms: &[f32; TERMS], coefficients: &[f32; TERMS]) -> f32 {
    terms.iter().zip(coefficients).map(|(term, coefficient)| term * coefficient).sum()
}

impl NeuralClassifier {
    pub(super) fn train(
        model: &Model,
        background: &Background,
        profiles: &Profiles,
        labels: &Labels,
        seed: u64,
        run: &Run,
    ) -> Result<(Self, Vec<Score>)> {
        let samples = samples::draw(model, background, profiles, labels, seed, run)?;
        let folds = profiles.folds(FOLDS, seed);
        run.progress.begin("Training", FOLDS + MEMBERS);
        let networks = (0..FOLDS + MEMBERS).into_par_iter().with_max_len(1).map(|number| {
            let hidden = folds.get(number).map_or(Vec::new(), Profiles::distinct_families);
            let is_seen = |&(f, g): &(u32, u32)| {
                [f, g].iter().all(|family| hidden.binary_search(family).is_err())
            };
            let cases = samples
                .cases
                .iter()
                .zip(&samples.families)
                .filter(|case| is_seen(case.1))
                .map(|case| *case.0)
                .collect();
            let network = Perceptron::train(&samples.features, cases, &mut stream(!seed, number));
            run.progress.advance(1).map(|()| network)
        });
        let networks: Vec<Perceptron> = networks.collect::<std::result::Result<_, _>>()?;

        let mut held_out = Vec::new();
        for (fold, network) in folds.iter().zip(&networks) {
            let scores =
                FamilyScores::new(model, background, network, &fold.distinct_families(), run)?;
            held_out.extend(scores.of_profiles(fold, |(a, b), terms| {
                fold.protein_pairs(a, b).filter_map(move |pair| Some((terms, labels.class(pair)?)))
            }));
        }
        let calibrate = |output: usize| {
            let is_positive =
                |class: Class| class == Class::Direct || output == 0 && class == Class::Indirect;
            let cases: Vec<_> = held_out
                .iter()
                .map(|(terms, class)| (terms[output], is_positive(*class)))
                .collect();
            let coefficients = regression(&cases, PRIOR);
            let scored = |truth: bool| {
                cases
                    .iter()
                    .filter(move |case| case.1 == truth)
                    .map(|case| sigmoid(logit(&case.0, &coefficients)))
            };
            let best = Curve::new(scored(true).collect(), scored(false)).best();
            // For calibrated probabilities, the threshold that maximises the F-score is half of that
            // maximum (Lipton et al. 2014).
            let least =
                best.map_or(0.5, |best| (best.1.f_score() as f32 / 2.0).max(LEAST_THRESHOLD));
            let judged =
                |truth: bool| scored(truth).map(move |probability| (probability >= least, truth));
            (coefficients, least, ConfusionCounts::tally(judged(true).chain(judged(false))))
        };
        let [any, direct] = [0, 1].map(calibrate);
        let neural = Self {
            background: background.clone(),
            network: Perceptron::mean(&networks[FOLDS..]),
            coefficients: [any.0, direct.0],
            thresholds: [any.1, direct.1],
        };
        Ok((neural, vec![Score::new("any", any.2), Score::new("direct", direct.2)]))
    }

    /// `families` must ascend.
    pub(super) fn score_families(
        &self,
        model: &Model,
        families: &[u32],
        run: &Run,
    ) -> Result<FamilyScores> {
        FamilyScores::new(model, &self.background, &self.network, families, run)
    }

    /// `scores` must hold all families of `profiles`.
    pub(super) fn calls(
        &self,
        scores: &FamilyScores,
        profiles: &Profiles,
        wanted: Wanted,
    ) -> Vec<Call> {
        let least = self.thresholds[0].min(self.thresholds[1]);
        let least_logit =
            if wanted == Wanted::All { f32::MIN } else { (least / (1.0 - least)).ln() - 1e-3 };
        scores.of_profiles(profiles, |profiles, terms| {
            let any = sigmoid(
                Some(logit(&terms[0], &self.coefficients[0]))
                    .filter(|&logit| logit >= least_logit)?,
            );
            let direct = sigmoid(logit(&terms[1], &self.coefficients[1])).min(any);
            let class = match () {
                () if direct >= self.thresholds[1] => Class::Direct,
                () if any >= self.thresholds[0] => Class::Indirect,
                () => Class::None,
            };
            (wanted == Wanted::All || class != Class::None).then_some(Call {
                profiles,
                direct,
                indirect: any - direct,
                class,
            })
        })
    }
}
