//! The inputs that a folder holds.

use std::path::{Path, PathBuf};

use super::source::Source;
use crate::text::examples;
use crate::{Error, Result, Run};

/// Parts of the names of files that annotators leave beside their tables.
const SIDE_FILES: [&str; 16] = [
    "readme",
    ".md",
    ".log",
    ".json",
    ".html",
    ".hits",
    ".seed_orthologs",
    ".orthologs",
    ".gff",
    ".gbk",
    ".gbff",
    ".scales",
    ".hypotheticals.",
    ".inference.",
    "thumbs.db",
    "desktop.ini",
];
const SEQUENCES: [&str; 9] = ["faa", "fna", "ffn", "fa", "fasta", "gff3", "gbff", "gb", "genbank"];

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The files in a folder and in its folders, to `depth` levels.
pub(super) fn files_in(folder: &Path, depth: usize) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        match (name(&path).starts_with(['.', '~']), path.is_dir()) {
            (false, false) => files.push(path),
            (false, true) if depth > 0 => files.extend(files_in(&path, depth - 1)?),
            _ => {}
        }
    }
    files.sort();
    Ok(files)
}

/// Splits a folder's files into inputs and others. Where eggNOG-mapper's tables are among them,
/// nothing else is an input.
fn choose(files: Vec<PathBuf>) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let tables: crate::Set<PathBuf> =
        files.iter().filter(|path| name(path).contains(".annotations")).cloned().collect();
    files.into_iter().partition(|path| {
        let name = name(path);
        let is_sequence = name
            .trim_end_matches(".gz")
            .rsplit('.')
            .next()
            .is_some_and(|ending| SEQUENCES.contains(&ending));
        let is_twin = name.ends_with(".xlsx") && tables.contains(&path.with_extension(""));
        let is_side_file = SIDE_FILES.iter().any(|part| {
            name.trim_end_matches(".gz").ends_with(part)
                || name.starts_with(part)
                || part.ends_with('.') && name.contains(part)
        });
        if tables.is_empty() {
            !is_sequence && !is_side_file
        } else {
            tables.contains(path) && !is_twin
        }
    })
}

/// Replaces each folder by the inputs in it.
pub fn expand(sources: &[Source], run: &Run) -> Result<Vec<Source>> {
    let mut expanded = Vec::new();
    for source in sources {
        let Some(folder) = source.on_disk().filter(|path| path.is_dir()) else {
            expanded.push(source.clone());
            continue;
        };
        let (inputs, others) = choose(files_in(folder, 1).map_err(Error::file("list", source))?);
        if inputs.is_empty() {
            let remedy = "annotate each genome's proteins with eggNOG-mapper or KofamScan, and put \
                 the results there";
            return Err(Error::input(
                source,
                format!("the folder holds no annotation files; {remedy}"),
            ));
        }
        if !others.is_empty() {
            let names = examples(others.iter().map(|path| name(path)));
            run.note(format!(
                "{source}: passed over {} files that are not annotations ({names})",
                others.len()
            ));
        }
        expanded.extend(inputs.into_iter().map(|path| Source { path, ..source.clone() }));
    }
    Ok(expanded)
}
