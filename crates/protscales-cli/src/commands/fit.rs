use clap::Args;
use protscales::spectral::fit::{FitOptions, fit};
use protscales::text::{share, thousands};
use protscales::{Preset, Result};
use serde_json::json;

use crate::arguments::{CountInputs, OneFile, preset};
use crate::context::Context;
use crate::outcome::{Outcome, Product};

#[derive(Debug, Args)]
pub struct Arguments {
    #[command(flatten)]
    file: OneFile,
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
    inputs: CountInputs,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        self.file.fill("model", &context.run, || {
            let parameters = FitOptions {
                procedure: self.preset.into(),
                components: self.components,
                least_prevalence: self.min_prevalence,
            };
            let counts = self.inputs.read(context)?;
            let families = counts.families.len();
            let model = fit(counts, &parameters, &context.run)?;
            let summary = format!(
                "Fitted {} components on {} genomes and {} {}{}",
                thousands(model.rank()),
                thousands(model.genomes().len()),
                share(model.families().len(), families),
                model.family_kind(),
                if model.families().len() < families {
                    "; the others are too rare or constant"
                } else {
                    ""
                }
            );
            let product = Some(("model.scales", Product::Stored(model.to_store())));
            Ok(Outcome {
                summary,
                product,
                parameters: json!(parameters),
                results: model.describe(),
                ..Outcome::default()
            })
        })
    }
}
