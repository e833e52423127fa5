//! The hierarchy of one genome, or of many.

mod summary;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Request;
use super::batch::{self, Job};
use super::destination::OutputFolder;
use super::inputs::{GenomeInputs, GenomeReader, read_vocabulary};
use super::outcome::Outcome;
use crate::io::{Source, tsv};
use crate::report::Page;
use crate::spectral::hierarchy::{HierarchyOptions, hierarchy, hierarchy_with_terms};
use crate::text::hex;
use crate::{Genome, Reference, Result, Run, Table};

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
    /// A genome's annotation. Several, or a folder, get a subfolder each.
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
    fn run(self, run: &Run) -> Result<Outcome> {
        let mut outputs = OUTPUTS.to_vec();
        outputs.extend(self.options.query.as_ref().map(|_| "anticorrelated"));
        self.output.fill(Hierarchies::COMMAND, batch::outputs(&self.genomes, &outputs), run, || {
            let job = Hierarchies {
                reader: self.inputs.reader_of_many(batch::is_batch(&self.genomes), run)?,
                reference: self.inputs.reference(self.options.procedure.map(Into::into), run)?,
                terms: self.terms.iter().map(Source::rereadable).collect::<Result<_>>()?,
                request: &self,
            };
            self.options.settings(job.reference.model())?;
            let genomes: Vec<Source> =
                self.genomes.iter().map(|own| self.inputs.apply(own)).collect();
            batch::run(&job, &outputs, &genomes, &self.output, run)
        })
    }
}

struct Hierarchies<'a> {
    request: &'a HierarchyRequest,
    reader: GenomeReader<'a>,
    reference: Reference,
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
        json!({"parameters": self.request.options, "settings": self.reference.model().settings(), "terms": terms})
    }

    fn read(&self, source: &Source, run: &Run) -> Result<Genome> {
        self.reader.read(source, Some(self.reference.family_kind()), run)
    }

    /// Has the ontology read while the first genome is.
    fn share(&self, _: usize, _: &Run) -> Result<()> {
        self.reference.ontology();
        Ok(())
    }

    fn work(&self, (): &(), proteome: &Genome, run: &Run) -> Result<Outcome> {
        let (reference, parameters) = (&self.reference, &self.request.options);
        let found = if self.terms.is_empty() {
            hierarchy(reference, proteome, parameters, run)?
        } else {
            let vocabulary = read_vocabulary(&self.terms, Vec::new(), &proteome.names(), run)?;
            hierarchy_with_terms(reference, proteome, &vocabulary, parameters, run)?
        };
        let (tables, newick) = rayon::join(|| found.tables(), || found.newick());
        let texts =
            vec![("tree.nwk", newick), ("modules.gmt", tsv::gmt(Table::named(&tables, "modules")))];
        Ok(Outcome {
            summary: summary::of(&found),
            graph: Some(found.graph(&tables)),
            page: if self.request.output.no_report { Page::default() } else { found.page(&tables) },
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
