//! A trained classifier.

use protscales_numerics::ranking::ConfusionCounts;
use protscales_numerics::window::Window;
use serde::{Deserialize, Serialize};

use super::forests::Forests;
use super::neural::NeuralClassifier;
use crate::data::family::FamilyKind;
use crate::spectral::Model;
use crate::text::thousands;
use crate::{Error, Preset, Procedure, Result};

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

/// Tells direct from indirect from no interaction, given the model that it was trained with.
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
            Method::Neural(_) => "all pairs of held-out families",
        };
        (&self.header.scores, pairs)
    }

    /// Fails unless this is the model that it was trained with.
    pub fn check(&self, model: &Model) -> Result<()> {
        let Header { model: fingerprint, family_kind, shape, bands, .. } = &self.header;
        let own = [model.genomes().len(), model.families().len()];
        if fingerprint == model.fingerprint()
            && *shape == own
            && bands.iter().all(|band| band.fits(model.rank()))
        {
            return Ok(());
        }
        let describe = |shape: [usize; 2], family_kind: &FamilyKind, fingerprint: &str| {
            format!(
                "{} genomes, {} {family_kind}, fingerprint {}",
                thousands(shape[0]),
                thousands(shape[1]),
                crate::text::clip(fingerprint, 8)
            )
        };
        Err(Error::Stored(format!(
            "the classifier was trained with another model ({}) than this one ({}); give \
             that model with `model`, or train a classifier for this one with `scales \
             train` and give it with `classifier`",
            describe(*shape, family_kind, fingerprint),
            describe(own, model.family_kind(), model.fingerprint()),
        )))
    }
}
