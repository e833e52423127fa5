//! Training a classifier.

use itertools::Itertools;
use serde_json::json;

use super::Request;
use super::comparison::Comparison;
use super::destination::OutputFile;
use super::genomes::{GenomeInputs, Needs};
use super::inputs::{LabelInputs, StoredInput, load_model};
use super::outcome::{Outcome, Product};
use crate::data::family::FamilyKind;
use crate::io::Source;
use crate::spectral::classify::{TrainOptions, train};
use crate::text::{clip, thousands};
use crate::{Result, Run};

/// Trains a classifier on the known interactions of one genome.
#[derive(Debug, Clone)]
pub struct TrainRequest {
    /// The genome's annotation.
    pub genome: Source,
    /// How a genome is read, and against which model.
    pub inputs: GenomeInputs,
    /// More models to learn from, so that the classifier works with any model.
    pub also_models: Vec<StoredInput>,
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
            let reader = self.inputs.reader(false, run)?;
            let preset = self.options.procedure.map(Into::into);
            let comparison =
                Comparison::new(&self.inputs, std::slice::from_ref(&self.genome), preset, run)?;
            let mut needs = comparison.needs();
            // An annotation beside sequences teaches the built-in model's families too.
            needs.families = needs.families.or(Some(&FamilyKind::Ko));
            let first = reader.read(&self.genome, needs, run)?;
            let mut models = Vec::from_iter(comparison.families_beside(&first, run)?);
            models.push(comparison.model(&first, run)?);
            let mut genomes = vec![first; models.len()];
            for given in &self.also_models {
                let model = load_model(Some(given), preset, run)?;
                genomes.push(match model.is_of_sequences() {
                    true => genomes[0].clone(),
                    false => reader.read(
                        &self.genome,
                        Needs { families: Some(model.family_kind()), ..Needs::default() },
                        run,
                    )?,
                });
                models.push(model);
            }
            let views = models
                .iter()
                .zip(&genomes)
                .map(|(model, genome)| self.labels.read(model, genome, run));
            let views: Vec<_> = views.try_collect()?;
            let classifier = train(&views, &self.options, run)?;
            let (labels, profiles) = (views[0].labels(), views[0].profiles());

            let [direct, indirect, proteins] =
                [labels.direct.len(), labels.indirect.len(), profiles.covered()].map(thousands);
            let organism = clip(classifier.training_genome().map_or("", |own| &own.name), 80);
            let (scores, pairs) = classifier.scores();
            let mut summary = format!(
                "Trained on {direct} direct and {indirect} indirect pairs of {proteins} \
                 proteins of {organism}.\nOn {pairs}:"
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
