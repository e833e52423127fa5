//! What a request found.

use serde_json::{Value, json};

use super::methods::Methods;
use crate::data::counts::Counts;
use crate::io::output::Writer;
use crate::io::store::Store;
use crate::io::tsv;
use crate::report::{Page, View};
use crate::{Genome, Graph, Journal, Table};

/// The one file that some commands make.
pub enum Product {
    /// A count matrix.
    Counts(Counts),
    /// A model or a classifier.
    Stored(Store),
}

impl Product {
    /// Writes the file's content.
    pub fn write(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        match self {
            Self::Counts(counts) => tsv::write_counts(counts, out),
            Self::Stored(store) => store.write(out),
        }
    }
}

/// What a command found.
#[derive(Default)]
pub struct Outcome {
    /// The command, if it writes a folder.
    pub command: &'static str,
    /// A few lines for a person. They name options as errors do.
    pub summary: String,
    /// How it was found, for a paper.
    pub methods: Methods,
    /// The tables.
    pub tables: Vec<Table>,
    /// Other text files, by name.
    pub texts: Vec<(&'static str, String)>,
    /// The network, for viewers.
    pub graph: Option<Graph>,
    /// What the report needs beyond the tables.
    pub page: Page,
    /// The command's product, and its name within a folder.
    pub product: Option<(&'static str, Product)>,
    /// The parameters that were used.
    pub parameters: Value,
    /// In a batch, all that the results depend on, so that a rerun can tell that they are current.
    pub request: Value,
    /// Headline figures.
    pub results: Value,
    /// The inputs and notes.
    pub journal: Journal,
    /// The messages of the inputs of a batch that failed.
    pub failures: Vec<String>,
}

impl Outcome {
    /// The files and the page of a network's modules.
    pub(super) fn of_modules(title: String, tables: Vec<Table>, graph: Graph) -> Self {
        let shown = vec![graph.nodes.clone(), graph.edges.clone()];
        Self {
            texts: vec![("modules.gmt", tsv::gmt(Table::named(&tables, "modules")))],
            page: Page { view: View::Complexes, tables: shown, ..Page::titled(title) },
            tables,
            graph: Some(graph),
            ..Self::default()
        }
    }

    /// The content of `run.json`.
    pub fn record(&self) -> Value {
        let mut record = json!({
            "tool": "protscales",
            "version": env!("CARGO_PKG_VERSION"),
            "command": self.command,
            "seed": self.parameters["seed"],
            "parameters": self.parameters,
            "inputs": self.journal.inputs,
            "results": self.results,
            "methods": self.methods.to_string(),
            "notes": self.journal.notes,
        });
        if !self.request.is_null() {
            record["request"] = self.request.clone();
        }
        record
    }

    /// Writes the content of `report.html`.
    pub fn write_report(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        self.page.write(&self.tables, &self.record(), out)
    }

    /// The name and content of each file of its folder, but for `run.json`.
    pub(super) fn files(&self, has_report: bool) -> Vec<(String, Box<Writer<'_>>)> {
        let mut files: Vec<(String, Box<Writer>)> = Vec::new();
        for table in &self.tables {
            files.push((
                format!("{}.tsv", table.name),
                Box::new(|out| tsv::write_table(table, out)),
            ));
        }
        for (name, text) in &self.texts {
            files.push((name.to_string(), Box::new(|out| out.write_all(text.as_bytes()))));
        }
        if let Some(graph) = &self.graph {
            files.push(("network.graphml".into(), Box::new(|out| graph.write(out))));
        }
        if has_report {
            files.push(("report.html".into(), Box::new(|out| self.write_report(out))));
        }
        if let Some((name, product)) = &self.product {
            files.push((name.to_string(), Box::new(|out| product.write(out))));
        }
        files
    }
}

/// The proteins of a genome whose genes were called here, since no other file has them.
pub(super) fn called_proteins(genome: &Genome) -> Option<(&'static str, String)> {
    genome.gene_caller.as_ref().map(|_| ("called_proteins.faa", crate::io::fasta_of(genome)))
}
