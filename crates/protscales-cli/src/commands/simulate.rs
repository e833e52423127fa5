use clap::Args;
use protscales::request::SimulateRequest;
use protscales::simulate::SimulationOptions;

use crate::arguments::Folder;

#[derive(Debug, Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// The number of genomes
    #[arg(long, value_name = "N", default_value_t = SimulationOptions::default().genomes)]
    genomes: usize,
    /// The number of gene families
    #[arg(long, value_name = "N", default_value_t = SimulationOptions::default().families)]
    families: usize,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", default_value_t = SimulationOptions::default().seed)]
    seed: u64,
}

impl From<Arguments> for SimulateRequest {
    fn from(given: Arguments) -> Self {
        let Arguments { folder, genomes, families, seed } = given;
        Self { options: SimulationOptions { genomes, families, seed }, output: folder.into() }
    }
}
