mod features;
mod modules;
mod prediction;

use clap::Subcommand;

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
