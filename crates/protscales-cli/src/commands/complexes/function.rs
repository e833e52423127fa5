//! What `scales complexes` tunes against, and what it holds its modules beside.

use clap::Args;
use protscales::io::Source;
use protscales::request::{FunctionInputs, FunctionKind, Named};

use crate::arguments::choice;

const TUNING: &str = "Functional modules";
const DESCRIBING: &str = "Describing the modules";

#[derive(Debug, Args)]
#[group(skip)]
pub struct Function {
    /// An expression matrix; logarithms are taken of counts and TPM
    #[arg(long, value_name = "FILE", help_heading = TUNING)]
    expression: Option<Source>,
    /// GO annotations: GAF or a table, and perhaps an OBO file
    #[arg(long, value_name = "FILE", help_heading = TUNING)]
    go: Vec<Source>,
    /// A table of regulators and their genes
    #[arg(long, value_name = "FILE", help_heading = TUNING)]
    regulons: Option<Source>,
    /// Your own groups of related genes
    #[arg(long, value_name = "FILE", help_heading = TUNING)]
    modules: Option<Source>,
    /// Which of these the complexes should agree with; the others are only reported [default: the first in this order]
    #[arg(long, value_parser = choice::<FunctionKind>(), help_heading = TUNING)]
    objective: Option<FunctionKind>,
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

impl From<Function> for FunctionInputs {
    fn from(given: Function) -> Self {
        let Function {
            expression,
            go,
            regulons,
            modules,
            objective,
            reference,
            essential,
            unused,
            terms,
        } = given;
        Self { expression, go, regulons, modules, objective, reference, essential, unused, terms }
    }
}
