use clap::Args;
use protscales::PredictOptions;
use protscales::io::Source;
use protscales::request::{PredictRequest, StoredInput};

use crate::arguments::{Folder, GenomeOptions, Omissions};

#[derive(Debug, Args)]
pub struct Arguments {
    /// A genome: its annotation (eggNOG-mapper, KofamScan, Bakta and others), or with --references
    /// its GenBank file, proteins or contigs. Several, or a folder, get a subfolder each
    #[arg(required = true, value_name = "PROTEOME")]
    proteomes: Vec<Source>,
    /// The protein to list the likeliest partners of: its id, gene name, product, family or a piece of
    /// its sequence. Repeat it for several
    #[arg(short, long, value_name = "ID")]
    query: Vec<String>,
    #[command(flatten)]
    folder: Folder,
    /// A classifier from `scales train` [default: built in]
    #[arg(long, value_name = "FILE")]
    classifier: Option<Source>,
    /// List the N most probable pairs, whatever their class [default: those called direct or
    /// indirect; 25 for a query]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50_000_000))]
    top: Option<u32>,
    #[command(flatten)]
    omissions: Omissions,
    #[command(flatten)]
    options: GenomeOptions,
}

impl From<Arguments> for PredictRequest {
    fn from(given: Arguments) -> Self {
        Self {
            genomes: given.proteomes,
            inputs: given.options.into(),
            classifier: given.classifier.map(StoredInput::File),
            options: PredictOptions {
                query: given.query.into(),
                top: given.top.map(|top| top as usize),
                without: given.omissions.without,
            },
            output: given.folder.into(),
        }
    }
}
