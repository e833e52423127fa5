//! The inputs that several requests have in common.

use std::borrow::Cow;
use std::str::FromStr;

use itertools::Itertools;

use crate::data::names::Names;
use crate::data::network::Network;
use crate::data::sets::Sets;
use crate::enrich::Vocabulary;
use crate::io::store::Store;
use crate::io::{self, Source};
use crate::spectral::Model;
use crate::spectral::classify::Classifier;
use crate::spectral::labels::LabelledGenome;
use crate::text::quoted;
use crate::{Error, Genome, Preset, Result, Run, builtin};

/// A model or a classifier.
#[derive(Debug, Clone)]
pub enum StoredInput {
    /// In a file, or built in.
    File(Source),
    /// In memory.
    Loaded(Store),
}

impl StoredInput {
    pub(super) fn is_builtin_model(&self) -> bool {
        matches!(self, Self::File(source) if source.to_string() == builtin::MODEL)
    }

    /// Its content, and what the journal calls it.
    pub(super) fn open(&self) -> Result<(Store, Source)> {
        match self {
            Self::File(source) => Ok((Store::open(source)?, source.clone())),
            Self::Loaded(store) => {
                Ok((store.clone(), Source::memory(&format!("<{}>", store.kind()), "")))
            }
        }
    }
}

/// The given model, or else the built-in one of `preset`.
pub(super) fn load_model(
    given: Option<&StoredInput>,
    preset: Option<Preset>,
    run: &Run,
) -> Result<Model> {
    let Some(given) = given.filter(|given| !given.is_builtin_model()) else {
        return builtin::model(preset.unwrap_or_default(), run);
    };
    let (store, source) = given.open()?;
    let model = Model::from_store(&store)?;
    model.record(&source, run).map(|()| model)
}

/// The given classifier, or else the built-in one.
pub(super) fn load_classifier(given: Option<&StoredInput>, run: &Run) -> Result<Classifier> {
    let Some(given) = given else { return builtin::classifier(run) };
    let (store, source) = given.open()?;
    let classifier = Classifier::from_store(&store)?;
    store.record(&source, run).map(|()| classifier)
}

/// How a request's main input is read, where the input itself does not say.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// Its format.
    pub format: Option<String>,
    /// Its sheet, if it is a workbook.
    pub sheet: Option<String>,
}

impl ReadOptions {
    pub(super) fn apply(&self, source: &Source) -> Source {
        source.clone().with("format", self.format.as_deref()).with("sheet", self.sheet.as_deref())
    }
}

/// The pairs of known class.
#[derive(Debug, Clone, Default)]
pub struct LabelInputs {
    /// Pairs that bind, or complexes.
    pub direct: Vec<Source>,
    /// Pairs that work together without binding.
    pub indirect: Vec<Source>,
    /// More pairs that must never be drawn as negatives.
    pub known: Vec<Source>,
}

impl LabelInputs {
    pub(super) fn read<'a>(
        &self,
        model: &'a Model,
        genome: &'a Genome,
        run: &Run,
    ) -> Result<LabelledGenome<'a>> {
        let [direct, indirect, known] =
            [&self.direct, &self.indirect, &self.known].map(|own| read_networks(own, run));
        LabelledGenome::new(model, genome, [&direct?, &indirect?, &known?], run)
    }
}

/// The first table gives the ids, and the others add names.
pub(super) fn read_names(sources: &[Source], run: &Run) -> Result<Option<Names>> {
    let tables = sources.iter().map(|source| io::read_names(source, run));
    tables.process_results(|tables| tables.reduce(|all, next| all.merged(&next)))
}

pub(super) fn read_networks(sources: &[Source], run: &Run) -> Result<Vec<Network>> {
    sources.iter().map(|source| io::read_network(source, run)).collect()
}

pub(super) fn read_sets(source: &Source, names: &Names, run: &Run) -> Result<Sets> {
    io::read_sets(source, names, run)?.resolve(names, run)
}

/// The terms of some files beside `sets`, with the built-in ontology if there are any.
pub(super) fn read_vocabulary(
    sources: &[Source],
    sets: Vec<Sets>,
    names: &Names,
    run: &Run,
) -> Result<Vocabulary<'static>> {
    if sources.is_empty() && sets.is_empty() {
        return Ok(Vocabulary::default());
    }
    let mut vocabulary = Vocabulary { sets, ontology: Cow::Borrowed(&builtin::ONTOLOGY) };
    if !sources.is_empty() {
        vocabulary.sets.extend(io::read_terms(sources, names, vocabulary.ontology.to_mut(), run)?);
    }
    Ok(vocabulary)
}

/// An input with a name. It parses from `NAME=FILE`, or from a file that is named after itself.
#[derive(Debug, Clone)]
pub struct Named {
    /// What results call it.
    pub name: String,
    /// Where it comes from.
    pub source: Source,
}

impl From<Source> for Named {
    fn from(source: Source) -> Self {
        Self { name: source.stem(), source }
    }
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
            None => text.parse::<Source>().map(Self::from),
        }
    }
}

/// Reads each input, and keeps its name. Files of one name, such as two `modules.tsv`, take their folders'.
pub(super) fn read_named<T>(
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
