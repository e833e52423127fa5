//! Finds the inputs that arguments name: files, built-in data, or objects of a Python caller.

use std::borrow::Cow;
use std::sync::Mutex;

use bytes::Bytes;
use protscales::data::counts::Counts;
use protscales::data::names::Names;
use protscales::data::network::Network;
use protscales::data::sets::Sets;
use protscales::enrich::Vocabulary;
use protscales::io::store::Store;
use protscales::io::{self, Source};
use protscales::spectral::Model;
use protscales::spectral::classify::Classifier;
use protscales::{Map, Preset, Progress, Result, Run};

use crate::builtin;

/// Inputs in memory, by the names that stand for them in the arguments.
#[derive(Default)]
pub struct Provided {
    /// Tables, as the text of their files.
    pub texts: Map<String, Bytes>,
    /// Models and classifiers.
    pub stores: Map<String, Store>,
    /// Count matrices.
    pub counts: Mutex<Map<String, Counts>>,
}

pub struct Context<'a> {
    pub run: Run<'a>,
    provided: Provided,
}

impl<'a> Context<'a> {
    pub fn new(provided: Provided, progress: &'a dyn Progress) -> Self {
        Self { run: Run::new(progress), provided }
    }

    pub fn source(&self, source: &Source) -> Source {
        let name = source.to_string();
        let bytes = self.provided.texts.get(&name).cloned().or_else(|| builtin::find(&name)?.bytes);
        Source { bytes, ..source.clone() }
    }

    pub fn sources(&self, sources: &[Source]) -> Vec<Source> {
        sources.iter().map(|source| self.source(source)).collect()
    }

    pub fn take_counts(&self, source: &Source) -> Option<Counts> {
        self.provided.counts.lock().ok()?.swap_remove(&source.to_string())
    }

    pub fn store(&self, source: &Source) -> Result<Store> {
        self.provided
            .stores
            .get(&source.to_string())
            .cloned()
            .map_or_else(|| Store::open(&self.source(source)), Ok)
    }

    /// The given model, or else the built-in one of this preset.
    pub fn model(&self, given: Option<&Source>, preset: Option<Preset>) -> Result<Model> {
        let (model, source) = match given {
            Some(source) if source.to_string() != builtin::MODEL => {
                (Model::from_store(&self.store(source)?)?, source.clone())
            }
            _ => (
                builtin::model(preset.unwrap_or_default(), &self.run)?,
                Source::file(builtin::MODEL),
            ),
        };
        model.record(&source, &self.run)?;
        Ok(model)
    }

    pub fn names(&self, source: Option<&Source>) -> Result<Option<Names>> {
        source.map(|source| io::read_names(&self.source(source), &self.run)).transpose()
    }

    pub fn network(&self, source: &Source) -> Result<Network> {
        io::read_network(&self.source(source), &self.run)
    }

    /// The given classifier, or else the built-in one.
    pub fn classifier(&self, given: Option<&Source>) -> Result<Classifier> {
        let source = given
            .cloned()
            .map_or_else(|| builtin::require(builtin::CLASSIFIER, "--classifier"), Ok)?;
        let store = self.store(&source)?;
        let classifier = Classifier::from_store(&store)?;
        store.record(&source, &self.run)?;
        Ok(classifier)
    }

    /// The terms of some files beside `sets`, with the built-in ontology if there are any.
    pub fn vocabulary(
        &self,
        sources: &[Source],
        mut sets: Vec<Sets>,
        names: &Names,
    ) -> Result<Vocabulary<'static>> {
        let mut ontology = if sources.is_empty() && sets.is_empty() {
            Default::default()
        } else {
            builtin::ontology()?
        };
        sets.extend(io::read_terms(&self.sources(sources), names, &mut ontology, &self.run)?);
        Ok(Vocabulary { sets, ontology: Cow::Owned(ontology) })
    }

    pub fn sets(&self, source: &Source, names: &Names) -> Result<Sets> {
        io::read_sets(&self.source(source), names, &self.run)?.resolve(names, &self.run)
    }
}
