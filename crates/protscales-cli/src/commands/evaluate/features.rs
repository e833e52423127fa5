use clap::Args;
use protscales::Preset;
use protscales::io::Source;
use protscales::preset::Split;
use protscales::request::{EvaluateFeaturesRequest, Named};
use protscales::spectral::compare::Comparator;

use crate::arguments::{Folder, GenomeOptions, LabelFiles, choice, preset};

#[derive(Debug, Args)]
pub struct Arguments {
    /// The annotation of the genome whose interactions are known
    proteome: Source,
    #[command(flatten)]
    labels: LabelFiles,
    #[command(flatten)]
    folder: Folder,
    /// What to compare: predictor, with-knowledge, cooccurrence, order, bands, window:FIRST-LAST, svd-phy:K, jaccard, pearson, covariance,
    /// mutual-information, prevalence [default: one of each]
    #[arg(long, value_name = "NAME,NAME,...", value_delimiter = ',')]
    compare: Vec<Comparator>,
    /// Outside scores of pairs to compare as well, such as a screen or a STRING channel
    #[arg(long, value_name = "NAME=FILE")]
    scores: Vec<Named>,
    /// `paper` is the published protocol, which splits pairs [default: default]
    #[arg(long, value_parser = preset())]
    preset: Option<Preset>,
    /// What to hold out; splitting pairs lets families leak [default: families; pairs for the paper]
    #[arg(long, value_parser = choice::<Split>())]
    split: Option<Split>,
    /// The number of folds of families, or of random splits of pairs [default: 2, or 50]
    #[arg(long, value_name = "N")]
    repeats: Option<usize>,
    /// Proteins to leave out of the test, such as those of the ribosome
    #[arg(long, value_name = "FILE")]
    exclude: Option<Source>,
    /// With split pairs, a whole benchmark to score each feature's proteome-wide calls against
    #[arg(long, value_name = "NAME=FILE")]
    benchmark: Vec<Named>,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    #[command(flatten)]
    options: GenomeOptions,
}

impl From<Arguments> for EvaluateFeaturesRequest {
    fn from(given: Arguments) -> Self {
        Self {
            genome: given.proteome,
            inputs: given.options.into(),
            labels: given.labels.into(),
            comparators: given.compare,
            scores: given.scores,
            exclude: given.exclude,
            benchmarks: given.benchmark,
            preset: given.preset,
            split: given.split,
            repeats: given.repeats,
            seed: given.seed,
            output: given.folder.into(),
        }
    }
}
