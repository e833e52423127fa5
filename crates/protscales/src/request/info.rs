//! Describing a stored file.

use itertools::Itertools;
use serde_json::Value;

use super::Request;
use super::inputs::StoredInput;
use super::outcome::Outcome;
use crate::spectral::Model;
use crate::spectral::classify::Classifier;
use crate::text::clip;
use crate::{Preset, Result, Run, builtin};

/// Describes a model or a classifier, in the results and the summary of its outcome.
#[derive(Debug, Clone)]
pub struct InfoRequest {
    /// The model or classifier.
    pub file: StoredInput,
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => clip(text, 200),
        Value::Array(items) => items
            .iter()
            .map(plain)
            .join(if items.iter().any(Value::is_object) { "; " } else { ", " }),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| format!("{key} {}", plain(value))).join(", ")
        }
        other => other.to_string(),
    }
}

impl Request for InfoRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        let results = if self.file.is_builtin_model() {
            builtin::model(Preset::default(), run)?.describe()
        } else {
            match self.file.open()?.0 {
                store if Classifier::is_in(&store) => Classifier::from_store(&store)?.describe(),
                store => Model::from_store(&store)?.describe(),
            }
        };
        let line = |(key, value): (&String, &Value)| {
            format!("{:20}{}", key.replace('_', " "), plain(value))
        };
        let summary = results.as_object().into_iter().flatten().map(line).join("\n");
        Ok(Outcome { summary, results, journal: run.journal(), ..Outcome::default() })
    }
}
