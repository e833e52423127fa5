//! Fitting a model.

use serde_json::json;

use super::Request;
use super::count::{CountInput, CountInputs};
use super::destination::OutputFile;
use super::genomes::{GenomeInputs, Needs};
use super::outcome::{Outcome, Product};
use crate::homology::ReferenceProteomes;
use crate::io::{self, Source};
use crate::spectral::Model;
use crate::spectral::fit::{FitOptions, fit};
use crate::spectral::phylogeny::{Phylogeny, TaxaOrigin};
use crate::text::{share, thousands};
use crate::{Error, Result, Run, builtin};

/// Fits a model on some genomes.
#[derive(Debug, Clone, Default)]
pub struct FitRequest {
    /// The genomes.
    pub counts: CountInputs,
    /// Proteomes to compare one genome's sequences with, which is then the only input.
    pub references: Vec<Source>,
    /// The lineages of the genomes; by default those of the genera in their names.
    pub taxonomy: Option<Source>,
    /// How it is fitted.
    pub options: FitOptions,
    /// Where the result is written.
    pub output: OutputFile,
}

/// The model of one genome's sequences, and the number of its proteins.
fn profile(
    given: &CountInputs,
    references: &[Source],
    options: &FitOptions,
    run: &Run,
) -> Result<(Model, usize)> {
    let ([CountInput::File(source)], None) = (&given.inputs[..], &given.families) else {
        return Err(Error::Parameter(
            "`references` gives the profiles of one genome; give its FASTA or GenBank file alone"
                .into(),
        ));
    };
    let inputs = GenomeInputs { reading: given.reading.clone(), ..GenomeInputs::default() };
    let genome = inputs.reader(false, run)?.read(
        source,
        Needs { accepts_sequences: true, ..Needs::default() },
        run,
    )?;
    Ok((
        ReferenceProteomes::read(references, run)?.model(&genome, options, run)?,
        genome.proteins.len(),
    ))
}

impl Request for FitRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        self.output.fill("model", run, || {
            let taxonomy =
                self.taxonomy.as_ref().map(|own| io::read_taxonomy(own, run)).transpose()?;
            let (model, families) = if self.references.is_empty() {
                let counts = self.counts.read(run)?;
                let families = counts.families.len();
                (fit(counts, &self.options, run)?, families)
            } else {
                profile(&self.counts, &self.references, &self.options, run)?
            };
            let phylogeny = match &taxonomy {
                Some(given) => Some(Phylogeny::new(
                    &model,
                    &given.match_all(model.genomes(), run)?,
                    TaxaOrigin::Given,
                )),
                None => model.phylogeny().is_none().then(|| builtin::phylogeny_by_names(&model)),
            };
            let model = phylogeny.into_iter().fold(model, Model::with_phylogeny);
            let summary = format!(
                "Fitted {} components on {} genomes and {} {}{}",
                thousands(model.rank()),
                thousands(model.genomes().len()),
                share(model.families().len(), families),
                model.family_kind(),
                if model.families().len() < families {
                    "; the others are too rare or hardly vary"
                } else {
                    ""
                }
            );
            let product = Some(("model.scales", Product::Stored(model.to_store())));
            Ok(Outcome {
                summary,
                product,
                parameters: json!(self.options),
                results: model.describe(),
                ..Outcome::default()
            })
        })
    }
}
