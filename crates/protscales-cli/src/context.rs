//! Finds the inputs that arguments name: files, built-in data, or objects of a Python caller.

use std::sync::Mutex;

use bytes::Bytes;
use protscales::data::counts::Counts;
use protscales::data::names::Names;
use protscales::data::ontology::Ontology;
use protscales::data::sets::Sets;
use protscales::io::store::Store;
use protscales::io::{self, Source};
use protscales::spectral::{Model, cache};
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
            _ => {
                let counts = builtin::require(builtin::COUNTS, "--model")?;
                let folder = builtin::cache_folder();
                (
                    cache::cached_fit(
                        &counts,
                        preset.unwrap_or_default(),
                        folder.as_deref(),
                        &self.run,
                    )?,
                    Source::file(builtin::MODEL),
                )
            }
        };
        model.record(&source, &self.run);
        Ok(model)
    }

    pub fn names(&self, source: Option<&Source>) -> Result<Option<Names>> {
        source.map(|source| io::read_names(&self.source(source), &self.run)).transpose()
    }

    /// The built-in names and relations of terms.
    pub fn ontology(&self) -> Result<Ontology> {
        let mut ontology = Ontology::default();
        io::read_terms(
            builtin::find(builtin::TERMS).as_slice(),
            &Names::default(),
            &mut ontology,
            &Run::silent(),
        )?;
        Ok(ontology)
    }

    pub fn sets(&self, source: &Source, names: &Names) -> Result<Sets> {
        io::read_sets(&self.source(source), names, &self.run)?.resolve(names, &self.run)
    }
}
