use clap::Args;
use itertools::Itertools;
use protscales::Result;
use protscales::io::Source;
use protscales::text::clip;
use serde_json::Value;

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
        let is_classifier = self.file.to_string() != builtin::MODEL
            && Classifier::is_in(&context.store(&self.file)?);
        let results = match is_classifier {
            true => context.classifier(Some(&self.file))?.describe(),
            false => context.model(Some(&self.file), None)?.describe(),
        };
        let line = |(key, value): (&String, &Value)| {
            format!("{:20}{}", key.replace('_', " "), plain(value))
        };
        let summary = if self.json {
            format!("{results:#}")
        } else {
            results.as_object().into_iter().flatten().map(line).join("\n")
        };
        Ok(Outcome { summary, results, journal: context.run.journal(), ..Outcome::default() })
    }
}
