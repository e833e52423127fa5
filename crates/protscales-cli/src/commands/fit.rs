use clap::Args;
use protscales::Preset;
use protscales::io::Source;
use protscales::request::FitRequest;
use protscales::spectral::fit::FitOptions;

use crate::arguments::{Genomes, OneFile, preset};

#[derive(Debug, Args)]
pub struct Arguments {
    #[command(flatten)]
    file: OneFile,
    /// Proteomes to compare one genome's sequences with: FASTA or GenBank files, a folder or a zip.
    /// INPUT is then that genome, and the model holds the profiles of its proteins
    #[arg(long, value_name = "PATH")]
    references: Vec<Source>,
    /// The genomes' lineages, as a table of ranks or GTDB's or NCBI's strings [default: from the
    /// genus that each genome's name begins with]
    #[arg(long, value_name = "FILE")]
    taxonomy: Option<Source>,
    /// `paper` is the published procedure; `default` is what measures best
    #[arg(long, value_parser = preset(), default_value_t = Preset::default())]
    preset: Preset,
    /// The most components to keep
    #[arg(long, value_name = "N", default_value_t = FitOptions::default().components)]
    components: usize,
    /// The least share of genomes that must have a family
    #[arg(long, value_name = "SHARE", default_value_t = FitOptions::default().least_prevalence)]
    min_prevalence: f64,
    #[command(flatten)]
    inputs: Genomes,
}

impl From<Arguments> for FitRequest {
    fn from(given: Arguments) -> Self {
        let options = FitOptions {
            procedure: given.preset.into(),
            components: given.components,
            least_prevalence: given.min_prevalence,
        };
        Self {
            counts: given.inputs.into(),
            references: given.references,
            taxonomy: given.taxonomy,
            options,
            output: given.file.into(),
        }
    }
}
