//! What the genomes of a request are compared with: a model of families, their own sequence
//! profiles, or both.

use serde_json::{Value, json};

use super::genomes::{GenomeInputs, Needs};
use super::inputs::{StoredInput, load_classifier, load_model};
use crate::cache::{Kind, Slot};
use crate::data::family::FamilyKind;
use crate::error::require;
use crate::homology::ReferenceProteomes;
use crate::io::store::Store;
use crate::io::stored::MODEL_FORMAT_VERSION;
use crate::io::{self, Source};
use crate::spectral::census::Census;
use crate::spectral::classify::Classifier;
use crate::spectral::fit::FitOptions;
use crate::spectral::hierarchy::HierarchyOptions;
use crate::spectral::phylogeny::Phylogeny;
use crate::spectral::{Model, Queries};
use crate::{Error, Genome, Preset, Reference, Result, Run, builtin};

/// Where sequence profiles come from.
#[expect(clippy::large_enum_variant, reason = "a request has one")]
enum Sequences {
    Saved(Model),
    Searched(ReferenceProteomes),
}

enum Models {
    /// One model of families serves all genomes.
    Shared(Reference),
    /// Each genome has its own profiles, which are joined with the given or built-in model if it has families.
    OfSequences(Sequences, Option<Model>),
}

pub(super) struct Comparison {
    models: Models,
    preset: Option<Preset>,
    pub classifier: Option<Classifier>,
}

/// A classifier adapted to a model, from the cache if it is there.
fn adapted(classifier: Classifier, model: &Model, run: &Run) -> Result<Classifier> {
    if classifier.fits(model) || !classifier.can_adapt_to(model) {
        return classifier.adapted_to(model, run);
    }
    let mut recipe = json!([model.fingerprint(), model.settings()]).to_string().into_bytes();
    classifier.to_store().write(&mut recipe).map_err(Error::file("read", "the classifier"))?;
    let make = |run: &Run| classifier.adapted_to(model, run);
    Slot::new(Kind::Classifier, &[&recipe]).load_or_make(
        (Classifier::from_store, Classifier::to_store),
        make,
        run,
    )
}

/// A model with the tree of its genomes, which older files lack.
fn with_tree(model: Model, run: &Run) -> Model {
    const KIND: &str = "tree";
    if model.phylogeny().is_some() {
        return model;
    }
    let slot = Slot::new(
        Kind::Tree,
        &[json!([model.fingerprint(), model.genomes()]).to_string().as_bytes()],
    );
    let load = |store: &Store| {
        store
            .content::<()>(KIND, MODEL_FORMAT_VERSION)
            .and_then(|()| Phylogeny::load(store, model.genomes().len()))
    };
    let phylogeny = slot.load(load).flatten().unwrap_or_else(|| {
        let made = builtin::phylogeny_by_names(&model);
        slot.save(&made.save(Store::new(KIND, MODEL_FORMAT_VERSION, ())), run);
        made
    });
    model.with_phylogeny(phylogeny)
}

fn reference(model: Model, classifier: Option<&Classifier>, run: &Run) -> Result<Reference> {
    let classifier = classifier.map(|own| adapted(own.clone(), &model, run)).transpose()?;
    let reference =
        Reference::new(with_tree(model, run)).with_terms(&builtin::ONTOLOGY, &builtin::GLOSSARY);
    classifier.into_iter().try_fold(reference, |reference, own| reference.with_classifier(own, run))
}

impl Comparison {
    /// For `genomes`, whose files are only looked at. `preset` picks among the built-in models.
    pub fn new(
        inputs: &GenomeInputs,
        genomes: &[Source],
        preset: Option<Preset>,
        run: &Run,
    ) -> Result<Self> {
        Self::load(inputs, genomes, preset, None, run)
    }

    /// The same for a job that reads one model, and so cannot join families with sequence profiles.
    pub fn of_one_model(
        inputs: &GenomeInputs,
        genomes: &[Source],
        preset: Option<Preset>,
        run: &Run,
    ) -> Result<Self> {
        let comparison = Self::new(inputs, genomes, preset, run)?;
        if matches!(comparison.models, Models::OfSequences(_, Some(_))) {
            run.note("`model` is not used, since `references` gives the profiles; only `scales predict` and `scales complexes` join the two");
        }
        Ok(comparison)
    }

    /// The same with the given or built-in classifier.
    pub fn with_classifier(
        inputs: &GenomeInputs,
        genomes: &[Source],
        given: Option<&StoredInput>,
        run: &Run,
    ) -> Result<Self> {
        let classifier = load_classifier(given, run)?;
        Self::load(inputs, genomes, Some(classifier.preset()), Some(classifier), run)
    }

