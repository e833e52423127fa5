//! What a genome is compared with.

use std::sync::LazyLock;

use super::Model;
use super::classify::Classifier;
use crate::data::family::FamilyKind;
use crate::data::glossary::Glossary;
use crate::data::ontology::Ontology;
use crate::data::taxonomy::Taxonomy;
use crate::{Error, Result, Run};

static NO_TERMS: LazyLock<Ontology> = LazyLock::new(Ontology::default);
static NO_FACTS: LazyLock<Glossary> = LazyLock::new(Glossary::default);

/// A model of many genomes, and what goes with it: a classifier, their taxonomy, and the names of
/// terms. Its parts are known to fit each other.
#[derive(Debug, Clone)]
pub struct Reference {
    model: Model,
    classifier: Option<Classifier>,
    taxonomy: Option<Taxonomy>,
    /// One genome's sequence profiles, beside a model of families.
    sequences: Option<Box<Self>>,
    /// Read on first use, since that takes as long as a whole query.
    ontology: &'static LazyLock<Ontology>,
    glossary: &'static LazyLock<Glossary>,
}

impl Reference {
    /// A reference that has only a model.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            classifier: None,
            taxonomy: None,
            sequences: None,
            ontology: &NO_TERMS,
            glossary: &NO_FACTS,
        }
    }

    /// Adds a classifier, adapted to the model. Fails if it cannot be used with it.
    pub fn with_classifier(self, classifier: Classifier, run: &Run) -> Result<Self> {
        let classifier = classifier.adapted_to(&self.model, run)?;
        Ok(Self { classifier: Some(classifier), ..self })
    }

    /// Adds a genome's sequence profiles, with the same classifier, for predictions that join both.
    #[must_use]
    pub fn with_sequences(self, sequences: Self) -> Self {
        Self { sequences: Some(sequences.into()), ..self }
    }

    /// The sequence profiles beside its model of families, if it has both.
    pub fn sequences(&self) -> Option<&Self> {
        self.sequences.as_deref()
    }

    /// Adds the lineages of the model's genomes.
    #[must_use]
    pub fn with_taxonomy(self, taxonomy: Option<Taxonomy>) -> Self {
        Self { taxonomy, ..self }
    }

    /// Adds the names and relations of terms, and the terms of families.
    #[must_use]
    pub fn with_terms(
        self,
        ontology: &'static LazyLock<Ontology>,
        glossary: &'static LazyLock<Glossary>,
    ) -> Self {
        Self { ontology, glossary, ..self }
    }

    /// What is known of families.
    pub fn glossary(&self) -> &'static Glossary {
        self.glossary
    }

    /// Its model.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The kind of families that a genome must be annotated with.
    pub fn family_kind(&self) -> &FamilyKind {
        self.model.family_kind()
    }

    /// Its classifier. Fails if it has none.
    pub fn classifier(&self) -> Result<&Classifier> {
        let missing =
            || Error::Parameter("the reference has no classifier; train one, and add it".into());
        self.classifier.as_ref().ok_or_else(missing)
    }

    /// The lineages of its genomes, if they are known.
    pub fn taxonomy(&self) -> Option<&Taxonomy> {
        self.taxonomy.as_ref()
    }

    /// The names and relations of terms.
    pub fn ontology(&self) -> &'static Ontology {
        self.ontology
    }
}
