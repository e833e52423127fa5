//! Scoring a finished prediction against benchmarks.

use itertools::Itertools;
use serde_json::json;

use crate::data::network::Network;
use crate::evaluate::prediction::{Cut, score, table};
use crate::io::{self, Source};
use crate::request::Request;
use crate::request::destination::OutputFolder;
use crate::request::inputs::{Named, ReadOptions, read_named, read_names};
use crate::request::outcome::Outcome;
use crate::text::{clip, thousands};
use crate::{Result, Run};

/// Scores a prediction against benchmarks, at several cuts of confidence.
#[derive(Debug, Clone)]
pub struct EvaluatePredictionRequest {
    /// Any table of scored pairs.
    pub prediction: Source,
    /// How it is read.
    pub reading: ReadOptions,
    /// Pairs or complexes that are known.
    pub benchmarks: Vec<Named>,
    /// The least scores at which to judge; if empty, a range that suits the scores.
    pub cuts: Vec<f64>,
    /// A table that links the ids of the files.
    pub names: Vec<Source>,
    /// Where the results are written.
    pub output: OutputFolder,
}

impl Request for EvaluatePredictionRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        crate::error::require!(
            !self.benchmarks.is_empty(),
            "there is nothing to score against; give `benchmark`"
        );
        self.output.fill("evaluate prediction", &["scores"], run, || self.work(run))
    }
}

impl EvaluatePredictionRequest {
    fn work(&self, run: &Run) -> Result<Outcome> {
        let source = self.reading.apply(&self.prediction).rereadable()?;
        let (prediction, direct) = (io::read_scores(&source, run)?, direct_scores(&source, run));
        let benchmarks = read_named(&self.benchmarks, |source| io::read_network(source, run))?;
        let names = read_names(&self.names, run)?;
        let judge = |scores, run: &Run| score(scores, &benchmarks, names.as_ref(), &self.cuts, run);
        let mut cuts =
            judge((if direct.is_some() { "probability" } else { "score" }, &prediction), run)?;
        if let Some(direct) = &direct {
            // Its notes would repeat the first score's.
            cuts.extend(judge(("p_direct", direct), &Run::new(run.progress))?);
        }
        let lines =
            cuts.iter().filter(|cut| cut.calls.predicted_positives > 0.0).map(line).join("\n");
        let least =
            cuts.iter().map(|cut| cut.least).sorted_by(f64::total_cmp).dedup().collect_vec();
        Ok(Outcome {
            summary: format!("Each benchmark judges only the pairs of two proteins that it lists.\n{lines}"),
            tables: vec![table(&cuts)],
methods: ["The precision and recall of the predicted pairs were measured against each benchmark, over the pairs of two proteins that it lists."].into_iter().collect(),
            page: super::page("A prediction against benchmarks"),
            parameters: json!({"cuts": least}),
            results: json!({"pairs": prediction.edges.len()}),
            ..Outcome::default()
        })
    }
}

fn line(Cut { benchmark, score, least, calls, .. }: &Cut) -> String {
    let (name, judged) = (clip(benchmark, 40), thousands(calls.predicted_positives as usize));
    let quality = format!("precision {:.3}, recall {:.3}", calls.precision(), calls.recall());
    format!("  {name:18} {score:11} from {least:<6.3} {judged:>9} pairs judged, {quality}")
}

/// An `interactions.tsv` has a second score, which is the one to hold against pairs that bind.
fn direct_scores(source: &Source, run: &Run) -> Option<Network> {
    let is_open = source.option("score").is_none();
    let direct = source.clone().with("score", Some("p_direct"));
    is_open.then(|| io::read_scores(&direct, &Run::new(run.progress)).ok()).flatten()
}
