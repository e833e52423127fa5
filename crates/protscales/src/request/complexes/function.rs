//! What the weights of sources are tuned against, and what the modules are held beside.

use std::borrow::Cow;

use itertools::Itertools;
use strum::{Display, EnumString, VariantNames};

use crate::data::names::Names;
use crate::data::sets::{Sets, lists};
use crate::enrich::{Terms, Vocabulary};
use crate::integrate::functional::Functional;
use crate::integrate::{EvidenceSource, PriorKnowledge};
use crate::io::{self, Source};
use crate::request::inputs::{Named, read_named, read_sets, read_vocabulary};
use crate::{Error, Result, Run, builtin};

/// The data that functional modules come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum FunctionKind {
    /// Co-expression.
    Expression,
    /// Shared GO terms.
    Go,
    /// Shared regulators.
    Regulons,
    /// The user's own modules.
    Modules,
}

/// What is known of the proteins, beside their interactions.
#[derive(Debug, Clone, Default)]
pub struct FunctionInputs {
    /// An expression matrix.
    pub expression: Option<Source>,
    /// GO annotations, and perhaps an ontology.
    pub go: Vec<Source>,
    /// Regulators and their genes.
    pub regulons: Option<Source>,
    /// Functional modules as they are.
    pub modules: Option<Source>,
    /// Which of those four to tune against; by default the first that is given.
    pub objective: Option<FunctionKind>,
    /// Curated complexes, to say which are recovered and which modules are new.
    pub reference: Option<Source>,
    /// The essential genes.
    pub essential: Option<Source>,
    /// Sources to leave out, and to look for in the modules.
    pub unused: Vec<Named>,
    /// More terms that label the modules.
    pub terms: Vec<Source>,
}

impl FunctionInputs {
    /// The tables that these inputs add.
    pub(super) fn outputs(&self, has_proteome: bool) -> Vec<&'static str> {
        let has_go = !self.go.is_empty();
        let is_tuned = has_go
            || [&self.expression, &self.regulons, &self.modules].iter().any(|own| own.is_some());
        let tables = [
            ("trace", is_tuned),
            ("scores", is_tuned),
            ("enrichment", has_proteome || has_go || !self.terms.is_empty()),
            ("known", self.reference.is_some()),
            ("subunits", self.reference.is_some()),
            ("unused", !self.unused.is_empty()),
            ("essentiality", self.essential.is_some()),
            ("coexpression", self.expression.is_some()),
        ];
        tables.into_iter().filter(|table| table.1).map(|table| table.0).collect()
    }

    /// The functional modules with the objective first, what else is known, and all terms.
    pub(super) fn read(
        &self,
        names: &Names,
        mut terms: Vec<Sets>,
        run: &Run,
    ) -> Result<(Vec<Functional>, PriorKnowledge, Vocabulary<'static>)> {
        let (mut functional, mut go) = (Vec::new(), None);
        let expression = self
            .expression
            .as_ref()
            .map(|source| io::read_expression(source, names, run)?.resolve(names, run))
            .transpose()?;
        functional.extend(
            expression.as_ref().map(|levels| Functional::of_expression(levels, run)).transpose()?,
        );
        if !self.go.is_empty() {
            let mut ontology = builtin::ONTOLOGY.clone();
            let sets = io::read_terms(&self.go, names, &mut ontology, run)?;
            let implied = Terms::new(&sets, &ontology, names, &vec![true; names.len()]);
            functional.push(Functional::of_terms(
                "go",
                &implied.members().iter().map(Vec::as_slice).collect_vec(),
                names.len(),
                run,
            )?);
            terms.extend(sets);
            go = Some(ontology);
        }
        if let Some(source) = &self.regulons {
            functional.push(Functional::of_terms(
                "regulons",
                &lists(&read_sets(source, names, run)?),
                names.len(),
                run,
            )?);
        }
        if let Some(source) = &self.modules {
            functional
                .push(Functional::given(&lists(&read_sets(source, names, run)?), names.len())?);
        }
        if let Some(objective) = &self.objective {
            let missing = || {
                Error::Parameter(format!(
                    "there are no functional modules of {objective} to tune against; \
                     give `{objective}`"
                ))
            };
            let place = functional
                .iter()
                .position(|modules| modules.name == objective.to_string())
                .ok_or_else(missing)?;
            functional[..=place].rotate_right(1);
        }
        let unused = read_named(&self.unused, |source| io::read_network(source, run))?;
        let known = PriorKnowledge {
            expression,
            known: self
                .reference
                .as_ref()
                .map(|source| read_sets(source, names, run))
                .transpose()?,
            essential: self
                .essential
                .as_ref()
                .map(|source| io::read_marks(source, names, run))
                .transpose()?,
            unused: unused
                .iter()
                .map(|(name, network)| EvidenceSource::new(name, network, names, run))
                .try_collect()?,
        };
        self.reference.iter().for_each(|reference| note_circularity(reference, run));
        let vocabulary = match go {
            Some(mut ontology) => {
                terms.extend(io::read_terms(&self.terms, names, &mut ontology, run)?);
                Vocabulary { sets: terms, ontology: Cow::Owned(ontology) }
            }
            None => read_vocabulary(&self.terms, terms, names, run)?,
        };
        Ok((functional, known, vocabulary))
    }
}

fn note_circularity(reference: &Source, run: &Run) {
    let inputs = run.journal().inputs;
    let own = inputs.iter().find(|input| input.file == reference.to_string());
    if own.is_some_and(|own| {
        inputs
            .iter()
            .filter(|input| (&input.sha256, &input.options) == (&own.sha256, &own.options))
            .count()
            > 1
    }) {
        run.note(format!(
            "{reference} is the reference and also another input, so finding its \
             complexes proves nothing"
        ));
    }
}
