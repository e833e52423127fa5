//! Training a classifier.

use serde_json::json;

use super::Request;
use super::destination::OutputFile;
use super::inputs::{GenomeInputs, LabelInputs};
use super::outcome::{Outcome, Product};
use crate::io::Source;
use crate::spectral::classify::{TrainOptions, train};
use crate::text::thousands;
use crate::{Result, Run};

/// Trains a classifier on the known interactions of one genome.
#[derive(Debug, Clone)]
pub struct TrainRequest {
    /// The genome's annotation.
    pub genome: Source,
    /// How a genome is read, and against which model.
    pub inputs: GenomeInputs,
    /// Its known pairs.
    pub labels: LabelInputs,
    /// How the classifier is trained.
    pub options: TrainOptions,
    /// Where the result is written.
    pub output: OutputFile,
}

impl Request for TrainRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        self.output.fill("classifier", run, || {
            let reader = self.inputs.reader(run)?;
            let reference = self.inputs.reference(self.options.procedure.map(Into::into), run)?;
            let genome = reader.read(&self.genome, Some(reference.family_kind()), run)?;
            let known = self.labels.read(reference.model(), &genome, run)?;
            let classifier = train(&known, &self.options, run)?;
            let (labels, profiles) = (known.labels(), known.profiles());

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
                parameters: json!(self.options),
                results: classifier.describe(),
                ..Outcome::default()
            })
        })
    }
}
