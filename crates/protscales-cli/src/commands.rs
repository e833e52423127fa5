//! One file a command: its arguments, its library calls and its summary.

mod cluster;
mod completions;
mod complexes;
mod count;
mod evaluate;
mod fit;
mod hierarchy;
mod info;
mod predict;
mod simulate;
mod spectrum;
mod train;

use clap::Subcommand;
use protscales::Result;

use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Subcommand)]
#[expect(clippy::large_enum_variant, reason = "a run has one")]
pub enum Command {
    /// Nested modules around one protein, or of a whole proteome
    Hierarchy(hierarchy::Arguments),
    /// Classify every pair of a proteome as a direct, an indirect or no interaction
    Predict(predict::Arguments),
    /// Weigh screens and other sources, and find complexes
    Complexes(complexes::Arguments),
    /// Find the modules of one network
    Cluster(cluster::Arguments),
    /// Merge annotation files and matrices into one genome-by-family count matrix
    Count(count::Arguments),
    /// Fit a model on your own genomes
    Fit(fit::Arguments),
    /// Measure information along a model's spectrum, and calibrate the model
    Spectrum(spectrum::Arguments),
    /// Train a classifier on known interactions
    Train(train::Arguments),
    /// Score features, predictions or modules against references
    #[command(subcommand)]
    Evaluate(evaluate::Subject),
    /// Describe a model or a classifier
    Info(info::Arguments),
    /// Simulate genomes with planted pathways and complexes, as inputs for every command
    Simulate(simulate::Arguments),
    /// Print the completions for a shell
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Hierarchy(arguments) => arguments.run(context),
            Self::Predict(arguments) => arguments.run(context),
            Self::Complexes(arguments) => arguments.run(context),
            Self::Cluster(arguments) => arguments.run(context),
            Self::Count(arguments) => arguments.run(context),
            Self::Fit(arguments) => arguments.run(context),
            Self::Spectrum(arguments) => arguments.run(context),
            Self::Train(arguments) => arguments.run(context),
            Self::Evaluate(arguments) => arguments.run(context),
            Self::Info(arguments) => arguments.run(context),
            Self::Simulate(arguments) => arguments.run(context),
            Self::Completions(arguments) => arguments.run(context),
        }
    }
}
