//! The sources of `scales complexes`.

use clap::Args;
use protscales::io::Source;
use protscales::request::{Named, SourceInputs, StoredInput};

use crate::arguments::{GenomeOptions, Omissions};

#[derive(Debug, Args)]
#[group(skip)]
pub struct Sources {
    /// A screen or database: an edge list, a list of complexes, SIF, STRING, MITAB or BioGRID
    #[arg(long, value_name = "NAME=FILE", required_unless_present_any = ["proteome", "gff"])]
    source: Vec<Named>,
    /// Give a source this weight, in place of tuning it
    #[arg(long, value_name = "NAME=WEIGHT", value_parser = parse_weight)]
    fixed: Vec<(String, f64)>,
    /// A genome's annotation, or its sequences with --references; its predicted pairs are the source `prediction`
    #[arg(long, value_name = "FILE")]
    proteome: Option<Source>,
    /// Use --proteome only for names, terms and --transfer
    #[arg(long, requires = "proteome")]
    no_prediction: bool,
    /// The classifier for --proteome [default: built in]
    #[arg(long, value_name = "FILE", requires = "proteome")]
    classifier: Option<Source>,
    #[command(flatten)]
    omissions: Omissions,
    /// Another species' interactions, to carry over through shared families
    #[arg(long, value_name = "NAME=FILE", requires = "proteome")]
    transfer: Vec<Named>,
    /// That species' annotation, under the same NAME
    #[arg(long, value_name = "NAME=FILE", requires = "transfer")]
    transfer_proteome: Vec<Named>,
    #[command(flatten)]
    options: GenomeOptions,
}

impl From<Sources> for SourceInputs {
    fn from(given: Sources) -> Self {
        Self {
            networks: given.source,
            fixed: given.fixed,
            genome: given.proteome,
            inputs: given.options.into(),
            no_prediction: given.no_prediction,
            classifier: given.classifier.map(StoredInput::File),
            without: given.omissions.without,
            transfers: given.transfer,
            transfer_genomes: given.transfer_proteome,
        }
    }
}

fn parse_weight(text: &str) -> std::result::Result<(String, f64), &'static str> {
    text.rsplit_once('=')
        .and_then(|(name, weight)| Some((name.into(), weight.parse().ok()?)))
        .ok_or("give a source and its weight, as in dip=1")
}
