use clap::Args;
use protscales::io::Source;
use protscales::request::{EvaluatePredictionRequest, Named};

use crate::arguments::{Folder, Reading};

#[derive(Debug, Args)]
pub struct Arguments {
    /// An interactions.tsv, or any other table of scored pairs
    prediction: Source,
    /// Pairs or complexes that are known
    #[arg(long, required = true, value_name = "NAME=FILE")]
    benchmark: Vec<Named>,
    #[command(flatten)]
    folder: Folder,
    /// The least scores at which to judge [default: a range that suits the scores]
    #[arg(long, value_name = "X,X,...", value_delimiter = ',')]
    cuts: Vec<f64>,
    /// A table that links the ids of the files (UniProt, GFF3, FASTA, STRING aliases)
    #[arg(long, value_name = "FILE")]
    names: Vec<Source>,
    #[command(flatten)]
    reading: Reading,
}

impl From<Arguments> for EvaluatePredictionRequest {
    fn from(given: Arguments) -> Self {
        Self {
            prediction: given.prediction,
            reading: given.reading.into(),
            benchmarks: given.benchmark,
            cuts: given.cuts,
            names: given.names,
            output: given.folder.into(),
        }
    }
}
