//! The default predictor, trained without some proteins and then asked about all of their pairs.

use rayon::prelude::*;

use super::joint::evidence::{Evidence, Scored, Span};
use super::neural::{Background, FamilyScores, NeuralClassifier};
use crate::spectral::Profiles;
use crate::spectral::context::{Basis, Contexts, KnownBinding, Omitted, Order};
use crate::spectral::labels::{Class, LabelledGenome, Pair};
use crate::{Result, Run};

pub(in crate::spectral) struct HeldOut {
    neural: NeuralClassifier,
    scores: FamilyScores,
}

impl HeldOut {
    /// `known` must teach nothing of the `tested` proteins.
    pub fn train(
        known: &LabelledGenome,
        background: &Background,
        tested: &Profiles,
        seed: u64,
        run: &Run,
    ) -> Result<Self> {
        let (neural, _) = NeuralClassifier::train(&[(known, background)], seed, run)?;
        let scores = neural.scorer(known.model, tested.distinct_families())?.score_all(run)?;
        Ok(Self { neural, scores })
    }

    /// Each pair of the `tested` proteins, with its probabilities of any and of a direct interaction.
    pub fn judge(
        &self,
        known: &LabelledGenome,
        tested: &Profiles,
        without: &[Omitted],
    ) -> Vec<(Pair, [f32; 2], Class)> {
        let NeuralClassifier { joint, known: binding, .. } = &self.neural;
        let basis = Basis::of(known.model);
        let order =
            if without.contains(&Omitted::Order) { &Order::default() } else { &known.order };
        let binding =
            if without.contains(&Omitted::Knowledge) { &KnownBinding::default() } else { binding };
        let contexts = Contexts::new(
            known.genome,
            basis.beside(&known.profiles, None),
            order,
            binding,
            joint.lines.without(without),
        );
        let evidence =
            Evidence::new(&contexts, basis.beside(Scored::new(tested, &self.scores), None));
        let rows = tested.members.concat().into_par_iter().map_init(
            || contexts.row(),
            |row, own| {
                let mut judged = Vec::new();
                evidence.visit(own, Span::OwnShare, row, |partner, found| {
                    let pair = (own.min(partner), own.max(partner));
                    let chances = tested.of_pair(pair).and_then(|_| joint.judge(found, f32::MIN));
                    judged.extend(chances.map(|chances| (pair, chances, joint.class(chances))));
                });
                judged
            },
        );
        rows.flatten_iter().collect()
    }
}
