//! The reference data, if this build has it.

mod cache;

use protscales::data::names::Names;
use protscales::data::ontology::Ontology;
use protscales::io::{self, Source};
use protscales::spectral::Model;
use protscales::{Error, Preset, Result, Run};

pub const CLASSIFIER: &str = "builtin:classifier";
const COUNTS: &str = "builtin:counts";
pub const MODEL: &str = "builtin:model";
const TERMS: &str = "builtin:terms";

#[cfg(feature = "reference")]
static FILES: &[(&str, &[u8])] = &[
    ("builtin:ecoli", protscales_reference::ECOLI_PROTEOME),
    (CLASSIFIER, protscales_reference::CLASSIFIER),
    (COUNTS, protscales_reference::KO_COUNTS),
    (TERMS, protscales_reference::TERMS),
];
#[cfg(not(feature = "reference"))]
static FILES: &[(&str, &[u8])] = &[];

pub fn find(name: &str) -> Option<Source> {
    FILES.iter().find(|file| file.0 == name).map(|file| Source::memory(name, file.1))
}

/// A built-in file, or an error that names the flag that replaces it.
pub fn require(name: &str, flag: &str) -> Result<Source> {
    find(name)
        .ok_or_else(|| Error::Parameter(format!("this build has no built-in data; give {flag}")))
}

/// The built-in model of a preset.
pub fn model(preset: Preset, run: &Run) -> Result<Model> {
    cache::cached_fit(&require(COUNTS, "--model")?, preset, run)
}

/// The built-in names and relations of terms.
pub fn ontology() -> Result<Ontology> {
    let mut ontology = Ontology::default();
    io::read_terms(find(TERMS).as_slice(), &Names::default(), &mut ontology, &Run::silent())?;
    Ok(ontology)
}
