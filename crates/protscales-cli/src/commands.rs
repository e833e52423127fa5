//! One file a command: its arguments, its library calls and its summary.

mod count;
mod fit;
mod hierarchy;
mod info;
mod simulate;

use clap::Subcommand;
use protscales::Result;

use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Nested modules around one protein, or of a whole proteome
    Hierarchy(hierarchy::Arguments),
    /// Merge annotation files and matrices into one genome-by-family count matrix
    Count(count::Arguments),
    /// Fit a model on your own genomes
    Fit(fit::Arguments),
    /// Describe a model or a classifier
    Info(info::Arguments),
    /// Simulate genomes with planted pathways and complexes, as inputs for every command
    Simulate(simulate::Arguments),
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Hierarchy(arguments) => arguments.run(context),
            Self::Count(arguments) => arguments.run(context),
            Self::Fit(arguments) => arguments.run(context),
            Self::Info(arguments) => arguments.run(context),
            Self::Simulate(arguments) => arguments.run(context),
        }
    }
}
