//! Fitting a model.

use serde_json::json;

use super::Request;
use super::count::CountInputs;
use super::destination::OutputFile;
use super::outcome::{Outcome, Product};
use crate::spectral::fit::{FitOptions, fit};
use crate::text::{share, thousands};
use crate::{Result, Run};

/// Fits a model on some genomes.
#[derive(Debug, Clone, Default)]
pub struct FitRequest {
    /// The genomes.
    pub counts: CountInputs,
    /// How it is fitted.
    pub options: FitOptions,
    /// Where the result is written.
    pub output: OutputFile,
}

impl Request for FitRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        self.output.fill("model", run, || {
            let counts = self.counts.read(run)?;
            let families = counts.families.len();
            let model = fit(counts, &self.options, run)?;
            let summary = format!(
                "Fitted {} components on {} genomes and {} {}{}",
                thousands(model.rank()),
                thousands(model.genomes().len()),
                share(model.families().len(), families),
                model.family_kind(),
                if model.families().len() < families {
                    "; the others are too rare or hardly vary"
                } else {
                    ""
                }
            );
            let product = Some(("model.scales", Product::Stored(model.to_store())));
            Ok(Outcome {
                summary,
                product,
                parameters: json!(self.options),
                results: model.describe(),
                ..Outcome::default()
            })
        })
    }
}
