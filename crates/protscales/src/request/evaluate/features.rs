//! Comparing ways to score pairs on known interactions.

use itertools::Itertools;
use serde_json::json;

use crate::io::{self, Source};
use crate::preset::Split;
use crate::request::comparison::Comparison;
use crate::request::destination::OutputFolder;
use crate::request::genomes::GenomeInputs;
use crate::request::inputs::{LabelInputs, Named, read_named};
use crate::request::outcome::Outcome;
use crate::request::{Request, methods};
use crate::spectral::compare::{Comparator, CompareOptions, Extras, compare};
use crate::text::clip;
use crate::{Preset, Procedure, Result, Run};

/// Compares the predictor, the paper's forest and simpler scores on known interactions.
#[derive(Debug, Clone)]
pub struct EvaluateFeaturesRequest {
    /// The genome's annotation.
    pub genome: Source,
    /// How a genome is read, and against which model.
    pub inputs: GenomeInputs,
    /// Its known pairs.
    pub labels: LabelInputs,
    /// What to compare; if empty, one of each kind.
    pub comparators: Vec<Comparator>,
    /// Outside scores of pairs to compare as well.
    pub scores: Vec<Named>,
    /// Proteins to leave out of the test.
    pub exclude: Option<Source>,
    /// With split pairs, whole benchmarks to score each feature's calls against.
    pub benchmarks: Vec<Named>,
    /// The preset; by default the model's settings, with families held out.
    pub preset: Option<Preset>,
    /// What is held out, in place of the preset's choice.
    pub split: Option<Split>,
    /// The folds of families, or the splits of pairs.
    pub repeats: Option<usize>,
    /// The seed of all draws.
    pub seed: u64,
    /// Where the results are written.
    pub output: OutputFolder,
}

impl Request for EvaluateFeaturesRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        let procedure = self.preset.map(Procedure::from);
        let split = self.split.unwrap_or(procedure.unwrap_or_default().split);
        let outputs: &[&str] = match split {
            Split::Families => &["scores", "confusion", "curves", "calibration"],
            Split::Pairs if self.benchmarks.is_empty() => &["scores", "confusion", "f_scores"],
            Split::Pairs => &["scores", "confusion", "f_scores", "benchmarks"],
        };
        let parameters = CompareOptions {
            split,
            comparators: self.comparators.clone(),
            repeats: self.repeats,
            seed: self.seed,
        };
        self.output.fill("evaluate features", outputs, run, || {
            let reader = self.inputs.reader(false, run)?;
let comparison = Comparison::of_one_model(&self.inputs, std::slice::from_ref(&self.genome), self.preset, run)?;
let genome = reader.read(&self.genome, comparison.needs(), run)?;
let model = comparison.model(&genome, run)?;
let model = model.with_settings(model.settings_of(procedure)?);
            let known = self.labels.read(&model, &genome, run)?;
            let extras = Extras {
                excluded: self
                    .exclude
                    .as_ref()
                    .map(|source| io::read_marks(source, &genome.names(), run))
                    .transpose()?,
                scores: read_named(&self.scores, |source| io::read_scores(source, run))?,
                benchmarks: read_named(&self.benchmarks, |source| io::read_network(source, run))?,
            };
            let (found, labels) = (compare(&known, &extras, &parameters, run)?, known.labels());

            let (title, broad) = match split {
                Split::Families => {
                    ("Average precision on complexes, operons and families that training did not see", "any")
                }
                Split::Pairs => {
                    ("Median F-score on split pairs, whose families training saw", "indirect")
                }
            };
            let mut lines = found.standings.iter().map(|line| {
                format!("  {:22} {:8.3} {:8.3}", clip(&line.feature, 40), line.broad, line.direct)
            });
            Ok(Outcome {
                summary: format!(
                    "{title}:\n  {:22} {broad:>8} {:>8}\n{}",
                    "",
                    "direct",
                    lines.join("\n")
                ),
                methods: [methods::model(&model), format!("Ways of scoring pairs were compared on {} direct and {} indirect known pairs (seed {}). The measure was: {}.", labels.direct.len(), labels.indirect.len(), self.seed, title.to_lowercase())].into_iter().collect(),
                page: super::page(title),
                parameters: json!(parameters),
                results: json!({
                    "direct_pairs": labels.direct.len(),
                    "indirect_pairs": labels.indirect.len(),
                    "tested_proteins": found.tested_proteins,
                }),
                tables: found.tables,
                ..Outcome::default()
            })
        })
    }
}
