//! The hierarchy of one genome, or of many.

mod summary;

use std::sync::LazyLock;

use itertools::Itertools;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::batch::{self, Genomes, Job};
use super::comparison::Comparison;
use super::destination::OutputFolder;
use super::genomes::{GenomeInputs, GenomeReader, Needs};
use super::inputs::read_vocabulary;
use super::outcome::{Outcome, called_proteins};
use super::{Request, evidence, methods};
use crate::io::{Source, tsv};
use crate::report::Page;
use crate::spectral::census::Census;
use crate::spectral::hierarchy::{HierarchyOptions, hierarchy, hierarchy_with_terms};
use crate::text::hex;
use crate::{Genome, Result, Run, Table, builtin};

const OUTPUTS: [&str; 9] = [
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

/// Finds nested modules around one protein, or of a whole genome.
#[derive(Debug, Clone, Default)]
pub struct HierarchyRequest {
    /// A genome's annotation or sequences. Several, or a folder, get a subfolder each.
    pub genomes: Vec<Source>,
    /// How a genome is read, and against which model.
    pub inputs: GenomeInputs,
    /// More terms for enrichment.
    pub terms: Vec<Source>,
    /// How the hierarchy is found.
    pub options: HierarchyOptions,
    /// Where the results are written.
    pub output: OutputFolder,
}

impl Request for HierarchyRequest {
    fn run(mut self, run: &Run) -> Result<Outcome> {
        let genomes = Genomes::find(&self.genomes, &self.inputs, run)?;
        self.options.query.may_vary = genomes.is_batch;
        let (mut outputs, query) = (OUTPUTS.to_vec(), &self.options.query);
        outputs.extend(
            evidence::OUTPUTS.into_iter().chain(["anticorrelated"]).filter(|_| !query.is_empty()),
        );
        self.output.fill(Hierarchies::COMMAND, genomes.outputs(&outputs, query), run, || {
            let preset = self.options.procedure.map(Into::into);
            let job = Hierarchies {
                reader: self.inputs.reader(genomes.is_batch, run)?,
                comparison: Comparison::of_one_model(&self.inputs, &genomes.files, preset, run)?,
                terms: self.terms.iter().map(Source::rereadable).collect::<Result<_>>()?,
                request: &self,
            };
            job.comparison.shared().map(|own| self.options.settings(own.model())).transpose()?;
            batch::run(&job, &outputs, &genomes, &self.output, run)
        })
    }
}

struct Hierarchies<'a> {
    request: &'a HierarchyRequest,
    reader: GenomeReader<'a>,
    comparison: Comparison,
    terms: Vec<Source>,
}

impl Job for Hierarchies<'_> {
    type Shared = ();
    const COMMAND: &'static str = "hierarchy";

    fn request(&self) -> Value {
        let changed = |terms: &Source| terms.on_disk()?.metadata().ok()?.modified().ok();
        let hash = |terms: &Source| match &terms.frame {
            Some(frame) => Some(frame.sha256()),
            None => Some(hex(&Sha256::digest(terms.bytes.as_ref()?))),
        };
        let terms: Vec<_> =
            self.terms.iter().map(|terms| (terms, changed(terms), hash(terms))).collect();
        json!({"parameters": self.request.options, "settings": self.comparison.settings(), "terms": terms})
    }

    fn census(&self) -> Option<Census<'_>> {
        self.comparison.census(&self.request.options.query, &self.request.options)
    }

    fn searches(&self) -> bool {
        self.request.inputs.names_sequence_route()
    }

    fn read(&self, source: &Source, run: &Run) -> Result<Genome> {
        let queries = Some(&self.request.options.query);
        let genome =
            self.reader.read_named(source, Needs { queries, ..self.comparison.needs() }, run)?;
        // While the ontology is still being read.
        LazyLock::force(&builtin::GLOSSARY);
        Ok(genome)
    }

    /// Has the ontology read while the first genome is.
    fn share(&self, _: usize, _: &Run) -> Result<()> {
        LazyLock::force(&builtin::ONTOLOGY);
        Ok(())
    }

    fn work(&self, (): &(), proteome: &Genome, run: &Run) -> Result<Outcome> {
        let (reference, parameters) =
            (&self.comparison.reference(proteome, run)?, &self.request.options);
        let found = if self.terms.is_empty() {
            hierarchy(reference, proteome, parameters, run)?
        } else {
            let vocabulary = read_vocabulary(&self.terms, Vec::new(), &proteome.names(), run)?;
            hierarchy_with_terms(reference, proteome, &vocabulary, parameters, run)?
        };
        let (model, queries) =
            (reference.model(), found.query.as_ref().map_or(&[][..], |own| &own.queries));
        let (mut tables, newick) = rayon::join(|| found.tables(), || found.newick());
        if let Some(around) = &found.query {
            let (asked, mut partners) = (around.proteins(), found.proteins());
            partners.sort_by_key(|&own| {
                found.covered.of_protein[own as usize]
                    .map(|own| !around.correlations[own as usize].abs().to_bits())
            });
            let pairs = asked
                .iter()
                .copied()
                .cartesian_product(partners)
                .filter(|(a, b)| a != b)
                .collect_vec();
            tables.extend(evidence::tables(proteome, model, &found.covered, &asked, &pairs));
        }
        let mut texts =
            vec![("tree.nwk", newick), ("modules.gmt", tsv::gmt(Table::named(&tables, "modules")))];
        texts.extend(called_proteins(proteome));
        let remarks = evidence::remarks(queries, proteome, &[(model, &found.covered)]);
        let mut page =
            if self.request.output.no_report { Page::default() } else { found.page(model) };
        evidence::add_queries(&mut page, queries, proteome, &remarks);
        let sentences = [
            methods::genome(proteome, run),
            vec![methods::model(model)],
            methods::hierarchy(&found, parameters.resamples),
        ];
        Ok(Outcome {
            summary: summary::of(&found, model, &remarks),
            methods: sentences
                .into_iter()
                .flatten()
                .chain(methods::enrichment(&tables))
                .chain(methods::events(model))
                .collect(),
            graph: Some(found.graph(&tables)),
            page,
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
                "suggestion_test": found.hidden_test,
            }),
            ..Outcome::default()
        })
    }
}
