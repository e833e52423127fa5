//! The built-in reference and example genome, which builds with the `reference` feature have.

use std::sync::LazyLock;

use crate::cache::{Kind, Slot};
use crate::data::glossary::Glossary;
use crate::data::names::Names;
use crate::data::ontology::Ontology;
use crate::data::taxonomy::{Lineage, Taxonomy};
use crate::io::store::Store;
use crate::io::stored::MODEL_FORMAT_VERSION;
use crate::io::{self, Source, embedded};
use crate::spectral::classify::Classifier;
use crate::spectral::fit::{FitOptions, fit};
use crate::spectral::phylogeny::{Phylogeny, TaxaOrigin};
use crate::spectral::{Model, Settings};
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

/// The names and pathways of KOs and COGs; none in a build without them.
pub static GLOSSARY: LazyLock<Glossary> = LazyLock::new(|| {
    let read =
        |table| io::read_glossary(&table, &Run::silent()).expect("the built-in table can be read");
    source(embedded::FAMILIES, "terms").map(read).unwrap_or_default()
});

/// The lineage of each genus.
static GENERA: LazyLock<Taxonomy> = LazyLock::new(|| {
    let read =
        |table| io::read_taxonomy(&table, &Run::silent()).expect("the built-in table can be read");
    source(embedded::GENERA, "taxonomy").map(read).unwrap_or_default()
});

/// The lineage of the genus that a name begins with, as in `Bacillus_subtilis_168`.
pub fn lineage_by_name(name: &str) -> Option<&'static Lineage> {
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    GENERA.lineages.get(words.find(|word| !["", "Candidatus"].contains(word))?)
}

/// The phylogeny of a model's genomes, with the taxa that their names give.
pub fn phylogeny_by_names(model: &Model) -> Phylogeny {
    let lineages: Vec<_> = model.genomes().iter().map(|name| lineage_by_name(name)).collect();
    Phylogeny::new(model, &lineages, TaxaOrigin::Names)
}

/// A built-in file, or an error that names the option that replaces it.
fn source(name: &str, option: &str) -> Result<Source> {
    let missing = || Error::Parameter(format!("this build has no built-in data; give `{option}`"));
    embedded::find(name).map(|bytes| Source::memory(name, bytes)).ok_or_else(missing)
}

/// The model of KEGG orthologs in 4,949 genomes. It is fitted on first use, and then cached.
pub fn model(preset: Preset, run: &Run) -> Result<Model> {
    let (counts, procedure) = ([source(embedded::COUNTS, "model")?], preset.into());
    let options = FitOptions { procedure, ..FitOptions::default() };
    let settings = Settings::new(procedure, options.components);
    let recipe = serde_json::json!([MODEL_FORMAT_VERSION, options, settings]).to_string();
    let taxa = source(embedded::TAXA, "model")?;
    let [counts_bytes, taxa_bytes] =
        [&counts[0], &taxa].map(|own| own.bytes.as_deref().unwrap_or_default());
    let slot = Slot::new(Kind::Reference, &[recipe.as_bytes(), counts_bytes, taxa_bytes]);
    let make = |run: &Run| {
        let (model, taxa) = (
            fit(io::read_counts(&counts, None, run)?, &options, run)?,
            io::read_taxonomy(&taxa, run)?,
        );
        let phylogeny =
            Phylogeny::new(&model, &taxa.lineages_of(model.genomes()), TaxaOrigin::Inferred);
        Ok(model.with_phylogeny(phylogeny))
    };
    let model = slot.load_or_make((Model::from_store, Model::to_store), make, run)?;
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
        .with_terms(&ONTOLOGY, &GLOSSARY)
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
