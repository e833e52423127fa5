use clap::Args;
use protscales::Preset;
use protscales::io::Source;
use protscales::request::{StoredInput, TrainRequest};
use protscales::spectral::classify::TrainOptions;

use crate::arguments::{GenomeOptions, LabelFiles, OneFile, preset};

#[derive(Debug, Args)]
pub struct Arguments {
    /// The annotation of the genome whose interactions are known
    proteome: Source,
    #[command(flatten)]
    labels: LabelFiles,
    #[command(flatten)]
    file: OneFile,
    /// `paper` is the published forest; `default` is what measures best [default: the model's]
    #[arg(long, value_parser = preset())]
    preset: Option<Preset>,
    /// Under the paper preset, the number of random forests that vote
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().forests)]
    forests: usize,
    /// Learn from this model too, so that the classifier works with any model of enough genomes
    #[arg(long, value_name = "FILE")]
    also_model: Vec<Source>,
    /// What summaries call the genome [default: its file's name]
    #[arg(long, value_name = "NAME")]
    organism: Option<String>,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().seed)]
    seed: u64,
    #[command(flatten)]
    options: GenomeOptions,
}

impl From<Arguments> for TrainRequest {
    fn from(given: Arguments) -> Self {
        Self {
            genome: given.proteome,
            inputs: given.options.into(),
            also_models: given.also_model.into_iter().map(StoredInput::File).collect(),
            labels: given.labels.into(),
            options: TrainOptions {
                procedure: given.preset.map(Into::into),
                forests: given.forests,
                organism: given.organism,
                seed: given.seed,
            },
            output: given.file.into(),
        }
    }
}
