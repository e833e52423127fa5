use clap::Args;
use protscales::Result;
use protscales::report::Page;
use protscales::simulate::{SimulationOptions, simulate};
use protscales::text::thousands;
use serde_json::json;

use crate::arguments::Folder;
use crate::context::Context;
use crate::outcome::{Outcome, Product};

const OUTPUTS: [&str; 12] = [
    "counts",
    "proteome",
    "taxonomy",
    "expression",
    "direct",
    "indirect",
    "complexes",
    "pathways",
    "screen_good",
    "screen_fair",
    "screen_poor",
    "genome.gff3",
];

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
    /// The seed of all draws
    #[arg(long, value_name = "N", default_value_t = SimulationOptions::default().seed)]
    seed: u64,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        self.folder.fill("simulate", &OUTPUTS, &context.run, || {
            let parameters = SimulationOptions {
                genomes: self.genomes,
                families: self.families,
                seed: self.seed,
            };
            let simulation = simulate(&parameters, &context.run)?;
            let (pathways, complexes) = (simulation.pathways.len(), simulation.complexes.len());
            Ok(Outcome {
                summary: format!(
                    "Simulated {} genomes and {} families, with {pathways} pathways of \
                     {complexes} complexes planted",
                    thousands(self.genomes),
                    thousands(simulation.counts.families.len()),
                ),
                tables: simulation.tables(),
                page: Page::titled("Simulated genomes"),
                texts: vec![("genome.gff3", simulation.gff())],
                parameters: json!(parameters),
                results: json!({"simulated": true, "pathways": pathways, "complexes": complexes}),
                product: Some(("counts.tsv", Product::Counts(simulation.counts))),
                ..Outcome::default()
            })
        })
    }
}
