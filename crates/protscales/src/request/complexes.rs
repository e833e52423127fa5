//! Weighing sources, and finding complexes.

mod function;
mod sources;

use itertools::Itertools;
use serde_json::json;

pub use self::function::{FunctionInputs, FunctionKind};
pub use self::sources::SourceInputs;
use self::sources::Sources;
use super::destination::OutputFolder;
use super::outcome::Outcome;
use super::{Request, methods, summary};
use crate::integrate::{Checkpoint, Complexes, IntegrationOptions, complexes};
use crate::io::SearchLog;
use crate::preset::{Measure, Search};
use crate::text::{clip, thousands};
use crate::{Preset, Procedure, Result, Run};

const OUTPUTS: [&str; 7] =
    ["weights", "overlaps", "network", "modules", "hubs", "modules.gmt", "network.graphml"];

/// Weighs screens and other sources, and finds complexes. What is `None` follows the preset.
#[derive(Debug, Clone, Default)]
pub struct ComplexesRequest {
    /// The evidence.
    pub sources: SourceInputs,
    /// What the weights are tuned against, and what the modules are held beside.
    pub function: FunctionInputs,
    /// The procedure.
    pub preset: Preset,
    /// The agreement to maximise.
    pub measure: Option<Measure>,
    /// The search.
    pub search: Option<Search>,
    /// The clusterings to try.
    pub iterations: Option<usize>,
    /// A fixed inflation of MCL.
    pub inflation: Option<f64>,
    /// The share of the functional modules to keep from the search.
    pub held_out: Option<f64>,
    /// The seed of the search.
    pub seed: u64,
    /// Where the results are written.
    pub output: OutputFolder,
}

impl ComplexesRequest {
    fn options(&self) -> IntegrationOptions {
        let procedure = Procedure::from(self.preset);
        IntegrationOptions {
            procedure,
            measure: self.measure.unwrap_or(procedure.measure),
            search: self.search.unwrap_or(procedure.search),
            iterations: self.iterations.unwrap_or(procedure.iterations),
            inflation: self.inflation.or(procedure.inflation),
            held_out: self.held_out.unwrap_or(procedure.held_out),
            seed: self.seed,
        }
    }

    fn work(&self, checkpoint: Option<&dyn Checkpoint>, run: &Run) -> Result<Outcome> {
        let options = self.options();
        let Sources { names, evidence, terms, sentences } =
            self.sources.read(!self.function.go.is_empty(), run)?;
        let (functional, known, vocabulary) = self.function.read(&names, terms, run)?;
        let found =
            complexes(&evidence, &names, &functional, &vocabulary, &options, checkpoint, run)?;
        let (modules, tables) = (&found.modules, found.tables(&known));
        let sources = evidence.sources.iter().map(|own| own.name.as_str()).collect_vec();
        let objective = functional.first().map(|modules| modules.name);
        let merged = methods::integration(&sources, &options, objective, found.weighting.inflation);
        let caution = match sentences.is_empty() {
            true => "",
            false => "\nThese modules rest on predicted pairs, so each is a candidate to test.",
        };
        Ok(Outcome {
            methods: sentences
                .into_iter()
                .chain(merged)
                .chain(methods::enrichment(&tables))
                .collect(),
            summary: weights(&found) + &summary::modules(modules) + caution,
            parameters: json!(options),
            results: json!({
                "objective": objective,
                "functional_modules": functional.first().map(|modules| modules.groups.len()),
                "inflation": found.weighting.inflation,
                "cut": found.weighting.cut,
                "coexpression_threshold": known.coexpression_threshold(),
                "modules": modules.clusters.len(),
                "proteins_in_modules": modules.proteins(),
            }),
            ..Outcome::of_modules("Protein complexes".into(), tables, found.graph(&known))
        })
    }
}

impl Request for ComplexesRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        let log = self.output.path.as_deref().map(SearchLog::inside);
        let checkpoint = log.as_ref().map(|log| log as &dyn Checkpoint);
        let outputs =
            [&OUTPUTS[..], &self.function.outputs(self.sources.genome.is_some())].concat();
        let outcome =
            self.output.fill("complexes", &outputs, run, || self.work(checkpoint, run))?;
        log.into_iter().for_each(SearchLog::remove);
        Ok(outcome)
    }
}

fn weights(found: &Complexes) -> String {
    let sources = &found.evidence.sources;
    let line = |index: usize| {
        let remark = match (found.interval(index), found.holder(index)) {
            (None, _) => if sources[index].fixed.is_some() { "fixed" } else { "default" }.into(),
            (Some(((low, high), true)), _) => format!("{low:.2} to {high:.2}"),
            (Some(_), Some(other)) => format!(
                "cannot be determined, since {} has nearly all of its pairs",
                clip(&other.name, 40)
            ),
            (Some(((low, high), false)), None) => {
                format!("poorly determined: {low:.2} to {high:.2}")
            }
        };
        format!(
            "  {:20} {:>9} pairs  weight {:.2} ({remark})\n",
            clip(&sources[index].name, 40),
            thousands(sources[index].edges.len()),
            found.weighting.weights[index]
        )
    };
    let scores = found.tuning.iter().map(|tuning| {
        let (tuned, equal) = (&tuning.baselines[0], &tuning.baselines[1]);
        let held = if tuned.held_out.is_nan() {
            String::new()
        } else {
            format!(
                ". On modules that the search did not see, it is {:.3} against {:.3}",
                tuned.held_out, equal.held_out
            )
        };
        format!(
            "The complexes agree with {} at {:.3}, against {:.3} with equal weights{held}.\n",
            tuning.against[0], tuned.score, equal.score
        )
    });
    let is_off = found.tuning.is_some() && found.weighting.weights.iter().all(|&own| own == 0.0);
    let warning = is_off.then(|| {
        "The search turned every source off, because this measure of agreement rewards fragments. \
         Use the default preset and measure, or trust one source with `fixed`.\n"
            .to_string()
    });
    (0..sources.len()).map(line).chain(scores).chain(warning).join("")
}
