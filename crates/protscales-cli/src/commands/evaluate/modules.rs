use clap::Args;
use protscales::io::Source;
use protscales::request::{EvaluateModulesRequest, Named};

use crate::arguments::Folder;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A modules.tsv, or another tool's clusters (GMT, or one a line); several are scored side by side
    #[arg(required = true, value_name = "[NAME=]MODULES")]
    modules: Vec<Named>,
    /// The curated complexes or categories
    #[arg(long, value_name = "FILE")]
    reference: Source,
    #[command(flatten)]
    folder: Folder,
    /// The network that was clustered; reference sets that lie mostly outside it are left out
    #[arg(long, value_name = "FILE")]
    network: Option<Source>,
    /// The fewest proteins of a module that is scored
    #[arg(long, value_name = "N", default_value_t = EvaluateModulesRequest::MIN_SIZE)]
    min_size: usize,
    /// A table that links the ids of the files (UniProt, GFF3, FASTA, STRING aliases)
    #[arg(long, value_name = "FILE")]
    names: Vec<Source>,
}

impl From<Arguments> for EvaluateModulesRequest {
    fn from(given: Arguments) -> Self {
        let Arguments { modules, reference, folder, network, min_size, names } = given;
        Self { modules, reference, network, min_size, names, output: folder.into() }
    }
}
