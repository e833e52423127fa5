//! Showing and clearing the cache.

use std::path::Path;
use std::{fs, io};

use itertools::Itertools;
use serde_json::json;

use super::Request;
use super::outcome::Outcome;
use crate::{Error, Result, Run, cache};

/// Lists what earlier runs have kept, in the results and the summary of its outcome.
#[derive(Debug, Clone, Default)]
pub struct CacheRequest {
    /// Whether to delete it too.
    pub clear: bool,
}

fn bytes(path: &Path) -> io::Result<u64> {
    match path.symlink_metadata()? {
        own if own.is_dir() => fs::read_dir(path)?.map(|entry| bytes(&entry?.path())).sum(),
        own => Ok(own.len()),
    }
}

impl Request for CacheRequest {
    fn run(self, _: &Run) -> Result<Outcome> {
        let folder = cache::folder().unwrap_or_default().display().to_string();
        let mut kinds = crate::Map::<&str, (usize, u64)>::default();
        for (kind, path) in cache::contents().map_err(Error::file("list", &folder))? {
            let (entries, size) = kinds.entry(kind.description()).or_default();
            *entries += usize::from(path.extension().is_none_or(|ending| ending != "lock"));
            *size += bytes(&path).map_err(Error::file("read", path.display()))?;
            if self.clear {
                let removed =
                    if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
                removed.map_err(Error::file("delete", path.display()))?;
            }
        }
        kinds.sort_keys();
        let total: u64 = kinds.values().map(|own| own.1).sum();
        let megabytes = |bytes: u64| format!("{:.1} MB", bytes as f64 / 1e6);
        let lines = kinds.iter().map(|(what, &(entries, size))| {
            format!("\n  {:>10} {entries:>5} × {what}", megabytes(size))
        });
        let summary = match self.clear {
            true => format!(
                "Deleted {} from {folder}. What is needed will be made again.",
                megabytes(total)
            ),
            false => format!(
                "{folder} holds {}, which `clear` deletes.{}",
                megabytes(total),
                lines.format("")
            ),
        };
        let contents = kinds.iter().map(
            |(what, (entries, bytes))| json!({"kind": what, "entries": entries, "bytes": bytes}),
        );
        let results = json!({"folder": folder, "bytes": total, "contents": contents.collect_vec()});
        Ok(Outcome { summary, results, ..Outcome::default() })
    }
}