    fn load(
        inputs: &GenomeInputs,
        genomes: &[Source],
        preset: Option<Preset>,
        classifier: Option<Classifier>,
        run: &Run,
    ) -> Result<Self> {
        let given = inputs.model.as_ref().filter(|given| !given.is_builtin_model());
        let given = given.map(|given| load_model(Some(given), preset, run)).transpose()?;
        let models = match given {
            Some(model) if model.is_of_sequences() => {
                require!(
                    inputs.references.is_empty(),
                    "the model holds sequence profiles already; drop `model` or `references`"
                );
                Models::OfSequences(Sequences::Saved(model), None)
            }
            given if !inputs.references.is_empty() => Models::OfSequences(
                Sequences::Searched(ReferenceProteomes::read(&inputs.references, run)?),
                given,
            ),
            given => {
                // The built-in model may take seconds to fit, which bare sequences should not wait for.
                if let ([only], None, None) = (genomes, &given, &inputs.ko_database) {
                    io::ensure_annotated(&inputs.apply(only), Some(&FamilyKind::Ko))?;
                }
                if classifier.is_some()
                    && !inputs.proteins.is_empty()
                    && inputs.ko_database.is_none()
                {
                    run.note("the sequences in `proteins` are not used; add `references` to compare them with other genomes");
                }
                let model = given.map_or_else(|| load_model(None, preset, run), Ok)?;
                Models::Shared(reference(model, classifier.as_ref(), run)?)
            }
        };
        Ok(Self { models, preset, classifier })
    }

    /// The reference of all genomes, unless each has its own.
    pub fn shared(&self) -> Option<&Reference> {
        match &self.models {
            Models::Shared(reference) => Some(reference),
            Models::OfSequences(..) => None,
        }
    }

    fn joins_models(&self) -> bool {
        self.classifier.as_ref().is_some_and(Classifier::joins_models)
    }

    /// What a genome must have.
    pub fn needs(&self) -> Needs<'_> {
        let families = match &self.models {
            Models::Shared(reference) => Some(reference.family_kind()),
            Models::OfSequences(_, Some(model)) => Some(model.family_kind()),
            Models::OfSequences(_, None) => self.joins_models().then_some(&FamilyKind::Ko),
        };
        Needs { families, accepts_sequences: self.shared().is_none(), queries: None }
    }

    /// The settings that all genomes share, for the record.
    pub fn settings(&self) -> Value {
        json!(self.shared().map(|reference| reference.model().settings()))
    }

    /// Gets ready to compare genomes around some queries, if they share their families.
    pub fn census<'a>(
        &'a self,
        queries: &'a Queries,
        options: &HierarchyOptions,
    ) -> Option<Census<'a>> {
        let model = self.shared().filter(|_| !queries.is_empty())?.model();
        Some(Census::new(model, options.settings(model).ok()?, queries))
    }

    /// A genome's sequence profiles if there are any, or else the model of families.
    pub fn model(&self, genome: &Genome, run: &Run) -> Result<Model> {
        match &self.models {
            Models::Shared(reference) => Ok(reference.model().clone()),
            Models::OfSequences(Sequences::Saved(model), _) => Ok(model.clone()),
            Models::OfSequences(Sequences::Searched(proteomes), _) => {
                let procedure = self.preset.unwrap_or_default().into();
                proteomes.model(genome, &FitOptions { procedure, ..FitOptions::default() }, run)
            }
        }
    }

    /// The model of families that goes beside a genome's sequence profiles, if it has such families.
    pub fn families_beside(&self, genome: &Genome, run: &Run) -> Result<Option<Model>> {
        match &self.models {
            Models::OfSequences(_, Some(model)) if genome.has_families() => Ok(Some(model.clone())),
            Models::OfSequences(_, None)
                if genome.has_families() && genome.family_kind == FamilyKind::Ko =>
            {
                load_model(None, self.preset, run).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The reference of one genome.
    pub fn reference(&self, genome: &Genome, run: &Run) -> Result<Reference> {
        if let Some(shared) = self.shared() {
            return Ok(shared.clone());
        }
        let classifier = self.classifier.as_ref();
        let sequences = reference(self.model(genome, run)?, classifier, run)?;
        match self.joins_models().then(|| self.families_beside(genome, run)).transpose()?.flatten()
        {
            Some(model) => Ok(reference(model, classifier, run)?.with_sequences(sequences)),
            None => Ok(sequences),
        }
    }
}
