//! Training the default predictor on one genome, as one model or several see it.

use itertools::Itertools;
use protscales_numerics::perceptron::Perceptron;
use protscales_numerics::random::stream;
use rayon::prelude::*;

use super::samples::Samples;
use super::{Background, FamilyScores, NeuralClassifier};
use crate::spectral::classify::joint::Joint;
use crate::spectral::classify::joint::evidence::Evidence;
use crate::spectral::classify::joint::fitting::{Case, draw};
use crate::spectral::context::{Contexts, KnownBinding, Lines};
use crate::spectral::folds::Folds;
use crate::spectral::labels::LabelledGenome;
use crate::{Result, Run};

const FOLDS: usize = 3;
/// The networks of the ensemble.
const MEMBERS: usize = 3;

impl NeuralClassifier {
    /// Also gives the held-out pairs that the joining stage was fitted on. All `views` hold the same
    /// proteins, and the classifier keeps the background of the first.
    pub(in crate::spectral) fn train(
        views: &[(&LabelledGenome, &Background)],
        seed: u64,
        run: &Run,
    ) -> Result<(Self, Vec<Case>)> {
        let samples = Samples::draw(views, seed, run)?;
        let folds = Folds::new(views[0].0, FOLDS, seed, run)?;
        run.progress.begin("Training", FOLDS + MEMBERS);
        // One network for each fold to be held out from, and then those that see everything.
        let networks = (0..FOLDS + MEMBERS).into_par_iter().with_max_len(1).map(|number| {
            let hidden =
                |known: &LabelledGenome| folds.held(number, &known.taught).distinct_families();
            let cases = samples.cases(&views.iter().map(|view| hidden(view.0)).collect_vec());
            let network = Perceptron::train(&samples.features, cases, &mut stream(!seed, number));
            run.progress.advance(1).map(|()| network)
        });
        let networks: Vec<Perceptron> = networks.collect::<std::result::Result<_, _>>()?;

        let (mut held_out, mut binding) = (Vec::new(), KnownBinding::default());
        for &(known, background) in views {
            // No held-out pair is known to bind, so known binding has no weight to learn.
            let nothing = KnownBinding::default();
            let contexts =
                Contexts::new(known.genome, &known.profiles, &known.order, &nothing, Lines::ALL);
            for (fold, network) in networks[..FOLDS].iter().enumerate() {
                let held = folds.held(fold, &known.taught);
                let scores = FamilyScores::new(
                    known.model,
                    background,
                    network,
                    &held.distinct_families(),
                    run,
                )?;
                let evidence = Evidence::new(&contexts, &held, &scores);
                held_out.extend(draw(&evidence, &known.labels, &folds, fold, seed));
            }
            binding.learn(known.genome, known.labels.direct.iter().copied());
        }
        run.progress.begin("Joining the lines of evidence", 0);
        let neural = Self {
            background: views[0].1.clone(),
            network: Perceptron::mean(&networks[FOLDS..]),
            joint: Joint::fit(&held_out, views.len(), run)?,
            known: binding,
        };
        Ok((neural, held_out))
    }
}
