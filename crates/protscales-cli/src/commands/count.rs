use clap::Args;
use protscales::Result;
use protscales::text::thousands;

use crate::arguments::{CountInputs, OneFile};
use crate::context::Context;
use crate::outcome::{Outcome, Product};

#[derive(Debug, Args)]
pub struct Arguments {
    #[command(flatten)]
    file: OneFile,
    #[command(flatten)]
    inputs: CountInputs,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        self.file.fill("count matrix", &context.run, || {
            let counts = self.inputs.read(context)?;
            let (genomes, families) =
                (thousands(counts.genomes.len()), thousands(counts.families.len()));
            let summary = format!("Counted {families} {} in {genomes} genomes", counts.family_kind);
            Ok(Outcome {
                summary,
                product: Some(("counts.tsv", Product::Counts(counts))),
                ..Outcome::default()
            })
        })
    }
}
