use clap::Args;
use protscales::io::Source;
use protscales::request::HierarchyRequest;
use protscales::spectral::hierarchy::USUAL_RESAMPLES;
use protscales::spectral::{Linkage, Window};
use protscales::{HierarchyOptions, Preset};

use crate::arguments::{Folder, GenomeOptions, choice, preset};

#[derive(Debug, Args)]
pub struct Arguments {
    /// A genome: its annotation (eggNOG-mapper, KofamScan, Bakta and others), or with --references
    /// its GenBank file, proteins or contigs. Several, or a folder, get a subfolder each
    #[arg(required = true, value_name = "PROTEOME")]
    proteomes: Vec<Source>,
    /// The protein to build the hierarchy around: its id, gene name, product, family or a piece of
    /// its sequence. Repeat it for several
    #[arg(short, long, value_name = "ID")]
    query: Vec<String>,
    #[command(flatten)]
    folder: Folder,
    /// The depths at which to report modules; deeper modules are smaller and tighter [default: the model's]
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    depths: Option<Vec<u32>>,
    /// More terms for enrichment: GMT, GAF, OBO or a two-column table
    #[arg(long, value_name = "FILE")]
    terms: Vec<Source>,
    /// Measure how robust each module is, by resampling the genomes N times [N: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    stability: Option<Option<u16>>,
    /// The seed of the resamples
    #[arg(long, value_name = "N", default_value_t = HierarchyOptions::default().seed)]
    seed: u64,
    /// `paper` is the published procedure [default: the model's]
    #[arg(long, value_parser = preset())]
    preset: Option<Preset>,
    /// The first window of components [default: the model's]
    #[arg(long, value_name = "FIRST-LAST")]
    window: Option<Window>,
    /// The correlation below which two proteins no longer vary together [default: the model's]
    #[arg(long, value_name = "R")]
    threshold: Option<f64>,
    /// How pairs join into modules [default: single, but average for a whole proteome]
    #[arg(long, value_parser = choice::<Linkage>())]
    linkage: Option<Linkage>,
    #[command(flatten)]
    options: GenomeOptions,
}

impl From<Arguments> for HierarchyRequest {
    fn from(given: Arguments) -> Self {
        let options = HierarchyOptions {
            query: given.query.into(),
            procedure: given.preset.map(Into::into),
            depths: given.depths,
            window: given.window,
            threshold: given.threshold,
            linkage: given.linkage,
            resamples: given
                .stability
                .map_or(0, |count| count.map_or(USUAL_RESAMPLES, usize::from)),
            seed: given.seed,
        };
        Self {
            genomes: given.proteomes,
            inputs: given.options.into(),
            terms: given.terms,
            options,
            output: given.folder.into(),
        }
    }
}
