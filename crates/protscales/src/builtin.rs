//! The built-in reference and example genome, which builds with the `reference` feature have.

mod cache;

use std::sync::LazyLock;

pub(crate) use self::cache::cached_adaptation;
use crate::data::names::Names;
use crate::data::ontology::Ontology;
use crate::io::store::Store;
use crate::io::{self, Source, embedded};
use crate::spectral::Model;
use crate::spectral::classify::Classifier;
use crate::{Error, Genome, Preset, Reference, Result, Run};

/// The name that stands for the built-in model.
pub const MODEL: &str = "builtin:model";

/// The names and relations of GO terms and KEGG pathways; none in a build without them.
pub static ONTOLOGY: LazyLock<Ontology> = LazyLock::new(|| {
    let mut ontology = Ontology::default();
    if let Ok(terms) = source(embedded::TERMS, "terms") {
        io::read_terms(&[terms], &Names::default(), &mut ontology, &Run::silent())
            .expect("the built-in terms can be read");
    }
    ontology
});

/// A built-in file, or an error that names the option that replaces it.
fn source(name: &str, option: &str) -> Result<Source> {
    let missing = || Error::Parameter(format!("this build has no built-in data; give `{option}`"));
    embedded::find(name).map(|bytes| Source::memory(name, bytes)).ok_or_else(missing)
}

/// The model of KEGG orthologs in 4,949 genomes. It is fitted on first use, and then cached.
pub fn model(preset: Preset, run: &Run) -> Result<Model> {
    let model = cache::cached_fit(&source(embedded::COUNTS, "model")?, preset, run)?;
    model.record(&Source::file(MODEL), run).map(|()| model)
}

/// The classifier that was trained on *E. coli*.
pub fn classifier(run: &Run) -> Result<Classifier> {
    let source = source(embedded::CLASSIFIER, "classifier")?;
    let store = Store::open(&source)?;
    store.record(&source, run).and_then(|()| Classifier::from_store(&store))
}

/// The built-in model, classifier and terms.
pub fn reference(run: &Run) -> Result<Reference> {
    Reference::new(model(Preset::default(), run)?)
        .with_ontology(&ONTOLOGY)
        .with_classifier(classifier(run)?, run)
}

/// *Escherichia coli* K-12 with its coordinates, annotated with the families that `reference` has.
pub fn ecoli(reference: &Reference, run: &Run) -> Result<Genome> {
    let annotation = source(embedded::ECOLI, "proteome")?;
    let mut genome = io::read_annotation(&annotation, Some(reference.family_kind()), run)?;
    genome.join(io::read_genes(&source(embedded::ECOLI_GENES, "gff")?, run)?, None)?;
    Ok(genome)
}

/// The coordinates that come with an annotation, if it is the built-in one.
pub(crate) fn genes_of(annotation: &Source) -> Option<Source> {
    let is_example = annotation.path == std::path::Path::new(embedded::ECOLI);
    source(embedded::ECOLI_GENES, "gff").ok().filter(|_| is_example)
}
