//! Where a request writes what it found.

use std::path::{Path, PathBuf};

use super::outcome::{Outcome, Product};
use crate::io::output::{self, Claim};
use crate::{Result, Run};

/// The folder for a request's results.
#[derive(Debug, Clone, Default)]
pub struct OutputFolder {
    /// The folder; without one, nothing is written.
    pub path: Option<PathBuf>,
    /// Whether to leave out `report.html`.
    pub no_report: bool,
    /// Whether another command's results there may be replaced.
    pub replace: bool,
}

/// The file for a request's one product.
#[derive(Debug, Clone, Default)]
pub struct OutputFile {
    /// The file; without one, nothing is written.
    pub path: Option<PathBuf>,
    /// Whether a file of another kind may be overwritten.
    pub replace: bool,
}

impl OutputFolder {
    /// Claims the folder for the files that `outputs` names, does the work, and writes its outcome.
    /// A name without an ending is a table's.
    pub(super) fn fill(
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
        let claim = self.path.as_deref().map(claim).transpose()?;

        let mut outcome = Outcome { command, ..work()? };
        outcome.journal = run.journal();
        let Some(claim) = claim else { return Ok(outcome) };
        run.progress.begin("Writing", 0);
        claim.write(&outcome.files(!self.no_report), outcome.record(), run)?;
        outcome.summary += &format!("\nResults are in {}", claim.folder().display());
        if let Some(report) = report {
            outcome.summary += &format!("; open {}", claim.folder().join(report).display());
        }
        Ok(outcome)
    }
}

impl OutputFile {
    /// Claims the file for a product of this `kind`, does the work, and writes its product.
    pub(super) fn fill(
        &self,
        kind: &str,
        run: &Run,
        work: impl FnOnce() -> Result<Outcome>,
    ) -> Result<Outcome> {
        self.path.iter().try_for_each(|path| output::claim_file(path, kind, self.replace, run))?;
        let mut outcome = work()?;
        outcome.journal = run.journal();
        let (Some(path), Some((_, product))) = (&self.path, &outcome.product) else {
            return Ok(outcome);
        };
        run.progress.begin("Writing", 0);
        let content = |out: &mut dyn std::io::Write| match product {
            Product::Counts(_) => output::compress_as(path, &|out| product.write(out), out),
            Product::Stored(_) => product.write(out),
        };
        output::write_file(path, &content, run)?;
        outcome.summary += &format!("\nWrote {}", path.display());
        Ok(outcome)
    }
}
