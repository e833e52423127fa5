//! Learning interaction classes from benchmarks, and calling them for every pair of a proteome.

pub(crate) mod classifier;
pub(crate) mod forests;
pub(crate) mod neural;
mod prediction;
mod predictor;

use serde::Serialize;

pub use self::classifier::{Classifier, Score};
use self::classifier::{Header, Method};
use self::forests::Forests;
pub(super) use self::neural::Background;
use self::neural::NeuralClassifier;
pub use self::prediction::{Interaction, Prediction};
pub(super) use self::predictor::Scorer;
pub use self::predictor::{PredictOptions, Predictor, predict};
use super::labels::{Class, LabelledGenome, Labels};
use super::{Model, Profiles};
use crate::error::require;
use crate::preset::Learner;
use crate::{Procedure, Result, Run};

/// How a classifier is trained.
#[derive(Debug, Clone, Serialize)]
pub struct TrainOptions {
    /// The paper's forest or the default predictor; `None` follows the model.
    #[serde(rename = "preset")]
    pub procedure: Option<Procedure>,
    /// Under the paper preset, the forests whose majority decides.
    pub forests: usize,
    /// The seed of all draws.
    pub seed: u64,
}

impl Default for TrainOptions {
    fn default() -> Self {
        Self { procedure: None, forests: 1, seed: 0 }
    }
}

/// What a classifier says of two profiles.
#[derive(Debug, Clone, Copy)]
pub(super) struct Call {
    pub profiles: (u32, u32),
    pub direct: f32,
    pub indirect: f32,
    pub class: Class,
}

impl Call {
    pub fn any(&self) -> f32 {
        self.direct + self.indirect
    }
}

/// Which calls are wanted.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Interacting,
    All,
}

/// Learns the classes of a genome's known pairs.
pub fn train(known: &LabelledGenome, options: &TrainOptions, run: &Run) -> Result<Classifier> {
    train_on(known.model, &mut None, &known.profiles, &known.labels, options, run)
}

/// As [`train`], keeping the costly background of the model for the next time.
pub(super) fn train_on(
    model: &Model,
    background: &mut Option<Background>,
    profiles: &Profiles,
    labels: &Labels,
    options: &TrainOptions,
    run: &Run,
) -> Result<Classifier> {
    let &TrainOptions { procedure, forests, seed } = options;
    let procedure = procedure.unwrap_or(model.settings().procedure);
    require!((1..=200).contains(&forests), "{forests} forests are out of range; choose 1 to 200");
    require!(
        forests == 1 || procedure.learner == Learner::Forests,
        "the default predictor has no forests; drop `forests`, or add `preset=paper`"
    );
    let bands = model.settings_of(Some(procedure))?.bands;
    let (method, scores) = match procedure.learner {
        Learner::Forests => {
            let (forests, scores) =
                Forests::train(model, bands, profiles, labels, forests, seed, run)?;
            (Method::Forests(forests), scores)
        }
        Learner::Neural => {
            let background = match background {
                Some(background) => background,
                None => background.insert(Background::new(model, bands, run)?),
            };
            let (neural, scores) =
                NeuralClassifier::train(model, background, profiles, labels, seed, run)?;
            (Method::Neural(Box::new(neural)), scores)
        }
    };
    let header = Header {
        procedure,
        model: model.fingerprint().into(),
        family_kind: model.family_kind().clone(),
        shape: [model.genomes().len(), model.families().len()],
        bands,
        seed,
        proteins: profiles.covered(),
        pairs: [labels.direct.len(), labels.indirect.len()],
        scores,
        format_version: None,
    };
    Ok(Classifier { header, method })
}
