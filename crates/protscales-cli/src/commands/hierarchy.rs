mod summary;

use std::borrow::Cow;

use clap::Args;
use protscales::data::genome::Genome;
use protscales::data::names::Names;
use protscales::data::ontology::Ontology;
use protscales::enrich::Vocabulary;
use protscales::io::{self, Source};
use protscales::report::Page;
use protscales::spectral::hierarchy::{HierarchyOptions, hierarchy};
use protscales::spectral::{Linkage, Model, Window};
use protscales::text::hex;
use protscales::{Preset, Result, Run};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::arguments::{Folder, ProteomeOptions, choice, preset, read_annotation};
use crate::batch::{self, Job};
use crate::builtin;
use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A genome's annotation (eggNOG-mapper, KofamScan, Bakta, a protein-to-family table); or many
    #[arg(required = true, value_name = "PROTEOME")]
    proteomes: Vec<Source>,
    /// A protein, by id, accession or gene name [default: the whole proteome]
    #[arg(short, long, value_name = "ID")]
    query: Option<String>,
    #[command(flatten)]
    folder: Folder,
    /// The depths at which to report modules [default: the model's]
    #[arg(long, value_name = "N,N,...", value_delimiter = ',')]
    depths: Option<Vec<u32>>,
    /// More terms for enrichment: GMT, GAF, OBO or a two-column table
    #[arg(long, value_name = "FILE")]
    terms: Vec<Source>,
    /// Give each module its support over N resamples of the genomes
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "20", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    stability: Option<u16>,
    /// The seed of the resamples
    #[arg(long, value_name = "N", default_value_t = HierarchyOptions::default().seed)]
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
    #[arg(long, value_parser = choice::<Linkage>())]
    linkage: Option<Linkage>,
    #[command(flatten)]
    options: ProteomeOptions,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let run = &context.run;
        let mut own = vec![
            "proteins",
            "depths",
            "modules",
            "enrichment",
            "uncharacterised",
            "uncovered",
            "tree.nwk",
            "modules.gmt",
            "network.graphml",
        ];
        own.extend(self.query.as_ref().map(|_| "anticorrelated"));
        self.folder.fill(Hierarchies::COMMAND, batch::outputs(&self.proteomes, &own), run, || {
            let parameters = HierarchyOptions {
                query: self.query.clone(),
                procedure: self.preset.map(Into::into),
                depths: self.depths.clone(),
                window: self.window,
                threshold: self.threshold,
                linkage: self.linkage,
                resamples: self.stability.map_or(0, usize::from),
                seed: self.seed,
            };
            let (model, names) = self.options.load(self.preset, context)?;
            parameters.settings(&model)?;
            let job = Hierarchies {
                model,
                names,
                parameters,
                terms: context
                    .sources(&self.terms)
                    .iter()
                    .map(Source::rereadable)
                    .collect::<Result<_>>()?,
                has_report: !self.folder.no_report,
            };
            batch::run(
                &job,
                &own,
                &self.options.sources(&self.proteomes, context),
                &self.folder,
                run,
            )
        })
    }
}

struct Hierarchies {
    model: Model,
    names: Option<Names>,
    parameters: HierarchyOptions,
    terms: Vec<Source>,
    has_report: bool,
}

impl Job for Hierarchies {
    type Shared = Ontology;
    const COMMAND: &str = "hierarchy";

    fn request(&self) -> Value {
        let changed = |terms: &Source| terms.on_disk()?.metadata().ok()?.modified().ok();
        let hash = |terms: &Source| Some(hex(&Sha256::digest(terms.bytes.as_ref()?)));
        let terms: Vec<_> =
            self.terms.iter().map(|terms| (terms, changed(terms), hash(terms))).collect();
        json!({"parameters": self.parameters, "settings": self.model.settings(), "terms": terms})
    }

    fn read(&self, source: &Source, run: &Run) -> Result<Genome> {
        read_annotation(source, Some(self.model.family_kind()), self.names.as_ref(), run)
    }

    fn share(&self, _: usize, _: &Run) -> Result<Ontology> {
        builtin::ontology()
    }

    fn work(&self, ontology: &Ontology, proteome: &Genome, run: &Run) -> Result<Outcome> {
        let Self { model, parameters, .. } = self;
        let mut vocabulary = Vocabulary { sets: Vec::new(), ontology: Cow::Borrowed(ontology) };
        if !self.terms.is_empty() {
            vocabulary.sets =
                io::read_terms(&self.terms, &proteome.names(), vocabulary.ontology.to_mut(), run)?;
        }
        let found = hierarchy(model, proteome, &vocabulary, parameters, run)?;
        let (tables, newick) = rayon::join(|| found.tables(), || found.newick());
        let texts = vec![
            ("tree.nwk", newick),
            ("modules.gmt", io::tsv::gmt(protscales::Table::named(&tables, "modules"))),
        ];
        Ok(Outcome {
            summary: summary::of(&found),
            graph: Some(found.graph(&tables)),
            page: if self.has_report { found.page(&tables) } else { Page::default() },
            tables,
            texts,
            parameters: json!({
                "query": parameters.query,
                "settings": found.settings,
                "linkage": found.linkage,
                "stability": parameters.resamples,
                "seed": parameters.seed,
            }),
            results: json!({
                "proteins": proteome.proteins.len(),
                "covered": found.covered.covered(),
                "in_hierarchy": found.profiles.covered(),
                "modules": found.modules.len(),
            }),
            ..Outcome::default()
        })
    }
}
