//! A trained classifier.

use protscales_numerics::ranking::ConfusionCounts;
use protscales_numerics::window::Window;
use serde::{Deserialize, Serialize};

use super::TrainingGenome;
use super::forests::Forests;
use super::neural::{Background, NeuralClassifier};
use crate::data::family::FamilyKind;
use crate::spectral::Model;
use crate::spectral::context::Basis;
use crate::text::thousands;
use crate::{Error, Preset, Procedure, Result, Run};

/// A model of fewer genomes is smaller than any that a classifier is trained across.
const FEWEST_GENOMES: usize = 200;

/// How well one class was called in training, on pairs that were held out.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Score {
    /// `direct`, `indirect` or `any`.
    pub class: String,
    /// The share of calls that were right.
    pub precision: f64,
    /// The share of the class that was called.
    pub recall: f64,
    /// Their harmonic mean.
    pub f_score: f64,
}

impl Score {
    pub(super) fn new(class: &str, calls: ConfusionCounts) -> Self {
        let round = |share: f64| if share.is_nan() { 0.0 } else { (share * 1e3).round() / 1e3 };
        Self {
            class: class.into(),
            precision: round(calls.precision()),
            recall: round(calls.recall()),
            f_score: round(calls.f_score()),
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    #[serde(rename = "preset")]
    pub procedure: Procedure,
    /// The fingerprint of the model, its families, and its numbers of genomes and families.
    pub model: String,
    #[serde(rename = "namespace")]
    pub family_kind: FamilyKind,
    pub shape: [usize; 2],
    pub bands: [Window; 3],
    /// The further models that it was trained with. With any, it is not tied to one.
    #[serde(default)]
    pub other_models: usize,
    /// Format 1 does not record it.
    #[serde(default)]
    pub genome: Option<TrainingGenome>,
    pub seed: u64,
    pub proteins: usize,
    /// The direct and indirect pairs that it learned from.
    pub pairs: [usize; 2],
    pub scores: Vec<Score>,
    /// The version of the file that it was read from, if it was.
    #[serde(skip)]
    pub format_version: Option<u64>,
}

#[derive(Debug, Clone)]
pub(crate) enum Method {
    Forests(Forests),
    Neural(Box<NeuralClassifier>),
}

/// Tells direct from indirect from no interaction.
#[derive(Debug, Clone)]
pub struct Classifier {
    pub(crate) header: Header,
    pub(crate) method: Method,
}

impl Classifier {
    /// The preset that it was trained under.
    pub fn preset(&self) -> Preset {
        self.header.procedure.preset
    }

    /// Its scores in training, and on which pairs they were measured.
    pub fn scores(&self) -> (&[Score], &'static str) {
        let pairs = match self.method {
            Method::Forests(_) => "out-of-bag pairs, whose families the other trees saw",
            Method::Neural(_) if self.header.genome.is_none() => "all pairs of held-out families",
            Method::Neural(_) => "held-out complexes, operons and families",
        };
        (&self.header.scores, pairs)
    }

    /// The genome that it learned from, if its file records that.
    pub fn training_genome(&self) -> Option<&TrainingGenome> {
        self.header.genome.as_ref()
    }

    fn has_learned(&self, basis: Basis) -> bool {
        match &self.method {
            Method::Neural(neural) => neural.networks[basis as usize].is_some(),
            Method::Forests(_) => {
                (self.header.family_kind == FamilyKind::Sequence) == (basis == Basis::Sequences)
            }
        }
    }

    /// Whether it can join a model of families with one of sequence profiles.
    pub fn joins_models(&self) -> bool {
        self.has_learned(Basis::Families) && self.has_learned(Basis::Sequences)
    }

    /// Whether it works with a model that it was not trained with. Networks do if they were trained
    /// across models, and each genome's sequence profiles are a model of their own.
    pub fn can_adapt_to(&self, model: &Model) -> bool {
        let is_portable = self.header.other_models > 0 || model.is_of_sequences();
        matches!(self.method, Method::Neural(_))
            && self.has_learned(Basis::of(model))
            && is_portable
    }

    /// Whether it is ready for this model.
    pub fn fits(&self, model: &Model) -> bool {
        let Header { model: fingerprint, shape, bands, .. } = &self.header;
        fingerprint == model.fingerprint()
            && *shape == [model.genomes().len(), model.families().len()]
            && bands.iter().all(|band| band.fits(model.rank()))
    }

    /// The classifier, ready for this model. One that was trained across models needs only the new
    /// model's background, which takes some seconds; any other fails unless the model is its own.
    pub fn adapted_to(mut self, model: &Model, run: &Run) -> Result<Self> {
        if self.fits(model) {
            return Ok(self);
        }
        if model.is_of_sequences() && !self.has_learned(Basis::Sequences) {
            return Err(Error::Stored("the classifier was not trained on sequence profiles; drop `classifier`, or train one with `references`".into()));
        }
        if !self.can_adapt_to(model) {
            return Err(self.mismatch(model));
        }
        let (header, genomes) = (&mut self.header, model.genomes().len());
        if genomes < FEWEST_GENOMES && !model.is_of_sequences() {
            return Err(Error::Stored(format!(
                "the model has {genomes} genomes, and the classifier needs {FEWEST_GENOMES}; fit a \
                 model of more, or train a classifier with `scales train` and give it with `classifier`"
            )));
        }
        header.bands = model.settings_of(Some(header.procedure))?.bands;
        header.model = model.fingerprint().into();
        header.family_kind = model.family_kind().clone();
        header.shape = [genomes, model.families().len()];
        if let Method::Neural(neural) = &mut self.method {
            neural.background = Background::new(model, header.bands, run)?;
        }
        Ok(self)
    }

    fn mismatch(&self, model: &Model) -> Error {
        let Header { model: fingerprint, family_kind, shape, .. } = &self.header;
        let own = [model.genomes().len(), model.families().len()];
        let describe = |shape: [usize; 2], family_kind: &FamilyKind, fingerprint: &str| {
            format!(
                "{} genomes, {} {family_kind}, fingerprint {}",
                thousands(shape[0]),
                thousands(shape[1]),
                crate::text::clip(fingerprint, 8)
            )
        };
        Error::Stored(format!(
            "the classifier was trained with another model ({}) than this one ({}); give \
             that model with `model`, or train a classifier for this one with `scales \
             train` and give it with `classifier`",
            describe(*shape, family_kind, fingerprint),
            describe(own, model.family_kind(), model.fingerprint()),
        ))
    }
}
