//! Hidden folders where files are made before they are moved into place.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::record::{RUN_FILE, Record};

const PREFIX: &str = ".scales-staging-";
/// Holds the results that are being replaced. Once it exists, the new ones are whole.
const EARLIER: &str = "earlier";

pub(super) struct Staging {
    folder: tempfile::TempDir,
    _in_use: File,
}

impl Staging {
    pub fn inside(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let lock = File::create(folder.path().join("lock"))?;
        // Some network file systems have no locks; their staging folders are never swept.
        if lock.lock().is_ok() {
            fs::rename(folder.path().join("lock"), folder.path().join("locked"))?;
        }
        Ok(Self { folder, _in_use: lock })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Replaces the earlier results of `parent` with the staged ones, or leaves them as they were.
    pub fn commit(&self, parent: &Path) -> io::Result<()> {
        fs::create_dir(self.path(EARLIER))?;
        move_all(&remaining_moves(self.folder.path(), parent))
    }
}

/// The moves that a commit has still to make. Each run's record moves after its files, so the
/// list can be made again at any point.
fn remaining_moves(staging: &Path, parent: &Path) -> Vec<(PathBuf, PathBuf)> {
    let with_record = |record: Record| record.outputs().into_iter().chain([RUN_FILE.into()]);
    let Some(new) = Record::of(staging) else { return Vec::new() };
    let earlier = Record::of(parent).into_iter().flat_map(with_record);
    let retire = earlier.map(|name| (parent.join(&name), staging.join(EARLIER).join(name)));
    let install = with_record(new).map(|name| (staging.join(&name), parent.join(name)));
    retire.chain(install).filter(|(from, _)| from.is_file()).collect()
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

/// Clears up after killed runs, whose staging folders nobody has locked. One that was killed
/// while it moved its files into place gets that finished.
pub(super) fn recover(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let staging = entry.path();
        let is_abandoned = entry.file_name().to_string_lossy().starts_with(PREFIX)
            && File::open(staging.join("locked")).is_ok_and(|lock| lock.try_lock().is_ok());
        let finish = || move_all(&remaining_moves(&staging, parent)).is_ok();
        if is_abandoned && (!staging.join(EARLIER).exists() || finish()) {
            fs::remove_dir_all(&staging).ok();
        }
    }
}
