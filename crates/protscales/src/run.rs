//! What one job shares among its readers and stages.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use protscales_numerics::progress::{Progress, Silent};
use serde::Serialize;

/// One input, as it was read.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Reading {
    /// The input as the user named it.
    pub file: String,
    /// The format that it was read as.
    pub format: String,
    /// The options that it was read with.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<String, String>,
    /// The SHA-256 of its bytes; for a model, its fingerprint.
    pub sha256: String,
    /// Rows that were used.
    pub rows_used: usize,
    /// Rows that were not, by reason.
    pub rows_dropped: BTreeMap<&'static str, usize>,
    /// Its path, if it is a file.
    #[serde(skip)]
    pub path: Option<PathBuf>,
}

/// The inputs that a job read, and what its user should know.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Journal {
    /// The inputs.
    pub inputs: Vec<Reading>,
    /// Remarks on the data, such as what was left out.
    pub notes: Vec<String>,
}

/// The progress and the journal of one job.
pub struct Run<'a> {
    /// Where progress goes.
    pub progress: &'a dyn Progress,
    journal: Mutex<Journal>,
}

impl<'a> Run<'a> {
    /// A job that reports to `progress`.
    pub fn new(progress: &'a dyn Progress) -> Self {
        Self { progress, journal: Mutex::default() }
    }

    /// A job that reports no progress.
    pub fn silent() -> Self {
        Self::new(&Silent)
    }

    /// Tells the user something about the data.
    pub fn note(&self, note: impl Into<String>) {
        self.lock().notes.push(note.into());
    }

    /// Records an input.
    pub fn record(&self, reading: Reading) {
        self.lock().inputs.push(reading);
    }

    /// Counts rows of the last reading of `file` as dropped after all.
    pub(crate) fn drop_used_rows(&self, file: &str, reason: &'static str, rows: usize) {
        let mut journal = self.lock();
        if let Some(reading) =
            journal.inputs.iter_mut().rfind(|reading| reading.file == file).filter(|_| rows > 0)
        {
            reading.rows_used = reading.rows_used.saturating_sub(rows);
            *reading.rows_dropped.entry(reason).or_default() += rows;
        }
    }

    /// Adds the journal of a part of this job.
    pub fn absorb(&self, part: Journal) {
        let mut journal = self.lock();
        journal.inputs.extend(part.inputs);
        journal.notes.extend(part.notes);
    }

    /// The journal so far, with the inputs in the order of their names.
    pub fn journal(&self) -> Journal {
        let mut journal = self.lock().clone();
        journal.inputs.sort_by(|a, b| a.file.cmp(&b.file));
        journal
    }

    fn lock(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
