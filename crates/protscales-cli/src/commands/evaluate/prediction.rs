use clap::Args;
use itertools::Itertools;
use protscales::Result;
use protscales::evaluate::prediction::{Cut, score, table};
use protscales::io::{self, Source};
use protscales::text::{clip, thousands};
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
            let prediction = io::read_scores(&self.reading.source(&self.prediction, context), run)?;
            let benchmarks = read_named(&self.benchmark, |source| context.network(source))?;
            let cuts = score(&prediction, &benchmarks, context.names(self.names.as_ref())?.as_ref(), &self.cuts, run)?;
            let line = |cut: &Cut| {
                let (name, judged) = (clip(&cut.benchmark, 40), thousands(cut.calls.made as usize));
                format!("  {name:18} from {:<6.3} {judged:>9} pairs judged, precision {:.3}, recall {:.3}", cut.least, cut.calls.precision(), cut.calls.recall())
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
