mod features;
mod modules;
mod prediction;

use clap::Subcommand;
use protscales::Result;
use protscales::report::{Page, View};

use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Subcommand)]
pub enum Subject {
    /// Compare the predictor, the paper's forest and simpler scores on known interactions
    Features(Box<features::Arguments>),
    /// Score a finished prediction against benchmarks, at several cuts of confidence
    Prediction(prediction::Arguments),
    /// Score modules, or each level of a hierarchy, against curated sets
    #[command(visible_alias = "hierarchy")]
    Modules(modules::Arguments),
}

impl Subject {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Features(arguments) => arguments.run(context),
            Self::Prediction(arguments) => arguments.run(context),
            Self::Modules(arguments) => arguments.run(context),
        }
    }
}

fn page(title: &str) -> Page {
    Page { view: View::Evaluation, ..Page::titled(title) }
}
