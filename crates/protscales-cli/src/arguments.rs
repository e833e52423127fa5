//! Arguments that several commands share.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use protscales::data::counts::Counts;
use protscales::data::family::Namespace;
use protscales::data::names::Names;
use protscales::data::proteome::Proteome;
use protscales::io::{self, Source};
use protscales::spectral::Model;
use protscales::{Preset, Result, Run};
use serde::de::DeserializeOwned;

use crate::context::Context;

/// Parses one of the library's enums from its lower-case names.
pub fn choice<T, const N: usize>(names: [&'static str; N]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.into()))
}

pub fn preset() -> impl TypedValueParser<Value = Preset> {
    choice(["default", "paper"])
}

#[derive(Debug, Args)]
#[group(skip)]
pub struct Folder {
    /// The folder for the results
    #[arg(short, long, required = true, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Write no report.html
    #[arg(long)]
    pub no_report: bool,
}

#[derive(Debug, Args)]
#[group(skip)]
pub struct OneFile {
    /// The file to write
    #[arg(short, long, required = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

/// How the main input is read.
#[derive(Debug, Args)]
#[group(skip)]
pub struct Reading {
    /// The main input's format, where its content does not tell
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    format: Option<String>,
    /// The main input's sheet, if it is a workbook
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    sheet: Option<String>,
}

impl Reading {
    pub fn source(&self, source: &Source, context: &Context) -> Source {
        context
            .source(source)
            .with("format", self.format.as_deref())
            .with("sheet", self.sheet.as_deref())
    }
}

#[derive(Debug, Args)]
#[group(skip)]
pub struct CountInputs {
    /// Annotation files (one a genome), folders of them, count matrices or pangenome tables
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<Source>,
    /// The families to count: eggnog, eggnog@TAXID, cog, ko, pfam or interpro [default: eggNOG
    /// groups of Bacteria, or what the format has]
    #[arg(long, value_name = "KIND")]
    families: Option<Namespace>,
    #[command(flatten)]
    reading: Reading,
}

impl CountInputs {
    pub fn read(&self, context: &Context) -> Result<Counts> {
        let (mut arrays, mut files) = (Vec::new(), Vec::new());
        for input in &self.inputs {
            match context.take_counts(input) {
                Some(counts) => arrays.push((input.to_string(), counts)),
                None => files.push(self.reading.source(input, context)),
            }
        }
        let mut merged = match files.is_empty() {
            true => arrays.remove(0).1,
            false => io::read_counts(&files, self.families.as_ref(), &context.run)?,
        };
        arrays.into_iter().try_for_each(|(name, counts)| merged.append(&name, counts))?;
        Ok(merged)
    }
}

/// How a proteome is read, and against which model.
#[derive(Debug, Args)]
#[group(skip)]
pub struct ProteomeOptions {
    /// A model from `scales fit` [default: built in, of KEGG orthologs]
    #[arg(long, value_name = "FILE")]
    pub model: Option<Source>,
    /// A table of ids and names (UniProt, GFF3, FASTA, STRING aliases); its ids are used in the results
    #[arg(long, value_name = "FILE")]
    pub names: Option<Source>,
    /// The genome to take from an OrthoFinder, Roary or Panaroo table
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    genome: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
}

impl ProteomeOptions {
    pub fn source(&self, source: &Source, context: &Context) -> Source {
        self.reading.source(source, context).with("genome", self.genome.as_deref())
    }
}

pub fn read_proteome(
    source: &Source,
    model: &Model,
    names: Option<&Names>,
    run: &Run,
) -> Result<Proteome> {
    let mut proteome = io::read_proteome(source, Some(model.namespace()), run)?;
    names.map(|names| proteome.adopt(names, run)).transpose()?;
    Ok(proteome)
}
