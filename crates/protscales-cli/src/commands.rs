//! One file a command: its arguments, and the request that they make.

mod cache;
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
use protscales::request::*;
use protscales::{Progress, Result};

use self::evaluate::Subject;

#[derive(Debug, Subcommand)]
#[expect(clippy::large_enum_variant, reason = "a run has one")]
pub enum Command {
    /// Find the nested groups of proteins that occur together, around one protein or in a whole genome
    Hierarchy(hierarchy::Arguments),
    /// Predict which proteins bind or work together, and rank the partners of a protein
    Predict(predict::Arguments),
    /// Merge interaction screens and predictions into protein complexes
    Complexes(complexes::Arguments),
    /// Find the modules of one network
    Cluster(cluster::Arguments),
    /// Merge annotation files and matrices into one genome-by-family count matrix
    Count(count::Arguments),
    /// Fit a model on your own genomes
    Fit(fit::Arguments),
    /// Measure which components of a model reflect phylogeny, pathways and complexes, and calibrate it
    Spectrum(spectrum::Arguments),
    /// Train a classifier on known interactions
    Train(train::Arguments),
    /// Score features, predictions or modules against references
    #[command(subcommand)]
    Evaluate(evaluate::Subject),
    /// Describe a model or a classifier
    Info(info::Arguments),
    /// Show or clear the models and searches that earlier runs have kept
    Cache(cache::Arguments),
    /// Simulate genomes with planted pathways and complexes, as inputs for every command
    Simulate(simulate::Arguments),
    /// Print the completions for a shell
    Completions(completions::Arguments),
}

/// What a command leaves on standard output.
pub enum Answer {
    /// The outcome's summary, unless the user wants quiet.
    Summary,
    /// The summary, which is all that was asked for.
    Description,
    /// The outcome's results as JSON.
    Json,
    /// The outcome's product.
    Product,
    /// This text.
    Text(Vec<u8>),
}

impl Command {
    pub fn run(
        mut self,
        threads: Option<usize>,
        progress: &dyn Progress,
    ) -> Result<(Outcome, Answer)> {
        let answer = match &mut self {
            Self::Count(arguments) => {
                if arguments.take_standard_output() {
                    Answer::Product
                } else {
                    Answer::Summary
                }
            }
            Self::Info(arguments) if arguments.json => Answer::Json,
            Self::Info(_) | Self::Cache(_) => Answer::Description,
            Self::Completions(arguments) => Answer::Text(arguments.script()),
            _ => Answer::Summary,
        };
        let outcome = match self {
            Self::Hierarchy(given) => HierarchyRequest::from(given).run_on(threads, progress),
            Self::Predict(given) => PredictRequest::from(given).run_on(threads, progress),
            Self::Complexes(given) => ComplexesRequest::from(given).run_on(threads, progress),
            Self::Cluster(given) => ClusterRequest::from(given).run_on(threads, progress),
            Self::Count(given) => CountRequest::from(given).run_on(threads, progress),
            Self::Fit(given) => FitRequest::from(given).run_on(threads, progress),
            Self::Spectrum(given) => SpectrumRequest::from(given).run_on(threads, progress),
            Self::Train(given) => TrainRequest::from(given).run_on(threads, progress),
            Self::Info(given) => InfoRequest::from(given).run_on(threads, progress),
            Self::Cache(given) => CacheRequest::from(given).run_on(threads, progress),
            Self::Simulate(given) => SimulateRequest::from(given).run_on(threads, progress),
            Self::Evaluate(Subject::Features(given)) => {
                EvaluateFeaturesRequest::from(*given).run_on(threads, progress)
            }
            Self::Evaluate(Subject::Prediction(given)) => {
                EvaluatePredictionRequest::from(given).run_on(threads, progress)
            }
            Self::Evaluate(Subject::Modules(given)) => {
                EvaluateModulesRequest::from(given).run_on(threads, progress)
            }
            Self::Completions(_) => Ok(Outcome::default()),
        };
        Ok((outcome?, answer))
    }
}
