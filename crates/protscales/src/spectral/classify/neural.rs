//! The default predictor.
//!
//! A small neural network scores pairs of families by how they co-occur across genomes, and another
//! scores pairs of sequence profiles. The joining
//! stage turns those scores, and what else is known of two proteins, into probabilities.

pub(crate) mod background;
pub(crate) mod features;
pub(super) mod judging;
pub(super) mod samples;
mod tally;
mod training;
mod views;

use std::ops::Range;

use itertools::{Itertools, izip};
use protscales_numerics::Matrix;
use protscales_numerics::perceptron::{OUTPUTS, Perceptron};

pub(crate) use self::background::Background;
use self::features::{Features, WHITENED_SIMILARITY};
use super::joint::Joint;
use crate::spectral::Model;
use crate::spectral::context::{Basis, KnownBinding};
use crate::{Result, Run, limits};

/// The logits of sequence profiles gain this much for each unit by which a pair's similarity exceeds
/// its hub levels. That score has learned nothing from the training genome, and so carries over to
/// others better than the network alone.
const UNTRAINED_WEIGHT: f32 = 8.0;

#[derive(Debug, Clone)]
pub(crate) struct NeuralClassifier {
    /// Of the one model that the classifier is ready for.
    pub background: Background,
    /// For each basis, its network if it has learned that one.
    pub networks: [Option<Perceptron>; Basis::COUNT],
    pub joint: Joint,
    pub known: KnownBinding,
}

/// A network that is ready for the pairs of some families.
pub(crate) struct FamilyScorer<'a> {
    features: Features<'a>,
    network: &'a Perceptron,
    /// Where each of the model's families stands among them.
    places: Vec<u32>,
    /// For sequence profiles, each place's hub level.
    hub_levels: Option<Vec<f32>>,
}

impl<'a> FamilyScorer<'a> {
    fn new(
        model: &Model,
        background: &'a Background,
        network: &'a Perceptron,
        families: Vec<u32>,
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
        let hub_levels = model
            .is_of_sequences()
            .then(|| families.iter().map(|&own| background.hub_level(own)).collect());
        Ok(Self {
            features: Features::new(model, background, families),
            network,
            places,
            hub_levels,
        })
    }

    fn add_logits(&self) -> impl Fn(usize, Range<usize>, &Matrix, &mut Vec<[f32; OUTPUTS]>) + Sync {
        |own, partners, features, row| {
            let [mut any, mut direct] = self.network.logits(features, partners.len());
            if let Some(levels) = &self.hub_levels {
                let pairs = features.row(WHITENED_SIMILARITY).iter().zip(&levels[partners]);
                for (any, direct, (similarity, level)) in izip!(&mut any, &mut direct, pairs) {
                    let untrained = UNTRAINED_WEIGHT * (similarity - (levels[own] + level) / 2.0);
                    (*any, *direct) = (*any + untrained, *direct + untrained);
                }
            }
            row.extend(any.into_iter().zip(direct).map(<[f32; OUTPUTS]>::from));
        }
    }

    /// Scores all pairs.
    pub fn score_all(&self, run: &Run) -> Result<FamilyScores> {
        Ok(FamilyScores {
            places: self.places.clone(),
            rows: self.features.scan(run, self.add_logits())?,
        })
    }

    /// Scores only the pairs that hold one of these families.
    pub fn score_some(
        &self,
        families: impl Iterator<Item = u32>,
        run: &Run,
    ) -> Result<FamilyScores> {
        let wanted = families.map(|family| self.places[family as usize]).unique().collect_vec();
        let mut rows = vec![Vec::new(); self.features.families.len()];
        for (&place, row) in
            wanted.iter().zip(self.features.scan_rows(&wanted, run, self.add_logits())?)
        {
            rows[place as usize] = row;
        }
        Ok(FamilyScores { places: self.places.clone(), rows })
    }
}

/// The network's logits for pairs of families.
#[derive(Clone)]
pub(crate) struct FamilyScores {
    places: Vec<u32>,
    /// Each pair is in the row of one of its families.
    rows: Vec<Vec<[f32; OUTPUTS]>>,
}

impl FamilyScores {
    /// The mean and the best logits between two sets of families; `None` if they share one.
    #[inline]
    pub(super) fn between(
        &self,
        first: &[u32],
        second: &[u32],
    ) -> Option<([f32; OUTPUTS], [f32; OUTPUTS])> {
        let place = |family: &u32| self.places[*family as usize] as usize;
        let (mut sums, mut best) = ([0.0; OUTPUTS], [f32::MIN; OUTPUTS]);
        for f in first.iter().map(place) {
            for g in second.iter().map(place) {
                // There is no score of a family with itself.
                let logits =
                    self.rows[f].get(g).or_else(|| self.rows[g].get(f)).filter(|_| f != g)?;
                for output in 0..OUTPUTS {
                    sums[output] += logits[output];
                    best[output] = best[output].max(logits[output]);
                }
            }
        }
        Some((sums.map(|sum| sum / (first.len() * second.len()) as f32), best))
    }
}

impl NeuralClassifier {
    /// Gets ready for the pairs of some families of its model, which must ascend.
    pub(super) fn scorer(&self, model: &Model, families: Vec<u32>) -> Result<FamilyScorer<'_>> {
        let network = self.networks[Basis::of(model) as usize].as_ref();
        let lost = || {
            crate::Error::Stored("the classifier lacks its network; copy or train it again".into())
        };
        FamilyScorer::new(model, &self.background, network.ok_or_else(lost)?, families)
    }
}
