//! A trained classifier, and its file.

use protscales_numerics::ranking::ConfusionCounts;
use protscales_numerics::window::Window;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::forests::Forests;
use super::neural::NeuralClassifier;
use crate::data::family::FamilyKind;
use crate::io::store::Store;
use crate::spectral::Model;
use crate::text::thousands;
use crate::{Error, Preset, Result};

const KIND: &str = "classifier";
pub(super) const FORMAT_VERSION: u64 = 2;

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
pub(super) struct Header {
    pub preset: Preset,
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
    /// The version of the file that it was read from.
    #[serde(skip)]
    pub format_version: u64,
}

#[derive(Debug, Clone)]
pub(super) enum Method {
    Forests(Forests),
    Neural(Box<NeuralClassifier>),
}

/// Tells direct from indirect from no interaction, given the model that it was trained with.
#[derive(Debug, Clone)]
pub struct Classifier {
    pub(super) header: Header,
    pub(super) method: Method,
}

impl Classifier {
    /// Whether a stored file holds a classifier.
    pub fn is_in(store: &Store) -> bool {
        store.kind() == KIND
    }

    /// The classifier in a stored file.
    pub fn from_store(store: &Store) -> Result<Self> {
        let header =
            Header { format_version: store.version(), ..store.content(KIND, FORMAT_VERSION)? };
        let method = match header.preset {
            Preset::Paper => Method::Forests(Forests::load(store, header.bands)?),
            Preset::Default => {
                Method::Neural(Box::new(NeuralClassifier::load(store, header.bands, header.shape)?))
            }
        };
        Ok(Self { header, method })
    }

    /// The classifier, ready to be written.
    pub fn to_store(&self) -> Store {
        let store = Store::new(KIND, FORMAT_VERSION, &self.header);
        match &self.method {
            Method::Forests(forests) => forests.save(store),
            Method::Neural(neural) => neural.save(store),
        }
    }

    /// The preset that it was trained under.
    pub fn preset(&self) -> Preset {
        self.header.preset
    }

    /// Its scores in training, and on which pairs they were measured.
    pub fn scores(&self) -> (&[Score], &'static str) {
        let pairs = match self.method {
            Method::Forests(_) => "out-of-bag pairs, whose families the other trees saw",
            Method::Neural(_) => "all pairs of held-out families",
        };
        (&self.header.scores, pairs)
    }

    /// What `scales info` shows.
    pub fn describe(&self) -> Value {
        let header = &self.header;
        let method = match &self.method {
            Method::Forests(forests) => json!({"forests": forests.len()}),
            Method::Neural(neural) => {
                json!({
                    "least_probability": neural.thresholds()[0],
                    "least_p_direct": neural.thresholds()[1],
                })
            }
        };
        json!({
            "kind": KIND,
            "format_version": header.format_version,
            "preset": header.preset,
            "calls": method,
            "namespace": header.family_kind.to_string(),
            "bands": header.bands.map(|band| band.to_string()),
            "proteins": header.proteins,
            "direct_pairs": header.pairs[0],
            "indirect_pairs": header.pairs[1],
            "seed": header.seed,
            "scored_on": self.scores().1,
            "scores": header.scores,
            "model_fingerprint": header.model,
        })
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
             that model with --model, or train a classifier for this one with `scales \
             train` and give it with --classifier",
            describe(*shape, family_kind, fingerprint),
            describe(own, model.family_kind(), model.fingerprint()),
        )))
    }
}
