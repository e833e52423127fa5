use clap::Args;
use protscales::io::Source;
use protscales::spectral::Profiles;
use protscales::spectral::classify::{TrainOptions, train};
use protscales::text::thousands;
use protscales::{Preset, Result};
use serde_json::json;

use crate::arguments::{LabelFiles, OneFile, ProteomeOptions, preset};
use crate::context::Context;
use crate::outcome::{Outcome, Product};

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
    /// Under the paper preset, the forests whose majority decides
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().forests)]
    forests: usize,
    /// The seed of all draws
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().seed)]
    seed: u64,
    #[command(flatten)]
    options: ProteomeOptions,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        self.file.fill("classifier", &context.run, || {
            let parameters = TrainOptions {
                procedure: self.preset.map(Into::into),
                forests: self.forests,
                seed: self.seed,
            };
            let (model, proteome) = self.options.read(&self.proteome, self.preset, context)?;
            let profiles = Profiles::new(&model, &proteome)?;
            let labels = self.labels.read(&proteome.names(), &profiles, context)?;
            let classifier = train(&model, &profiles, &labels, &parameters, &context.run)?;

            let [direct, indirect, proteins] =
                [labels.direct.len(), labels.indirect.len(), profiles.covered()].map(thousands);
            let (scores, pairs) = classifier.scores();
            let mut summary = format!(
                "Trained on {direct} direct and {indirect} indirect pairs of {proteins} \
                 proteins.\nOn {pairs}:"
            );
            for score in scores {
                summary += &format!(
                    "\n  {:9} precision {:.2}, recall {:.2}, F {:.2}",
                    score.class, score.precision, score.recall, score.f_score
                );
            }
            let product = Some(("classifier.scales", Product::Stored(classifier.to_store())));
            Ok(Outcome {
                summary,
                product,
                parameters: json!(parameters),
                results: classifier.describe(),
                ..Outcome::default()
            })
        })
    }
}
