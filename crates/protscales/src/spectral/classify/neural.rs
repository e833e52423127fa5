//! The default predictor.
//!
//! A small neural network scores pairs of families by how they co-occur across genomes. The joining
//! stage turns those scores, and what else is known of two proteins, into probabilities.

pub(crate) mod background;
pub(crate) mod features;
pub(super) mod samples;
mod training;
mod views;

use protscales_numerics::perceptron::{OUTPUTS, Perceptron};

pub(crate) use self::background::Background;
use self::features::scan;
use super::joint::Joint;
use crate::spectral::Model;
use crate::spectral::context::KnownBinding;
use crate::{Result, Run, limits};

#[derive(Debug, Clone)]
pub(crate) struct NeuralClassifier {
    pub background: Background,
    pub network: Perceptron,
    pub joint: Joint,
    pub known: KnownBinding,
}

/// The network's logits for each pair of some families.
pub(crate) struct FamilyScores {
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
                let logits = self.rows[f.max(g)].get(f.min(g))?;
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
    /// `families` must ascend.
    pub(super) fn score_families(
        &self,
        model: &Model,
        families: &[u32],
        run: &Run,
    ) -> Result<FamilyScores> {
        FamilyScores::new(model, &self.background, &self.network, families, run)
    }
}
