//! A search's checkpoint, as a hidden log in the folder of its results.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::integrate::{Checkpoint, Evaluation};
use crate::{Error, Result};

/// A log with one evaluation a line.
#[derive(Debug)]
pub struct SearchLog {
    folder: PathBuf,
    file: OnceLock<(PathBuf, File)>,
}

impl SearchLog {
    /// A log that is made in `folder` once a search starts.
    pub fn inside(folder: &Path) -> Self {
        Self { folder: folder.into(), file: OnceLock::new() }
    }

    /// Deletes the log. That is safe only once the results are written.
    pub fn remove(self) {
        self.file.into_inner().into_iter().for_each(|(path, _)| _ = fs::remove_file(path));
    }
}

impl Checkpoint for SearchLog {
    fn resume(&self, key: &str) -> Result<Vec<Evaluation>> {
        let path = self.folder.join(format!(".scales-search-{key}.jsonl"));
        let earlier = fs::read_to_string(&path).unwrap_or_default();
        let file = fs::create_dir_all(&self.folder)
            .and_then(|()| File::options().create(true).append(true).open(&path))
            .map_err(Error::file("write", path.display()))?;
        self.file.get_or_init(|| (path, file));
        // A line that a kill cut short does not parse, and is evaluated again.
        Ok(earlier.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
    }

    fn keep(&self, (point, value): &Evaluation) {
        if let Some((_, file)) = self.file.get() {
            (&*file).write_all(format!("\n[{point:?},{value}]").as_bytes()).ok();
        }
    }
}
