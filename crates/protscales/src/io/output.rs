//! The one atomic writer. A failure leaves inputs and earlier results as they were.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use crate::{Error, Result, Run};

/// The record of a run. It lists the run's files, and is the last to be put in place.
const RUN_FILE: &str = "run.json";
const STAGING_PREFIX: &str = ".scales-staging-";

/// Writes the content of one file.
pub type Writer<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + Sync + 'a;

/// Refuses to replace a file that this job read.
fn protect_inputs(path: &Path, run: &Run) -> Result<()> {
    let identity = |path: &Path| fs::metadata(path).ok().map(|found| (found.dev(), found.ino()));
    let Some(output) = identity(path) else { return Ok(()) };
    if run
        .journal()
        .inputs
        .iter()
        .filter_map(|input| identity(input.path.as_ref()?))
        .any(|input| input == output)
    {
        return Err(Error::Parameter(format!(
            "{} is an input of this run; choose another output with -o",
            path.display()
        )));
    }
    Ok(())
}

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

/// A hidden folder where files are made before they are moved into place.
struct Staging {
    folder: tempfile::TempDir,
    _in_use: File,
}

impl Staging {
    fn inside(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        // A staging folder that nobody has locked was left by a killed run.
        for entry in fs::read_dir(parent)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(STAGING_PREFIX)
                && !entry.path().join("earlier").exists()
                && File::open(entry.path().join("locked")).is_ok_and(|lock| lock.try_lock().is_ok())
            {
                fs::remove_dir_all(entry.path()).ok();
            }
        }
        let folder = tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(parent)?;
        let lock = File::create(folder.path().join("lock"))?;
        // Some network file systems have no locks; their staging folders are never swept.
        if lock.lock().is_ok() {
            fs::rename(folder.path().join("lock"), folder.path().join("locked"))?;
        }
        Ok(Self { folder, _in_use: lock })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

/// Fails at once if `path` could not be written after a long job.
pub fn probe(path: &Path, is_folder: bool) -> Result<()> {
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
    protect_inputs(path, run)?;
    let failed = || Error::file("write", path.display());
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fill(path, path, content, run).map(drop);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(failed())?;
    let staging = Staging::inside(target.parent().unwrap_or(&target)).map_err(failed())?;
    fill(&staging.path("new"), path, content, run)?.sync_data().map_err(failed())?;
    fs::rename(staging.path("new"), target).map_err(failed())
}

/// The record of the run that last wrote to `folder`.
pub fn earlier_record(folder: &Path) -> Option<Value> {
    let record: Value = serde_json::from_slice(&fs::read(folder.join(RUN_FILE)).ok()?).ok()?;
    (record["tool"] == "protscales").then_some(record)
}

/// The files that a record lists.
pub fn listed_outputs(record: &Value) -> Vec<String> {
    let names = record["outputs"].as_array().into_iter().flatten().filter_map(Value::as_str);
    names
        .filter(|name| Path::new(name).file_name() == Some(name.as_ref()))
        .map(String::from)
        .collect()
}

/// Replaces the results in `folder` with `files` and their `record`. Other files stay.
pub fn write_folder(
    folder: &Path,
    files: &[(String, Box<Writer>)],
    mut record: Value,
    run: &Run,
) -> Result<()> {
    let failed = || Error::file("write to", folder.display());
    let mut names: Vec<String> = files.iter().map(|file| file.0.clone()).collect();
    record["outputs"] = names.clone().into();
    names.push(RUN_FILE.into());
    let record: Box<Writer> = Box::new(|out| writeln!(out, "{record:#}"));

    let staging = Staging::inside(folder).map_err(failed())?;
    let contents: Vec<&Writer> = files.iter().map(|file| &*file.1).chain([&*record]).collect();
    names.par_iter().zip(contents).try_for_each(|(name, content)| {
        fill(&staging.path(name), &folder.join(name), content, run).map(drop)
    })?;

    // Two runs into one folder take turns, where the file system has locks.
    let _turn = File::open(folder).and_then(|handle| handle.lock().map(|()| handle));
    let mut earlier = earlier_record(folder)
        .map_or(Vec::new(), |record| [vec![RUN_FILE.into()], listed_outputs(&record)].concat());
    earlier.retain(|name| folder.join(name).is_file());
    for name in names.iter().chain(&earlier) {
        let path = folder.join(name);
        protect_inputs(&path, run)?;
        if path.exists() && !earlier.contains(name) {
            let path = path.display();
            return Err(Error::Parameter(format!(
                "{path} exists and is not from an earlier run; move it, or choose \
                 another folder with -o"
            )));
        }
    }
    let aside = staging.path("earlier");
    fs::create_dir(&aside).map_err(failed())?;
    let retire = earlier.iter().map(|name| (folder.join(name), aside.join(name)));
    let install = names.iter().map(|name| (staging.path(name), folder.join(name)));
    move_all(&retire.chain(install).collect::<Vec<_>>()).map_err(failed())
}

/// Makes all of these moves, or undoes those that it made.
fn move_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from))?;
            return Err(error);
        }
    }
    Ok(())
}
