//! The sources of `scales complexes`, and the names that unite them.

use clap::Args;
use protscales::data::genome::Genome;
use protscales::data::names::Names;
use protscales::data::network::names_of;
use protscales::data::sets::Sets;
use protscales::integrate::{self, Evidence, derived};
use protscales::io::{self, Source};
use protscales::spectral::Profiles;
use protscales::spectral::classify::{Listing, Predictor};
use protscales::{Error, Result};

use crate::arguments::{Named, ProteomeOptions, read_annotation, read_named};
use crate::context::Context;

#[derive(Debug, Args)]
#[group(skip)]
pub struct Sources {
    /// A screen or database: an edge list, a list of complexes, SIF, STRING, MITAB or BioGRID
    #[arg(long, value_name = "NAME=FILE", required_unless_present_any = ["proteome", "gff"])]
    source: Vec<Named>,
    /// Give a source this weight, in place of tuning it
    #[arg(long, value_name = "NAME=WEIGHT", value_parser = parse_weight)]
    fixed: Vec<(String, f64)>,
    /// The genome's annotation; its predicted interactions are the source `prediction`
    #[arg(long, value_name = "FILE")]
    proteome: Option<Source>,
    /// Use --proteome only for names, terms and --transfer
    #[arg(long, requires = "proteome")]
    no_prediction: bool,
    /// The classifier for --proteome [default: built in]
    #[arg(long, value_name = "FILE", requires = "proteome")]
    classifier: Option<Source>,
    /// The genome's GFF3; its gene order is the source `neighbourhood`
    #[arg(long, value_name = "FILE")]
    gff: Option<Source>,
    /// Another species' interactions, to carry over through shared families
    #[arg(long, value_name = "NAME=FILE", requires = "proteome")]
    transfer: Vec<Named>,
    /// That species' annotation, under the same NAME
    #[arg(long, value_name = "NAME=FILE", requires = "transfer")]
    transfer_proteome: Vec<Named>,
    #[command(flatten)]
    options: ProteomeOptions,
}

fn parse_weight(text: &str) -> std::result::Result<(String, f64), &'static str> {
    text.rsplit_once('=')
        .and_then(|(name, weight)| Some((name.into(), weight.parse().ok()?)))
        .ok_or("give a source and its weight, as in dip=1")
}

impl Sources {
    pub fn has_proteome(&self) -> bool {
        self.proteome.is_some()
    }

    /// The proteins, the evidence on them, and the terms of the proteome if there is one.
    pub fn read(&self, context: &Context) -> Result<(Names, Evidence, Vec<Sets>)> {
        let run = &context.run;
        let networks = read_named(&self.source, |source| context.network(source))?;
        let table = context.names(self.options.names.as_ref())?;
        let genes =
            self.gff.as_ref().map(|gff| io::read_genes(&context.source(gff), run)).transpose()?;
        let classifier = (self.proteome.is_some() && !self.no_prediction)
            .then(|| context.classifier(self.classifier.as_ref()))
            .transpose()?;
        let model = classifier
            .as_ref()
            .map(|classifier| context.model(self.options.model.as_ref(), Some(classifier.preset())))
            .transpose()?;
        let read = |source| {
            read_annotation(
                &self.options.source(source, context),
                model.as_ref().map(|model| model.family_kind()),
                table.as_ref(),
                run,
            )
        };
        let proteome = self.proteome.as_ref().map(read).transpose()?;

        let mut whole = proteome.clone().or_else(|| genes.clone());
        if let (Some(whole), Some(_), Some(genes), None) = (&mut whole, &proteome, &genes, &table) {
            whole.join(genes.clone())?;
        }
        let names = table
            .or_else(|| Some(whole?.names()))
            .unwrap_or_else(|| names_of(networks.iter().map(|network| &network.1)));

        let mut sources: Vec<_> = networks
            .iter()
            .map(|(name, network)| integrate::EvidenceSource::new(name, network, &names, run))
            .collect::<Result<_>>()?;
        sources.extend(genes.map(|genes| derived::neighbourhood(&genes, &names, run)).transpose()?);
        let mut terms = Vec::new();
        if let Some(proteome) = &proteome {
            sources.extend(self.transfers(proteome, &names, context)?);
            if let (Some(model), Some(classifier)) = (&model, &classifier) {
                let profiles = Profiles::new(model, proteome)?;
                let found = Predictor::new(model, classifier, &profiles, run)?.predict(
                    proteome,
                    &profiles,
                    &Listing::default(),
                    run,
                )?;
                sources.push(derived::prediction(&found.network(&proteome.origin)?, &names, run)?);
            }
            terms.push(proteome.term_sets_among(&names));
        }
        let evidence = Evidence::new(sources, &self.fixed, names.len())?;
        Ok((names, evidence, terms))
    }

    /// The interactions of other species, carried over to `proteome`.
    fn transfers(
        &self,
        proteome: &Genome,
        names: &Names,
        context: &Context,
    ) -> Result<Vec<integrate::EvidenceSource>> {
        let twin = |named: &Named, others: &[Named], flag: &str| {
            let name = &named.name;
            let lacking = || {
                Error::Parameter(format!(
                    "{name} needs both --transfer and --transfer-proteome; add --{flag} {name}=FILE"
                ))
            };
            others
                .iter()
                .find(|other| other.name == *name)
                .map(|other| other.source.clone())
                .ok_or_else(lacking)
        };
        self.transfer_proteome
            .iter()
            .try_for_each(|named| twin(named, &self.transfer, "transfer").map(drop))?;
        let carry = |named: &Named| {
            let annotation =
                context.source(&twin(named, &self.transfer_proteome, "transfer-proteome")?);
            let theirs =
                io::read_annotation(&annotation, Some(&proteome.family_kind), &context.run)?;
            derived::transfer(
                &named.name,
                &context.network(&named.source)?,
                &theirs,
                proteome,
                names,
                &context.run,
            )
        };
        self.transfer.iter().map(carry).collect()
    }
}
