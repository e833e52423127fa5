//! What a command found, and writing it.

use std::path::Path;

use protscales::Graph;
use protscales::data::counts::Counts;
use protscales::io::output::{self, Claim, Writer};
use protscales::io::store::Store;
use protscales::io::tsv;
use protscales::report::Page;
use protscales::{Journal, Result, Run, Table};
use serde_json::{Value, json};

use crate::arguments::{Folder, OneFile};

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
    /// A few lines for a person.
    pub summary: String,
    /// Whether the summary is all that was asked for, and so is never silenced.
    pub is_answer: bool,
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

    fn write_folder(&self, claim: &Claim, has_report: bool, run: &Run) -> Result<()> {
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
        run.progress.begin("Writing", 0);
        claim.write(&files, self.record(), run)
    }
}

impl Folder {
    /// Claims the folder for the files that are named in `outputs`, does the work, and writes its
    /// outcome. A name without an ending is a table's.
    pub fn fill(
        &self,
        command: &'static str,
        outputs: &[&str],
        run: &Run,
        work: impl FnOnce() -> Result<Outcome>,
    ) -> Result<Outcome> {
        let file =
            |name: &str| if name.contains('.') { name.into() } else { format!("{name}.tsv") };
        let report = (!self.no_report).then_some("report.html");
        let files: Vec<String> = outputs.iter().copied().chain(report).map(file).collect();
        let claim = |folder: &Path| Claim::new(folder, command, &files, self.replace, run);
        let claim = self.output.as_deref().map(claim).transpose()?;
        let mut outcome = work()?;
        (outcome.command, outcome.journal) = (command, run.journal());
        if let Some(claim) = &claim {
            let folder = claim.folder();
            outcome.write_folder(claim, !self.no_report, run)?;
            outcome.summary += &match self.no_report {
                true => format!("\nResults are in {}", folder.display()),
                false => format!(
                    "\nResults are in {}; open {}",
                    folder.display(),
                    folder.join("report.html").display()
                ),
            };
        }
        Ok(outcome)
    }
}

impl OneFile {
    /// Checks that the file can be written, does the work, and writes its product.
    pub fn fill(
        &self,
        kind: &str,
        run: &Run,
        work: impl FnOnce() -> Result<Outcome>,
    ) -> Result<Outcome> {
        let is_file = |path: &&std::path::PathBuf| {
            !matches!(path.to_str(), Some("-" | "/dev/stdout")) || kind != "count matrix"
        };
        self.output
            .iter()
            .filter(is_file)
            .try_for_each(|path| output::claim_file(path, kind, self.replace, run))?;
        let mut outcome = work()?;
        outcome.journal = run.journal();
        let (Some(path), Some((_, product))) = (&self.output, &outcome.product) else {
            return Ok(outcome);
        };
        run.progress.begin("Writing", 0);
        match product {
            Product::Counts(_) if path == Path::new("-") || path == Path::new("/dev/stdout") => {
                outcome.summary.clear();
                crate::terminal::print(&|out| product.write(out))?;
                return Ok(outcome);
            }
            Product::Counts(_) => output::write_file(
                path,
                &|out| output::compress_as(path, &|out| product.write(out), out),
                run,
            )?,
            Product::Stored(_) => output::write_file(path, &|out| product.write(out), run)?,
        }
        outcome.summary += &format!("\nWrote {}", path.display());
        Ok(outcome)
    }
}
