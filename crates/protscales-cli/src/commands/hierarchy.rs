mod summary;

use clap::Args;
use protscales::io::{self, Source};
use protscales::spectral::hierarchy::{Parameters, Vocabulary, hierarchy};
use protscales::spectral::{Linkage, Window};
use protscales::{Preset, Result};
use serde_json::json;

use crate::arguments::{Folder, ProteomeOptions, choice, preset, read_proteome};
use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A genome's annotation: eggNOG-mapper, KofamScan, Bakta, or a protein-to-family table
    proteome: Source,
    /// A protein, by id, accession or gene name [default: the whole proteome]
    #[arg(short, long, value_name = "ID")]
    query: Option<String>,
    #[command(flatten)]
    folder: Folder,
    /// The depths at which to report modules [default: the model's]
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    depths: Option<Vec<u32>>,
    /// More terms for enrichment: GMT, GAF, OBO or a two-column table
    #[arg(long, value_name = "FILE", num_args = 1..)]
    terms: Vec<Source>,
    /// Give each module its support over N resamples of the genomes
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "20", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    stability: Option<u16>,
    /// The seed of the resamples
    #[arg(long, value_name = "N", default_value_t = Parameters::default().seed)]
    seed: u64,
    /// `paper` is the published procedure [default: the model's]
    #[arg(long, value_parser = preset())]
    preset: Option<Preset>,
    /// The first window of components [default: the model's]
    #[arg(long, value_name = "FIRST-LAST")]
    window: Option<Window>,
    /// The least correlation that lasts [default: the model's]
    #[arg(long, value_name = "R")]
    threshold: Option<f64>,
    /// How pairs join into modules [default: single, but average for a whole proteome]
    #[arg(long, value_parser = choice::<Linkage, _>(["single", "average"]))]
    linkage: Option<Linkage>,
    #[command(flatten)]
    options: ProteomeOptions,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let run = &context.run;
        self.folder.fill("hierarchy", run, || {
            let parameters = Parameters {
                query: self.query.clone(),
                preset: self.preset,
                depths: self.depths.clone(),
                window: self.window,
                threshold: self.threshold,
                linkage: self.linkage,
                resamples: self.stability.map_or(0, usize::from),
                seed: self.seed,
            };
            let model = context.model(self.options.model.as_ref(), self.preset)?;
            let names = context.names(self.options.names.as_ref())?;
            let source = self.options.source(&self.proteome, context);
            let (proteome, ontology) = rayon::join(|| read_proteome(&source, &model, names.as_ref(), run), || context.ontology());
            let (proteome, mut ontology) = (proteome?, ontology?);
            let sets = io::read_terms(&context.sources(&self.terms), &proteome.names(), &mut ontology, run)?;
            let found = hierarchy(&model, &proteome, &Vocabulary { sets, ontology }, &parameters, run)?;
            Ok(Outcome {
                summary: summary::of(&found),
                tables: found.tables(),
                texts: vec![("tree.nwk", found.newick())],
                parameters: json!({"query": self.query, "settings": found.settings, "linkage": found.linkage, "resamples": parameters.resamples, "seed": self.seed}),
                results: json!({"proteins": proteome.proteins.len(), "covered": found.covered.covered(), "in_hierarchy": found.profiles.covered(), "modules": found.modules.len()}),
                ..Outcome::default()
            })
        })
    }
}
