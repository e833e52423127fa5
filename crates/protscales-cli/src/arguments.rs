//! Arguments that several commands share.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use protscales::Preset;
use protscales::data::family::FamilyKind;
use protscales::io::Source;
use protscales::request::{
    CountInput, CountInputs, GenomeInputs, LabelInputs, OutputFile, OutputFolder, ReadOptions,
    StoredInput,
};
use protscales::spectral::classify::Omitted;
use strum::VariantNames;

/// Parses one of the library's enums, and lists its names in the help.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

pub fn preset() -> impl TypedValueParser<Value = Preset> {
    choice()
}

#[derive(Debug, Args)]
#[group(skip)]
pub struct Folder {
    /// The folder for the results
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Write no report.html
    #[arg(long)]
    pub no_report: bool,
    /// Replace the results of another command in that folder
    #[arg(long)]
    pub replace: bool,
}

impl From<Folder> for OutputFolder {
    fn from(given: Folder) -> Self {
        Self { path: Some(given.output), no_report: given.no_report, replace: given.replace }
    }
}

#[derive(Debug, Args)]
#[group(skip)]
pub struct OneFile {
    /// The file to write
    #[arg(short, long, required = true, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Overwrite that file even if it is of another kind
    #[arg(long)]
    pub replace: bool,
}

impl From<OneFile> for OutputFile {
    fn from(given: OneFile) -> Self {
        Self { path: given.output, replace: given.replace }
    }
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

impl From<Reading> for ReadOptions {
    fn from(given: Reading) -> Self {
        Self { format: given.format, sheet: given.sheet }
    }
}

#[derive(Debug, Args)]
#[group(skip)]
pub struct Genomes {
    /// Annotation files (one a genome), folders of them, count matrices or pangenome tables
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<Source>,
    /// The families to count: eggnog, eggnog@TAXID, cog, ko, pfam or interpro [default: eggNOG
    /// groups of Bacteria, or what the format has]
    #[arg(long, value_name = "KIND")]
    families: Option<FamilyKind>,
    #[command(flatten)]
    reading: Reading,
}

impl From<Genomes> for CountInputs {
    fn from(given: Genomes) -> Self {
        Self {
            inputs: given.inputs.into_iter().map(CountInput::File).collect(),
            families: given.families,
            reading: given.reading.into(),
        }
    }
}

/// How a proteome is read, and against which model.
#[derive(Debug, Args)]
#[group(skip)]
pub struct ProteomeOptions {
    /// A model from `scales fit` [default: built in, of KEGG orthologs]
    #[arg(long, value_name = "FILE")]
    pub model: Option<Source>,
    /// Proteomes to compare the genome's sequences with: FASTA or GenBank files, a folder, or a zip
    /// from NCBI Datasets. About 300 of different genera work well
    #[arg(long, value_name = "PATH", help_heading = "Sequences")]
    references: Vec<Source>,
    /// The sequences of an annotation's proteins, as FASTA or GenBank; for many genomes, a folder
    #[arg(long, value_name = "FILE", help_heading = "Sequences")]
    proteins: Vec<Source>,
    /// CheckM2's DIAMOND database, to give the sequences KEGG orthologs for the built-in model
    #[arg(long, value_name = "FILE", help_heading = "Sequences")]
    ko_database: Option<PathBuf>,
    /// Tables of ids and names (UniProt, GFF3, FASTA, STRING); the ids of the first are used in the results
    #[arg(long, value_name = "FILE")]
    pub names: Vec<Source>,
    /// The genome to take from a table of many, such as those of CheckM2, DRAM, OrthoFinder or Roary
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    genome: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
}

impl From<ProteomeOptions> for GenomeInputs {
    fn from(given: ProteomeOptions) -> Self {
        Self {
            model: given.model.map(StoredInput::File),
            references: given.references,
            proteins: given.proteins,
            ko_database: given.ko_database,
            gff: Vec::new(),
            names: given.names,
            genome: given.genome,
            reading: given.reading.into(),
        }
    }
}

/// A proteome's options, with the coordinates of its genes.
#[derive(Debug, Args)]
#[group(skip)]
pub struct GenomeOptions {
    /// The genome's GFF3 or GenBank file, for gene order and the genes without a family. For many
    /// genomes, a folder or several files, named like the annotations
    #[arg(long, value_name = "FILE")]
    gff: Vec<Source>,
    #[command(flatten)]
    proteome: ProteomeOptions,
}

impl From<GenomeOptions> for GenomeInputs {
    fn from(given: GenomeOptions) -> Self {
        Self { gff: given.gff, ..given.proteome.into() }
    }
}

/// The evidence that a prediction leaves out.
#[derive(Debug, Args)]
#[group(skip)]
pub struct Omissions {
    /// Predict without gene order, or without existing knowledge (known binding, shared terms and
    /// names)
    #[arg(long, value_name = "EVIDENCE", value_delimiter = ',', value_parser = choice::<Omitted>())]
    pub without: Vec<Omitted>,
}

/// The pairs of known class.
#[derive(Debug, Args)]
#[group(skip)]
pub struct LabelFiles {
    /// Pairs that bind, or complexes
    #[arg(long, required = true, value_name = "FILE")]
    direct: Vec<Source>,
    /// Pairs that work together without binding
    #[arg(long, required = true, value_name = "FILE")]
    indirect: Vec<Source>,
    /// More pairs that may interact, and so are never used as examples of no interaction
    #[arg(long, value_name = "FILE")]
    known: Vec<Source>,
}

impl From<LabelFiles> for LabelInputs {
    fn from(given: LabelFiles) -> Self {
        Self { direct: given.direct, indirect: given.indirect, known: given.known }
    }
}
