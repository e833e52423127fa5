use clap::Args;
use itertools::Itertools;
use protscales::data::network::Network;
use protscales::evaluate::prediction::{Cut, score, table};
use protscales::io::{self, Source};
use protscales::text::{clip, thousands};
use protscales::{Result, Run};
use serde_json::json;

use crate::arguments::{Folder, Named, Reading, read_named};
use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Args)]
pub struct Arguments {
    /// An interactions.tsv, or any other table of scored pairs
    prediction: Source,
    /// Pairs or complexes that are known
    #[arg(long, required = true, value_name = "NAME=FILE")]
    benchmark: Vec<Named>,
    #[command(flatten)]
    folder: Folder,
    /// The least scores at which to judge [default: a range that suits the scores]
    #[arg(long, value_name = "X,X,...", value_delimiter = ',')]
    cuts: Vec<f64>,
    /// A table that links the ids of the files (UniProt, GFF3, FASTA, STRING aliases)
    #[arg(long, value_name = "FILE")]
    names: Option<Source>,
    #[command(flatten)]
    reading: Reading,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        self.folder.fill("evaluate prediction", &["scores"], &context.run, || self.work(context))
    }

    fn work(&self, context: &Context) -> Result<Outcome> {
        let run = &context.run;
        let source = self.reading.source(&self.prediction, context).rereadable()?;
        let (prediction, direct) = (io::read_scores(&source, run)?, direct_scores(&source, run));
        let benchmarks = read_named(&self.benchmark, |source| context.network(source))?;
        let names = context.names(self.names.as_ref())?;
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
            summary: format!("A benchmark judges the pairs whose proteins it both has.\n{lines}"),
            tables: vec![table(&cuts)],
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
