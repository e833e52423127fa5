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
        let run = &context.run;
        self.folder.fill("evaluate prediction", run, || {
            let source = self.reading.source(&self.prediction, context).rereadable()?;
            let prediction = io::read_scores(&source, run)?;
            let direct = direct_scores(&source, run);
            let benchmarks = read_named(&self.benchmark, |source| context.network(source))?;
            let names = context.names(self.names.as_ref())?;
            let judge = |scores, run| score(scores, &benchmarks, names.as_ref(), &self.cuts, run);
            let mut cuts = judge((direct.as_ref().map_or("score", |_| "probability"), &prediction), run)?;
            let quiet = Run::new(run.progress);
            direct.iter().try_for_each(|direct| judge(("p_direct", direct), &quiet).map(|more| cuts.extend(more)))?;
            let line = |cut: &Cut| {
                let (name, judged) = (clip(&cut.benchmark, 40), thousands(cut.calls.made as usize));
                format!("  {name:18} {:11} from {:<6.3} {judged:>9} pairs judged, precision {:.3}, recall {:.3}", cut.score, cut.least, cut.calls.precision(), cut.calls.recall())
            };
            let lines = cuts.iter().filter(|cut| cut.calls.made > 0.0).map(line).join("\n");
            Ok(Outcome {
                summary: format!("A benchmark judges the pairs whose proteins it both has.\n{lines}"),
                tables: vec![table(&cuts)],
                page: super::page("A prediction against benchmarks"),
                parameters: json!({"cuts": cuts.iter().map(|cut| cut.least).sorted_by(f64::total_cmp).dedup().collect_vec()}),
                results: json!({"pairs": prediction.edges.len()}),
                ..Outcome::default()
            })
        })
    }
}

/// An `interactions.tsv` has a second score, which is the one to hold against pairs that bind.
fn direct_scores(source: &Source, run: &Run) -> Option<Network> {
    let is_open = source.option("score").is_none();
    let direct = source.clone().with("score", Some("p_direct"));
    is_open.then(|| io::read_scores(&direct, &Run::new(run.progress)).ok()).flatten()
}
