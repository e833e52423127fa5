//! What `scales complexes` tunes against, and what it holds its modules beside.

use clap::Args;
use itertools::Itertools;
use protscales::data::names::Names;
use protscales::data::sets::{Sets, lists};
use protscales::enrich::{Terms, Vocabulary};
use protscales::integrate::functional::Functional;
use protscales::integrate::{self, PriorKnowledge};
use protscales::io::{self, Source};
use protscales::{Error, Result, Run};

use crate::arguments::{Named, read_named};
use crate::builtin;
use crate::context::Context;

const TUNING: &str = "Functional modules";
const DESCRIBING: &str = "Describing the modules";

#[derive(Debug, Args)]
#[group(skip)]
pub struct Function {
    /// An expression matrix, best as logarithms
    #[arg(long, value_name = "FILE", help_heading = TUNING)]
    expression: Option<Source>,
    /// GO annotations: GAF or a table, and perhaps an OBO file
    #[arg(long, value_name = "FILE", help_heading = TUNING)]
    go: Vec<Source>,
    /// A table of regulators and their genes
    #[arg(long, value_name = "FILE", help_heading = TUNING)]
    regulons: Option<Source>,
    /// Functional modules of your own
    #[arg(long, value_name = "FILE", help_heading = TUNING)]
    modules: Option<Source>,
    /// Which of these to tune against; the others are traced [default: the first in this order]
    #[arg(long, value_parser = ["expression", "go", "regulons", "modules"], help_heading = TUNING)]
    objective: Option<String>,
    /// Curated complexes, to say which are recovered and which modules are new
    #[arg(long, value_name = "FILE", help_heading = DESCRIBING)]
    reference: Option<Source>,
    /// A list of essential genes
    #[arg(long, value_name = "FILE", help_heading = DESCRIBING)]
    essential: Option<Source>,
    /// A source to leave out, and to look for in the modules
    #[arg(long, value_name = "NAME=FILE", help_heading = DESCRIBING)]
    unused: Vec<Named>,
    /// More terms that label the modules: GMT, GAF, OBO or a two-column table
    #[arg(long, value_name = "FILE", help_heading = DESCRIBING)]
    terms: Vec<Source>,
}

impl Function {
    /// The tables that these inputs add.
    pub fn outputs(&self, has_proteome: bool) -> Vec<&'static str> {
        let has_go = !self.go.is_empty();
        let is_tuned = has_go
            || [&self.expression, &self.regulons, &self.modules].iter().any(|own| own.is_some());
        let tables = [
            ("trace", is_tuned),
            ("scores", is_tuned),
            ("enrichment", has_proteome || has_go || !self.terms.is_empty()),
            ("known", self.reference.is_some()),
            ("unused", !self.unused.is_empty()),
            ("essentiality", self.essential.is_some()),
            ("coexpression", self.expression.is_some()),
        ];
        tables.into_iter().filter(|table| table.1).map(|table| table.0).collect()
    }

    /// The functional modules with the objective first, what else is known, and all terms.
    pub fn read(
        &self,
        names: &Names,
        mut terms: Vec<Sets>,
        context: &Context,
    ) -> Result<(Vec<Functional>, PriorKnowledge, Vocabulary<'static>)> {
        let (run, mut functional) = (&context.run, Vec::new());
        let expression = self
            .expression
            .as_ref()
            .map(|source| {
                io::read_expression(&context.source(source), names, run)?.resolve(names, run)
            })
            .transpose()?;
        functional.extend(
            expression.as_ref().map(|levels| Functional::of_expression(levels, run)).transpose()?,
        );
        if !self.go.is_empty() {
            let mut ontology = builtin::ontology()?;
            let sets = io::read_terms(&context.sources(&self.go), names, &mut ontology, run)?;
            let implied = Terms::new(&sets, &ontology, names, &vec![true; names.len()]);
            functional.push(Functional::of_terms(
                "go",
                &implied.members().iter().map(Vec::as_slice).collect_vec(),
                names.len(),
                run,
            )?);
            terms.extend(sets);
        }
        if let Some(source) = &self.regulons {
            functional.push(Functional::of_terms(
                "regulons",
                &lists(&context.sets(source, names)?),
                names.len(),
                run,
            )?);
        }
        if let Some(source) = &self.modules {
            functional.push(Functional::given(&lists(&context.sets(source, names)?), names.len())?);
        }
        if let Some(objective) = &self.objective {
            let missing = || {
                Error::Parameter(format!(
                    "there are no functional modules of {objective} to tune against; \
                     give --{objective} FILE"
                ))
            };
            let place = functional
                .iter()
                .position(|modules| modules.name == objective)
                .ok_or_else(missing)?;
            functional[..=place].rotate_right(1);
        }
        let unused = read_named(&self.unused, |source| context.network(source))?;
        let known = PriorKnowledge {
            expression,
            known: self.reference.as_ref().map(|source| context.sets(source, names)).transpose()?,
            essential: self
                .essential
                .as_ref()
                .map(|source| io::read_marks(&context.source(source), names, run))
                .transpose()?,
            unused: unused
                .iter()
                .map(|(name, network)| integrate::EvidenceSource::new(name, network, names, run))
                .try_collect()?,
        };
        self.reference.iter().for_each(|reference| note_circularity(reference, run));
        Ok((functional, known, context.vocabulary(&self.terms, terms, names)?))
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
