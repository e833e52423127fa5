//! Merging annotations and matrices into one count matrix.

use super::Request;
use super::destination::OutputFile;
use super::inputs::ReadOptions;
use super::outcome::{Outcome, Product};
use crate::data::counts::Counts;
use crate::data::family::FamilyKind;
use crate::error::require;
use crate::io::{self, Source};
use crate::text::thousands;
use crate::{Result, Run};

/// Some genomes' families.
#[derive(Debug, Clone)]
pub enum CountInput {
    /// An annotation, a folder of them, a count matrix or a pangenome table.
    File(Source),
    /// Counts in memory, under a name that messages use.
    Matrix(String, Box<Counts>),
}

/// The genomes to count.
#[derive(Debug, Clone, Default)]
pub struct CountInputs {
    /// The inputs, which are merged.
    pub inputs: Vec<CountInput>,
    /// The families to count, where a format offers several kinds.
    pub families: Option<FamilyKind>,
    /// How the files are read.
    pub reading: ReadOptions,
}

impl CountInputs {
    pub(super) fn read(self, run: &Run) -> Result<Counts> {
        let (mut matrices, mut files) = (Vec::new(), Vec::new());
        for input in self.inputs {
            match input {
                CountInput::Matrix(name, counts) => matrices.push((name, *counts)),
                CountInput::File(source) => files.push(self.reading.apply(&source)),
            }
        }
        let mut merged = match files.is_empty() && !matrices.is_empty() {
            true => matrices.remove(0).1,
            false => io::read_counts(&files, self.families.as_ref(), run)?,
        };
        if let Some(wanted) = &self.families {
            let found = &merged.family_kind;
            require!(
                wanted.accepts(found),
                "the counts are of {found}, not of {wanted}; drop `families`"
            );
        }
        matrices.into_iter().try_for_each(|(name, counts)| merged.append(&name, counts))?;
        Ok(merged)
    }
}

/// Makes a genome-by-family count matrix.
#[derive(Debug, Clone, Default)]
pub struct CountRequest {
    /// The genomes.
    pub counts: CountInputs,
    /// Where the result is written.
    pub output: OutputFile,
}

impl Request for CountRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        self.output.fill("count matrix", run, || {
            let counts = self.counts.read(run)?;
            let [genomes, families] = [counts.genomes.len(), counts.families.len()].map(thousands);
            Ok(Outcome {
                summary: format!("Counted {families} {} in {genomes} genomes", counts.family_kind),
                product: Some(("counts.tsv", Product::Counts(counts))),
                ..Outcome::default()
            })
        })
    }
}
