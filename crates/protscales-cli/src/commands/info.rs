use clap::Args;
use itertools::Itertools;
use protscales::Result;
use protscales::io::Source;
use protscales::text::clip;
use serde_json::Value;

use protscales::spectral::Model;
use protscales::spectral::classify::Classifier;

use crate::builtin;
use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A model or a classifier; or builtin:model, or builtin:classifier
    file: Source,
    /// Print JSON
    #[arg(long)]
    json: bool,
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

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let results = if self.file.to_string() == builtin::MODEL {
            context.model(None, None)?.describe()
        } else {
            match context.store(&self.file)? {
                store if Classifier::is_in(&store) => Classifier::from_store(&store)?.describe(),
                store => Model::from_store(&store)?.describe(),
            }
        };
        let line = |(key, value): (&String, &Value)| {
            format!("{:20}{}", key.replace('_', " "), plain(value))
        };
        let summary = if self.json {
            format!("{results:#}")
        } else {
            results.as_object().into_iter().flatten().map(line).join("\n")
        };
        Ok(Outcome {
            summary,
            is_answer: true,
            results,
            journal: context.run.journal(),
            ..Outcome::default()
        })
    }
}
