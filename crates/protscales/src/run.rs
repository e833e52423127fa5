//! What one job shares among its readers and stages.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use itertools::Itertools;
use protscales_numerics::progress::{Progress, Silent};
use serde::Serialize;

use crate::text::{counted, thousands};
use crate::{Error, Result};

/// The reason under which comment lines are counted.
pub(crate) const COMMENT: &str = "comment";
/// More inputs than this share a line for each way in which they were read.
const MOST_LINES: usize = 12;

/// Which file on disk a path leads to, whatever its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileIdentity(u64, u64);

impl FileIdentity {
    /// `None` unless the path is a regular file.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let found = path.metadata().ok().filter(|found| found.is_file())?;
        Some(Self(found.dev(), found.ino()))
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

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
    /// The columns that were used, by their role.
    pub columns: crate::Map<&'static str, Vec<String>>,
    /// The columns that were not.
    pub columns_ignored: Vec<String>,
    /// The SHA-256 of its bytes; for a model, its fingerprint.
    pub sha256: String,
    /// Rows that were used.
    pub rows_used: usize,
    /// Rows that the format has and the job does not need, such as the RNA genes of a GFF file.
    pub rows_skipped: usize,
    /// Rows that were left out, by reason.
    pub rows_dropped: BTreeMap<&'static str, usize>,
    /// Families that were left out for being of another kind than the one that was asked for.
    #[serde(skip_serializing_if = "is_zero")]
    pub families_dropped: usize,
    /// The file on disk, if it is one.
    #[serde(skip)]
    pub identity: Option<FileIdentity>,
}

impl Reading {
    /// Whether anything but comments was left out.
    pub fn has_losses(&self) -> bool {
        self.families_dropped > 0 || self.rows_dropped.keys().any(|&reason| reason != COMMENT)
    }

    /// Its format, and the columns that decide the result.
    fn layout(&self) -> String {
        let shown =
            self.columns.iter().filter(|role| !["details", "filters", "names"].contains(role.0));
        let roles =
            shown.map(|(role, columns)| format!("{role}: {}", columns.join(", "))).join("; ");
        if roles.is_empty() { self.format.clone() } else { format!("{} ({roles})", self.format) }
    }
}

/// One line on some inputs that were read alike.
fn describe(inputs: &[&Reading]) -> String {
    let files = if let [only] = inputs { only.file.clone() } else { counted(inputs.len(), "file") };
    let used = inputs.iter().map(|input| input.rows_used).sum();
    let mut line = format!("{files} as {}: {} used", inputs[0].layout(), counted(used, "row"));
    let dropped =
        inputs.iter().flat_map(|input| &input.rows_dropped).map(|(&reason, &rows)| (reason, rows));
    let dropped = dropped.into_grouping_map().sum().into_iter().sorted();
    let dropped = dropped.map(|(reason, rows)| format!("{reason} {}", thousands(rows))).join(", ");
    if !dropped.is_empty() {
        line += &format!("; rows dropped: {dropped}");
    }
    let families: usize = inputs.iter().map(|input| input.families_dropped).sum();
    if families > 0 {
        line += &format!("; families of another kind dropped: {}", thousands(families));
    }
    line
}

/// The inputs that a job read, and what its user should know.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Journal {
    /// The inputs.
    pub inputs: Vec<Reading>,
    /// Remarks on the data, such as what was left out.
    pub notes: Vec<String>,
}

impl Journal {
    /// A line on how each input that passes `test` was read. Stored files have no rows to speak of.
    pub fn describe_inputs(&self, test: impl Fn(&Reading) -> bool) -> Vec<String> {
        let is_stored = |input: &Reading| ["model", "classifier"].contains(&input.format.as_str());
        let inputs =
            self.inputs.iter().filter(|input| !is_stored(input) && test(input)).collect_vec();
        if inputs.len() <= MOST_LINES {
            return inputs.chunks(1).map(describe).collect();
        }
        let alike = inputs.into_iter().into_group_map_by(|input| input.layout());
        alike.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).map(|group| describe(&group.1)).collect()
    }
}

/// The progress and the journal of one job.
pub struct Run<'a> {
    /// Where progress goes.
    pub progress: &'a dyn Progress,
    journal: Mutex<Journal>,
    /// The files that the job's results will replace, which it therefore must not read.
    replaced: Mutex<Vec<(FileIdentity, PathBuf)>>,
}

impl<'a> Run<'a> {
    /// A job that reports to `progress`.
    pub fn new(progress: &'a dyn Progress) -> Self {
        Self { progress, journal: Mutex::default(), replaced: Mutex::default() }
    }

    /// A job that reports no progress.
    pub fn silent() -> Self {
        Self::new(&Silent)
    }

    /// Tells the user something about the data, once.
    pub fn note(&self, note: impl Into<String>) {
        let (note, mut journal) = (note.into(), self.lock());
        if !journal.notes.contains(&note) {
            journal.notes.push(note);
        }
    }

    /// Records an input. Fails if the job's results would replace it.
    pub fn record(&self, reading: Reading) -> Result<()> {
        let replaced = self.replaced.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, path)) = replaced.iter().find(|file| Some(file.0) == reading.identity) {
            return Err(is_an_input(path));
        }
        self.lock().inputs.push(reading);
        Ok(())
    }

    /// Notes that the job's results will replace `path`. Fails if that is one of its inputs.
    pub(crate) fn will_replace(&self, path: &Path) -> Result<()> {
        let Some(identity) = FileIdentity::of(path) else { return Ok(()) };
        if self.lock().inputs.iter().any(|input| input.identity == Some(identity)) {
            return Err(is_an_input(path));
        }
        self.replaced.lock().unwrap_or_else(PoisonError::into_inner).push((identity, path.into()));
        Ok(())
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

fn is_an_input(path: &Path) -> Error {
    let path = path.display();
    Error::Parameter(format!("{path} is an input of this run; choose another output with `output`"))
}
