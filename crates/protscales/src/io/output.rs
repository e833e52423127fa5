//! The one atomic writer. A failure leaves inputs and earlier results as they were.
//!
//! A job claims its output before it starts, so that a clash costs no work.

mod record;
mod staging;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use self::record::RUN_FILE;
pub use self::record::Record;
use self::staging::{Staging, recover};
use super::open::open;
use super::source::Source;
use super::store::Store;
use crate::text::clip;
use crate::{Error, Result, Run};

/// Writes the content of one file.
pub type Writer<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + Sync + 'a;

/// Stops a long write when the user asks.
struct Stoppable<'a>(File, &'a Run<'a>);

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.progress.advance(0).map_err(io::Error::other)?;
        self.0.write(&bytes[..bytes.len().min(16 << 20)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Creates `path`, which messages call `shown`.
fn fill(path: &Path, shown: &Path, content: &Writer, run: &Run) -> Result<File> {
    let written = File::create(path).and_then(|file| {
        let mut out = BufWriter::with_capacity(1 << 16, Stoppable(file, run));
        content(&mut out)?;
        Ok(out.into_inner().map_err(io::IntoInnerError::into_error)?.0)
    });
    run.progress.advance(0)?;
    written.map_err(Error::file("write", shown.display()))
}

/// Fails at once if `path` could not be written after a long job.
fn probe(path: &Path, is_folder: bool) -> Result<()> {
    let failed = Error::file("write to", path.display());
    match fs::metadata(path) {
        Ok(found) if found.is_dir() && !is_folder => {
            Err(failed(io::ErrorKind::IsADirectory.into()))
        }
        Ok(found) if !found.is_dir() && is_folder => {
            Err(failed(io::ErrorKind::NotADirectory.into()))
        }
        Ok(found) if !found.is_dir() && !found.is_file() => Ok(()),
        _ => {
            let mut above = path.ancestors().skip(usize::from(!is_folder));
            let nearest = above.find(|folder| folder.exists()).unwrap_or(Path::new("."));
            tempfile::tempfile_in(nearest).map(drop).map_err(|error| failed(error.kind().into()))
        }
    }
}

/// Compresses `content` if `path` ends as a compressed file does.
pub fn compress_as(path: &Path, content: &Writer, out: &mut dyn Write) -> io::Result<()> {
    fn through<W: Write>(content: &Writer, mut encoder: W) -> io::Result<W> {
        content(&mut encoder).map(|()| encoder)
    }
    match path.extension().and_then(|ending| ending.to_str()) {
        Some("gz") => {
            through(content, flate2::write::GzEncoder::new(out, Default::default()))?.try_finish()
        }
        Some("bz2") => {
            through(content, bzip2::write::BzEncoder::new(out, Default::default()))?.try_finish()
        }
        Some("xz") => through(content, liblzma::write::XzEncoder::new(out, 3))?.try_finish(),
        Some("zst") => through(content, zstd::Encoder::new(out, 3)?)?.do_finish(),
        _ => content(out),
    }
}

/// Writes one file, whole or not at all. A pipe or device is written directly.
pub fn write_file(path: &Path, content: &Writer, run: &Run) -> Result<()> {
    let failed = || Error::file("write", path.display());
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(path, path, content, run).map(drop);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(failed())?;
    let parent = target.parent().unwrap_or(&target);
    recover(parent);
    let staging = Staging::inside(parent).map_err(failed())?;
    fill(&staging.path("new"), path, content, run)?.sync_data().map_err(failed())?;
    fs::rename(staging.path("new"), target).map_err(failed())
}

fn would_lose(what: String, place: &str) -> Error {
    Error::Parameter(format!(
        "{what}; choose another {place} with `output`, or add `replace` to overwrite it"
    ))
}

/// Whether the file at `path` is a count matrix, model or classifier, as `kind` says.
fn is_of_kind(path: &Path, kind: &str) -> bool {
    const COUNTS_START: &[u8] = b"genome\t";
    let (source, mut start) = (Source::file(path), [0; COUNTS_START.len()]);
    match Store::kind_of(&source) {
        Some(own) => own == kind,
        None => {
            kind == "count matrix"
                && open(&source).is_ok_and(|mut text| text.reader.read_exact(&mut start).is_ok())
                && start == COUNTS_START
        }
    }
}

/// Checks that a job may write its one file, which is a `kind`. Unless `replace` is set, only an
/// empty file or one of the same kind is overwritten.
pub fn claim_file(path: &Path, kind: &str, replace: bool, run: &Run) -> Result<()> {
    probe(path, false)?;
    run.will_replace(path)?;
    let has_content = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
    if replace || !has_content {
        return Ok(());
    }
    let lists_it = |record: &Record| {
        record.outputs().iter().any(|name| path.file_name() == Some(name.as_ref()))
    };
    match path.parent().and_then(Record::of).filter(lists_it) {
        Some(record) => {
            let command = clip(record.command(), 40);
            Err(would_lose(format!("{} is a result of `scales {command}`", path.display()), "file"))
        }
        None if is_of_kind(path, kind) => Ok(()),
        None => Err(would_lose(
            format!(
                "{} exists, and is an input or another file that is not a {kind}",
                path.display()
            ),
            "file",
        )),
    }
}

/// A folder that a command may write its results to.
#[derive(Debug)]
pub struct Claim {
    folder: PathBuf,
    command: &'static str,
    replace: bool,
}

impl Claim {
    /// Checks that `command` may write files of these `names` to `folder`. Unless `replace` is
    /// set, the folder must not hold another command's results.
    pub fn new(
        folder: &Path,
        command: &'static str,
        names: &[String],
        replace: bool,
        run: &Run,
    ) -> Result<Self> {
        probe(folder, true)?;
        let claim = Self { folder: folder.into(), command, replace };
        let _turn = claim.take_turn();
        claim.check(names, run).map(|()| claim)
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Two runs into one folder take turns, where the file system has locks.
    fn take_turn(&self) -> Option<File> {
        File::open(&self.folder).and_then(|handle| handle.lock().map(|()| handle)).ok()
    }

    fn check(&self, names: &[String], run: &Run) -> Result<()> {
        let folder = &self.folder;
        recover(folder);
        let mut earlier = Vec::new();
        if let Some(record) = Record::of(folder) {
            earlier = record.outputs();
            earlier.retain(|name| folder.join(name).is_file());
            if record.command() != self.command && !earlier.is_empty() && !self.replace {
                let (folder, command) = (folder.display(), clip(record.command(), 40));
                return Err(would_lose(
                    format!("{folder} holds the results of `scales {command}`"),
                    "folder",
                ));
            }
            earlier.push(RUN_FILE.into());
        }
        for name in names.iter().chain(&earlier).map(String::as_str).chain([RUN_FILE]) {
            let path = folder.join(name);
            run.will_replace(&path)?;
            if path.symlink_metadata().is_ok() && !earlier.iter().any(|own| own == name) {
                return Err(Error::Parameter(format!(
                    "{} exists and is not from an earlier run; move it, or choose another folder with `output`",
                    path.display()
                )));
            }
        }
        Ok(())
    }

    /// Replaces the folder's results with `files` and their `record`. Other files stay.
    pub fn write(
        &self,
        files: &[(String, Box<Writer>)],
        mut record: Value,
        run: &Run,
    ) -> Result<()> {
        let failed = || Error::file("write to", self.folder.display());
        let names: Vec<String> = files.iter().map(|file| file.0.clone()).collect();
        record["outputs"] = names.clone().into();
        let record: (String, Box<Writer>) =
            (RUN_FILE.into(), Box::new(|out| writeln!(out, "{record:#}")));

        let staging = Staging::inside(&self.folder).map_err(failed())?;
        files.par_iter().chain([&record]).try_for_each(|(name, content)| {
            fill(&staging.path(name), &self.folder.join(name), content, run).map(drop)
        })?;
        // The folder may have changed while the job worked.
        let _turn = self.take_turn();
        self.check(&names, run)?;
        staging.commit(&self.folder).map_err(failed())
    }
}
