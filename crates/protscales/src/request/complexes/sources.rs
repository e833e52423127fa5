//! The sources of evidence, and the proteins that they are all matched to.

use crate::data::names::Names;
use crate::data::network::names_of;
use crate::data::sets::Sets;
use crate::error::require;
use crate::integrate::{Evidence, EvidenceSource, derived};
use crate::io::{self, Source};
use crate::request::comparison::Comparison;
use crate::request::genomes::{GenomeInputs, Needs};
use crate::request::inputs::{Named, StoredInput, read_named};
use crate::request::methods;
use crate::request::summary::provenance;
use crate::spectral::classify::{Omitted, PredictOptions, predict};
use crate::{Error, Genome, Result, Run, builtin};

/// The evidence that complexes are found from.
#[derive(Debug, Clone, Default)]
pub struct SourceInputs {
    /// Screens and databases.
    pub networks: Vec<Named>,
    /// The weights of sources that are not to be tuned, by name.
    pub fixed: Vec<(String, f64)>,
    /// The genome's annotation. Its predicted interactions are the source `prediction`.
    pub genome: Option<Source>,
    /// How a genome is read, and against which model.
    pub inputs: GenomeInputs,
    /// Whether the genome serves only for names, terms and transfers.
    pub no_prediction: bool,
    /// The classifier; by default the built-in one.
    pub classifier: Option<StoredInput>,
    /// The evidence that the prediction leaves out.
    pub without: Vec<Omitted>,
    /// Other species' interactions, to carry over through shared families.
    pub transfers: Vec<Named>,
    /// Those species' annotations, under the same names.
    pub transfer_genomes: Vec<Named>,
}

/// What the sources hold.
pub(super) struct Sources {
    pub names: Names,
    pub evidence: Evidence,
    /// Those of the genome, if there is one.
    pub terms: Vec<Sets>,
    /// How the prediction was made, if there is one.
    pub sentences: Vec<String>,
}

impl SourceInputs {
    /// Weights that are tuned against GO must not meet GO again in the prediction.
    pub(super) fn read(&self, is_tuned_on_go: bool, run: &Run) -> Result<Sources> {
        let needs_genome = self.no_prediction
            || self.classifier.is_some()
            || self.inputs.model.is_some()
            || self.inputs.needs_genome()
            || self.transfers.len() + self.transfer_genomes.len() > 0;
        require!(
            self.genome.is_some() || !needs_genome,
            "some of these options (model, references, classifier, transfer, format) need a genome; give it with `proteome`"
        );
        let networks = read_named(&self.networks, |source| io::read_network(source, run))?;
        let reader = self.inputs.reader(false, run)?;
        require!(
            self.inputs.gff.len() <= 1,
            "`gff` names several files; give the one of this genome"
        );
        let gff = self.inputs.gff.first();
        let predicts = self.genome.is_some() && !self.no_prediction;
        let compare = || {
            Comparison::with_classifier(
                &self.inputs,
                self.genome.as_slice(),
                self.classifier.as_ref(),
                run,
            )
        };
        let comparison = predicts.then(compare).transpose()?;
        let needs = comparison
            .as_ref()
            .map_or(Needs { accepts_sequences: true, ..Needs::default() }, Comparison::needs);
        let genome =
            self.genome.as_ref().map(|source| reader.read(source, needs, run)).transpose()?;
        let compared = comparison.as_ref().zip(genome.as_ref());
        let reference = compared.map(|(own, genome)| own.reference(genome, run)).transpose()?;

        let lone_genes =
            gff.filter(|_| genome.is_none()).map(|gff| io::read_genes(gff, run)).transpose()?;
        let any_genome = genome.as_ref().or(lone_genes.as_ref());

        // The proteins are those of the table of names, or else of the genome, or else of the screens.
        let names = reader.names.or_else(|| any_genome.map(Genome::names));
        let names = names.unwrap_or_else(|| names_of(networks.iter().map(|network| &network.1)));
        let screens =
            networks.iter().map(|(name, network)| EvidenceSource::new(name, network, &names, run));
        let mut sources: Vec<_> = screens.collect::<Result<_>>()?;
        let mut options =
            PredictOptions { without: self.without.clone(), ..PredictOptions::default() };
        if predicts && is_tuned_on_go {
            options.without.push(Omitted::Knowledge);
            run.note("the prediction leaves out existing knowledge, since the weights are tuned against GO and it would count twice");
        }
        let predicted = reference.as_ref().zip(genome.as_ref());
        let found = predicted
            .map(|(reference, genome)| predict(reference, genome, &options, run))
            .transpose()?;
        // Gene order is a source of its own only where no prediction has joined it already.
        let has_neighbourhood = gff.is_some()
            && !self.without.contains(&Omitted::Order)
            && found.as_ref().is_none_or(|found| !found.uses_order);
        let neighbourhood = any_genome.filter(|_| has_neighbourhood);
        sources.extend(
            neighbourhood.map(|genes| derived::neighbourhood(genes, &names, run)).transpose()?,
        );
        let (mut terms, mut sentences) = (Vec::new(), Vec::new());
        if let Some(genome) = &genome {
            sources.extend(self.carry_over(genome, &names, run)?);
            if let Some((found, reference)) = found.zip(reference.as_ref()) {
                sources.push(derived::prediction(&found.network(&genome.origin)?, &names, run)?);
                sentences = [
                    methods::genome(genome, run),
                    methods::prediction(reference, reference.classifier()?, &found),
                ]
                .concat();
                provenance(reference.classifier()?, genome)
                    .into_iter()
                    .for_each(|line| run.note(line));
            }
            terms.push(genome.term_sets_among(&names));
            let place = |own: usize| names.find(genome.proteins[own].id()).one();
            terms.push(builtin::GLOSSARY.term_sets(genome, place));
        }
        let evidence = Evidence::new(sources, &self.fixed, names.len())?;
        Ok(Sources { names, evidence, terms, sentences })
    }

    /// The interactions of other species, carried over to `genome`.
    fn carry_over(&self, genome: &Genome, names: &Names, run: &Run) -> Result<Vec<EvidenceSource>> {
        let twin = |Named { name, .. }: &Named, others: &[Named]| {
            let twin =
                others.iter().find(|other| other.name == *name).map(|other| other.source.clone());
            twin.ok_or_else(|| {
                Error::Parameter(format!("{name} needs both `transfer` and `transfer_proteome`; give both under that name"))
            })
        };
        self.transfer_genomes
            .iter()
            .try_for_each(|named| twin(named, &self.transfers).map(drop))?;
        let carry = |named: &Named| {
            let theirs = io::read_annotation(
                &twin(named, &self.transfer_genomes)?,
                Some(&genome.family_kind),
                run,
            )?;
            let network = io::read_network(&named.source, run)?;
            derived::transfer(&named.name, &network, &theirs, genome, names, run)
        };
        self.transfers.iter().map(carry).collect()
    }
}
