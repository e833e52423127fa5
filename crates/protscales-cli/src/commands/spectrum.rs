use clap::{ArgGroup, Args};
use protscales::Preset;
use protscales::io::Source;
use protscales::request::{Named, SpectrumRequest};
use protscales::spectral::spectrum::SpectrumOptions;

use crate::arguments::{Folder, ProteomeOptions, preset};

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("of_proteome").args(["genome", "format", "sheet"]).multiple(true).requires("proteome"))]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// The lineages of the model's genomes: a column per rank, or GTDB or NCBI strings
    #[arg(long, value_name = "FILE")]
    taxonomy: Option<Source>,
    /// The annotation of the genome that the benchmarks are of
    #[arg(long, value_name = "FILE")]
    proteome: Option<Source>,
    /// Pairs that bind
    #[arg(long, value_name = "FILE", requires = "proteome")]
    direct: Vec<Source>,
    /// Pairs that work together without binding; they set the end of the pathway band
    #[arg(long, value_name = "FILE", requires = "proteome")]
    indirect: Vec<Source>,
    /// Any other benchmark of pairs
    #[arg(long, value_name = "NAME=FILE", requires = "proteome")]
    benchmark: Vec<Named>,
    /// Also fit again with at most N genomes of each genus, and measure that
    #[arg(long, value_name = "N", requires = "taxonomy")]
    subsample: Option<usize>,
    /// The share of unrelated pairs that may pass the calibrated threshold
    #[arg(long, value_name = "SHARE", default_value_t = SpectrumOptions::default().error_rate)]
    error_rate: f64,
    /// The number of bootstrap samples for each curve [default: 100 for taxonomy, 1000 for proteins]
    #[arg(long, value_name = "N")]
    bootstraps: Option<usize>,
    /// `paper` sums the information of all windows; `default` only of those that exceed chance [default: the model's]
    #[arg(long, value_parser = preset())]
    preset: Option<Preset>,
    /// Write no calibrated.scales, which is as large as the model
    #[arg(long)]
    no_model: bool,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t = SpectrumOptions::default().seed)]
    seed: u64,
    #[command(flatten)]
    options: ProteomeOptions,
}

impl From<Arguments> for SpectrumRequest {
    fn from(given: Arguments) -> Self {
        let options = SpectrumOptions {
            procedure: given.preset.map(Into::into),
            subsample: given.subsample,
            error_rate: given.error_rate,
            seed: given.seed,
            ..SpectrumOptions::default()
        };
        Self {
            taxonomy: given.taxonomy,
            genome: given.proteome,
            inputs: given.options.into(),
            direct: given.direct,
            indirect: given.indirect,
            benchmarks: given.benchmark,
            no_model: given.no_model,
            options: options.with_bootstraps(given.bootstraps),
            output: given.folder.into(),
        }
    }
}
