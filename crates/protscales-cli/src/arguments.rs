//! Arguments that several commands share.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::Itertools;
use protscales::data::counts::Counts;
use protscales::data::family::FamilyKind;
use protscales::data::genome::Genome;
use protscales::data::names::Names;
use protscales::io::{self, Source};
use protscales::spectral::labels::Labels;
use protscales::spectral::{Model, Profiles};
use protscales::text::quoted;
use protscales::{Error, Preset, Result, Run};
use strum::VariantNames;

use crate::context::Context;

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
    #[arg(short, long, required = true, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// Write no report.html
    #[arg(long)]
    pub no_report: bool,
    /// Replace the results of another command in that folder
    #[arg(long)]
    pub replace: bool,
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
    families: Option<FamilyKind>,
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
        if let Some(wanted) =
            self.families.as_ref().filter(|wanted| !wanted.accepts(&merged.family_kind))
        {
            return Err(Error::Parameter(format!(
                "the counts are of {}, not of {wanted}; drop --families",
                merged.family_kind
            )));
        }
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

    pub fn sources(&self, sources: &[Source], context: &Context) -> Vec<Source> {
        sources.iter().map(|source| self.source(source, context)).collect()
    }

    /// The model, and the name table if there is one. `preset` picks among the built-in models.
    pub fn load(
        &self,
        preset: Option<Preset>,
        context: &Context,
    ) -> Result<(Model, Option<Names>)> {
        let names = context.names(self.names.as_ref())?;
        Ok((context.model(self.model.as_ref(), preset)?, names))
    }

    /// The model, and one proteome with its families.
    pub fn read(
        &self,
        source: &Source,
        preset: Option<Preset>,
        context: &Context,
    ) -> Result<(Model, Genome)> {
        let (model, names) = self.load(preset, context)?;
        let proteome = read_annotation(
            &self.source(source, context),
            Some(model.family_kind()),
            names.as_ref(),
            &context.run,
        )?;
        Ok((model, proteome))
    }
}

pub fn read_annotation(
    source: &Source,
    families: Option<&FamilyKind>,
    names: Option<&Names>,
    run: &Run,
) -> Result<Genome> {
    let mut proteome = io::read_annotation(source, families, run)?;
    names.map(|names| proteome.adopt_names(names, run)).transpose()?;
    Ok(proteome)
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
    /// More pairs that must never be drawn as negatives
    #[arg(long, value_name = "FILE")]
    known: Vec<Source>,
}

impl LabelFiles {
    pub fn read(&self, names: &Names, profiles: &Profiles, context: &Context) -> Result<Labels> {
        let read = |sources: &[Source]| {
            sources.iter().map(|source| context.network(source)).collect::<Result<Vec<_>>>()
        };
        Labels::new(
            [&read(&self.direct)?, &read(&self.indirect)?, &read(&self.known)?],
            names,
            profiles,
            &context.run,
        )
    }
}

/// An input given as `NAME=FILE`, or as a file that is named after itself.
#[derive(Debug, Clone)]
pub struct Named {
    pub name: String,
    pub source: Source,
}

impl FromStr for Named {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let is_name = |name: &str| {
            !name.is_empty()
                && !name.contains("::")
                && !name.contains('/')
                && !std::path::Path::new(text).exists()
        };
        match text.split_once('=').filter(|parts| is_name(parts.0)) {
            Some((name, source)) => Ok(Self { name: name.into(), source: source.parse()? }),
            None => text.parse().map(|source: Source| Self { name: source.stem(), source }),
        }
    }
}

/// Reads each input, and keeps its name. Files of one name, such as two `modules.tsv`, take their folders'.
pub fn read_named<T>(
    inputs: &[Named],
    read: impl Fn(&Source) -> Result<T>,
) -> Result<Vec<(String, T)>> {
    let name = |Named { name, source }: &Named| {
        let is_shared =
            *name == source.stem() && inputs.iter().filter(|other| other.name == *name).count() > 1;
        let folder =
            source.path.parent().and_then(|folder| folder.file_name()).filter(|_| is_shared);
        folder.map_or(name.clone(), |folder| folder.to_string_lossy().into())
    };
    let names = inputs.iter().map(name).collect_vec();
    if let Some(name) = names.iter().duplicates().next() {
        return Err(Error::Parameter(format!(
            "two inputs are called {}; name them apart, as in NAME=FILE",
            quoted(name)
        )));
    }
    names.into_iter().zip(inputs).map(|(name, input)| Ok((name, read(&input.source)?))).collect()
}
