mod function;
mod sources;

use clap::{ArgGroup, Args};
use protscales::Preset;
use protscales::preset::{Measure, Search};
use protscales::request::ComplexesRequest;

use self::function::Function;
use self::sources::Sources;

use crate::arguments::{Folder, choice, preset};

#[derive(Debug, Args)]
#[command(
    override_usage = "scales complexes [OPTIONS] --source <NAME=FILE>... --output <DIR>\n       scales complexes [OPTIONS] --proteome <FILE> --output <DIR>"
)]
#[command(group = ArgGroup::new("of_proteome").args(["model", "genome", "format", "sheet"]).multiple(true).requires("proteome"))]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    function: Function,
    /// `paper` is the published procedure; `default` is what measures best
    #[arg(long, value_parser = preset(), default_value_t, help_heading = "Search")]
    preset: Preset,
    /// How agreement with the functional modules is measured [default: balanced; nmi for the paper]
    #[arg(long, value_parser = choice::<Measure>(), help_heading = "Search")]
    measure: Option<Measure>,
    /// How the weights are searched for [default: evolution; harmony for the paper]
    #[arg(long, value_parser = choice::<Search>(), help_heading = "Search")]
    search: Option<Search>,
    /// How many sets of weights to try [default: 1000; 10000 for the paper]
    #[arg(long, value_name = "N", help_heading = "Search")]
    iterations: Option<usize>,
    /// Fix the inflation of Markov clustering, where more gives smaller complexes [default: tuned; 2 for the paper]
    #[arg(long, value_name = "X", help_heading = "Search")]
    inflation: Option<f64>,
    /// The share of the functional modules to keep from the search [default: 0.2; 0 for the paper]
    #[arg(long, value_name = "SHARE", help_heading = "Search")]
    held_out: Option<f64>,
    /// The seed of the search, which also chooses the modules that are held out
    #[arg(long, value_name = "N", default_value_t, help_heading = "Search")]
    seed: u64,
}

impl From<Arguments> for ComplexesRequest {
    fn from(given: Arguments) -> Self {
        Self {
            sources: given.sources.into(),
            function: given.function.into(),
            preset: given.preset,
            measure: given.measure,
            search: given.search,
            iterations: given.iterations,
            inflation: given.inflation,
            held_out: given.held_out,
            seed: given.seed,
            output: given.folder.into(),
        }
    }
}
