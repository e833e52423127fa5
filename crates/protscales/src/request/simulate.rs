//! Simulating inputs for every other request.

use serde_json::json;

use super::Request;
use super::destination::OutputFolder;
use super::outcome::{Outcome, Product};
use crate::report::Page;
use crate::simulate::{SimulationOptions, simulate};
use crate::text::thousands;
use crate::{Result, Run};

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

/// Simulates genomes with planted pathways and complexes, and noisy screens of them.
#[derive(Debug, Clone, Default)]
pub struct SimulateRequest {
    /// What to simulate.
    pub options: SimulationOptions,
    /// Where the results are written.
    pub output: OutputFolder,
}

impl Request for SimulateRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        self.output.fill("simulate", &OUTPUTS, run, || {
            let simulation = simulate(&self.options, run)?;
            let (pathways, complexes) = (simulation.pathways.len(), simulation.complexes.len());
            Ok(Outcome {
                summary: format!(
                    "Simulated {} genomes and {} families, with {pathways} pathways of \
                     {complexes} complexes planted",
                    thousands(self.options.genomes),
                    thousands(simulation.counts.families.len()),
                ),
                methods: [format!("{} genomes were simulated on a tree, with {pathways} planted pathways of {complexes} complexes, and noisy screens were drawn from those (seed {}).", thousands(self.options.genomes), self.options.seed)].into_iter().collect(),
                tables: simulation.tables(),
                page: Page::titled("Simulated genomes"),
                texts: vec![("genome.gff3", simulation.gff())],
                parameters: json!(self.options),
                results: json!({"simulated": true, "pathways": pathways, "complexes": complexes}),
                product: Some(("counts.tsv", Product::Counts(simulation.counts))),
                ..Outcome::default()
            })
        })
    }
}
