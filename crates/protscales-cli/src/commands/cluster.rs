use clap::Args;
use protscales::integrate::cluster::{ClusterOptions, Method};
use protscales::io::Source;
use protscales::request::ClusterRequest;

use crate::arguments::{Folder, Reading, choice};

#[derive(Debug, Args)]
pub struct Arguments {
    /// An edge list, or a SIF, STRING, MITAB or BioGRID file
    network: Source,
    #[command(flatten)]
    folder: Folder,
    /// `overlap` finds dense complexes that may share subunits; `mcl` puts each protein in one module
    /// [default: overlap; mcl with --inflation]
    #[arg(long, value_parser = choice::<Method>())]
    method: Option<Method>,
    /// The inflation of MCL; more gives smaller modules. Several make a sweep [default: 2]
    #[arg(long, value_name = "X,X,...", value_delimiter = ',')]
    inflation: Vec<f64>,
    /// A table of ids and names (UniProt, GFF3, FASTA, STRING aliases); its ids are used in the results
    #[arg(long, value_name = "FILE")]
    names: Vec<Source>,
    /// Terms that label the modules: GMT, GAF, OBO or a two-column table
    #[arg(long, value_name = "FILE")]
    terms: Vec<Source>,
    #[command(flatten)]
    reading: Reading,
}

impl From<Arguments> for ClusterRequest {
    fn from(given: Arguments) -> Self {
        Self {
            network: given.network,
            reading: given.reading.into(),
            names: given.names,
            terms: given.terms,
            options: ClusterOptions::new(given.method, given.inflation),
            output: given.folder.into(),
        }
    }
}
