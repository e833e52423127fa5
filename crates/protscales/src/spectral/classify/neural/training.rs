//! Training the default predictor on one genome, as one model or several see it.

use itertools::Itertools;
use protscales_numerics::perceptron::Perceptron;
use protscales_numerics::random::stream;
use rayon::prelude::*;

use super::samples::Samples;
use super::{Background, FamilyScorer, FamilyScores, NeuralClassifier};
use crate::spectral::Profiles;
use crate::spectral::classify::joint::Joint;
use crate::spectral::classify::joint::evidence::{Evidence, Scored};
use crate::spectral::classify::joint::fitting::{Cases, draw};
use crate::spectral::context::{Basis, Contexts, KnownBinding, Lines};
use crate::spectral::folds::Folds;
use crate::spectral::labels::LabelledGenome;
use crate::{Result, Run};

const FOLDS: usize = 3;
/// The networks of the ensemble.
const MEMBERS: usize = 3;

type View<'a> = (&'a LabelledGenome<'a>, &'a Background);

/// The views of one basis, with a network for each fold to be held out from, and then the ensemble.
struct Trained<'a> {
    views: Vec<View<'a>>,
    networks: Vec<Perceptron>,
}

impl<'a> Trained<'a> {
    fn new(views: Vec<View<'a>>, folds: &Folds, seed: u64, run: &Run) -> Result<Self> {
        let samples = Samples::draw(&views, seed, run)?;
        run.progress.begin("Training", FOLDS + MEMBERS);
        let networks = (0..FOLDS + MEMBERS).into_par_iter().with_max_len(1).map(|number| {
            let hidden =
                |known: &LabelledGenome| folds.held(number, &known.taught).distinct_families();
            let cases = samples.cases(&views.iter().map(|view| hidden(view.0)).collect_vec());
            let network = Perceptron::train(&samples.features, cases, &mut stream(!seed, number));
            run.progress.advance(1).map(|()| network)
        });
        Ok(Self { networks: networks.collect::<std::result::Result<_, _>>()?, views })
    }

    /// The proteins of a fold in one view, scored by the network that did not see them.
    fn held_out(
        &self,
        view: usize,
        folds: &Folds,
        fold: usize,
        run: &Run,
    ) -> Result<(Profiles, FamilyScores)> {
        let (known, background) = self.views[view];
        let held = folds.held(fold, &known.taught);
        let scorer = FamilyScorer::new(
            known.model,
            background,
            &self.networks[fold],
            held.distinct_families(),
        )?;
        Ok((held, scorer.score_all(run)?))
    }

    /// The held-out pairs of each view. Those of sequence profiles have the first view of `families` beside them.
    fn cases(&self, families: Option<&Self>, folds: &Folds, seed: u64, run: &Run) -> Result<Cases> {
        let beside =
            families.map(|own| (0..FOLDS).map(|fold| own.held_out(0, folds, fold, run)).collect());
        let beside: Vec<_> = beside.unwrap_or(Ok(Vec::new()))?;
        let (mut cases, nothing) = (Vec::new(), KnownBinding::default());
        for (view, &(known, _)) in self.views.iter().enumerate() {
            let (basis, annotated) = (Basis::of(known.model), families.map(|own| own.views[0].0));
            let profiles = basis.beside(&known.profiles, annotated.map(|own| &own.profiles));
            // No held-out pair is known to bind, so known binding has no weight to learn.
            let contexts =
                Contexts::new(known.genome, profiles, &known.order, &nothing, Lines::ALL);
            for fold in 0..FOLDS {
                let own = self.held_out(view, folds, fold, run)?;
                let scored = basis
                    .beside(&own, beside.get(fold))
                    .map(|own| own.map(|own| Scored::new(&own.0, &own.1)));
                cases.extend(draw(
                    &Evidence::new(&contexts, scored),
                    &own.0,
                    &known.labels,
                    folds,
                    fold,
                    seed,
                ));
            }
        }
        Ok(Cases { cases, repeats: self.views.len() })
    }
}

impl NeuralClassifier {
    /// Also gives the held-out pairs that the joining stage was fitted on, of the first view's basis.
    /// All `views` hold the same proteins, and the classifier keeps the background of the first.
    pub(in crate::spectral) fn train(
        views: &[View],
        seed: u64,
        run: &Run,
    ) -> Result<(Self, Cases)> {
        let folds = Folds::new(views[0].0, FOLDS, seed, run)?;
        let [families, sequences] = [Basis::Families, Basis::Sequences].map(|basis| {
            let own =
                views.iter().filter(|view| Basis::of(view.0.model) == basis).copied().collect_vec();
            (!own.is_empty()).then(|| Trained::new(own, &folds, seed, run)).transpose()
        });
        let (families, sequences) = (families?, sequences?);
        let mut cases = [
            families.as_ref().map(|own| own.cases(None, &folds, seed, run)).transpose()?,
            sequences
                .as_ref()
                .map(|own| own.cases(families.as_ref(), &folds, seed, run))
                .transpose()?,
        ];
        let mut binding = KnownBinding::default();
        for (known, _) in families.iter().flat_map(|own| &own.views) {
            binding.learn(known.genome, known.labels.direct.iter().copied());
        }
        run.progress.begin("Joining the lines of evidence", 0);
        let neural = Self {
            background: views[0].1.clone(),
            networks: [families, sequences]
                .map(|own| Some(Perceptron::mean(&own?.networks[FOLDS..]))),
            joint: Joint::fit(&cases, run)?,
            known: binding,
        };
        Ok((neural, cases[Basis::of(views[0].0.model) as usize].take().unwrap_or_default()))
    }
}
