use clap::Args;
use itertools::Itertools;
use protscales::io::{self, Source};
use protscales::preset::Split;
use protscales::spectral::Profiles;
use protscales::spectral::compare::{Comparator, CompareOptions, Inputs, compare};
use protscales::spectral::labels::usable_pairs;
use protscales::text::clip;
use protscales::{Preset, Result};
use serde_json::json;

use crate::arguments::{Folder, LabelFiles, Named, ProteomeOptions, choice, preset, read_named};
use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Args)]
pub struct Arguments {
    /// The annotation of the genome whose interactions are known
    proteome: Source,
    #[command(flatten)]
    labels: LabelFiles,
    #[command(flatten)]
    folder: Folder,
    /// What to compare: predictor, bands, window:FIRST-LAST, svd-phy:K, jaccard, pearson, covariance,
    /// mutual-information, prevalence [default: one of each]
    #[arg(long, value_name = "NAME,NAME,...", value_delimiter = ',')]
    compare: Vec<Comparator>,
    /// Outside scores of pairs to compare as well, such as a screen or a STRING channel
    #[arg(long, value_name = "NAME=FILE")]
    scores: Vec<Named>,
    /// `paper` is the published protocol, which splits pairs [default: default]
    #[arg(long, value_parser = preset())]
    preset: Option<Preset>,
    /// What to hold out; splitting pairs lets families leak [default: families; pairs for the paper]
    #[arg(long, value_parser = choice::<Split>())]
    split: Option<Split>,
    /// The folds of families, or the splits of pairs [default: 2, or 50]
    #[arg(long, value_name = "N")]
    repeats: Option<usize>,
    /// Proteins to leave out of the test, such as those of the ribosome
    #[arg(long, value_name = "FILE")]
    exclude: Option<Source>,
    /// With split pairs, a whole benchmark to score each feature's proteome-wide calls against
    #[arg(long, value_name = "NAME=FILE")]
    benchmark: Vec<Named>,
    /// The seed of all draws
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    #[command(flatten)]
    options: ProteomeOptions,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let run = &context.run;
        let split = self
            .split
            .unwrap_or(protscales::Procedure::from(self.preset.unwrap_or_default()).split);
        let outputs = match split {
            Split::Families => ["scores", "confusion", "curves", "calibration"],
            Split::Pairs => ["scores", "confusion", "f_scores", "benchmarks"],
        };
        let unused = usize::from(split == Split::Pairs && self.benchmark.is_empty());
        self.folder.fill("evaluate features", &outputs[..outputs.len() - unused], run, || {
            let parameters = CompareOptions {
                split,
                comparators: self.compare.clone(),
                repeats: self.repeats,
                seed: self.seed,
            };
            let (model, proteome) = self.options.read(&self.proteome, self.preset, context)?;
            let model = model.with_settings(model.settings_of(self.preset.map(Into::into))?);
            let (names, profiles) = (proteome.names(), Profiles::new(&model, &proteome)?);
            let labels = self.labels.read(&names, &profiles, context)?;
            let excluded = self
                .exclude
                .as_ref()
                .map(|source| io::read_marks(&context.source(source), &names, run))
                .transpose()?;
            let tested = profiles.filter(|protein| {
                excluded.as_ref().is_none_or(|marks| marks[protein as usize] != Some(true))
            });
            let scores = read_named(&self.scores, |source| {
                io::read_scores(&context.source(source), run)?.resolve_noted(&names, run)
            })?;
            let benchmarks = read_named(&self.benchmark, |source| {
                usable_pairs(&[context.network(source)?], &names, &profiles, run)
            })?;
            let inputs = Inputs {
                model: &model,
                profiles: &profiles,
                tested: &tested,
                labels: &labels,
                scores: &scores,
                benchmarks: &benchmarks,
            };
            let found = compare(&inputs, &parameters, run)?;

            let (title, broad) = match split {
                Split::Families => {
                    ("Average precision on families that training did not see", "any")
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
                page: super::page(title),
                parameters: json!(parameters),
                results: json!({
                    "direct_pairs": labels.direct.len(),
                    "indirect_pairs": labels.indirect.len(),
                    "tested_proteins": tested.covered(),
                }),
                tables: found.tables,
                ..Outcome::default()
            })
        })
    }
}
