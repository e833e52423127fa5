//! The inputs that a folder or a zip archive holds, one for each genome.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::archive;
use super::endings::{COMPRESSIONS, SequenceFile, genome_name, without_roles};
use super::source::Source;
use crate::data::family::FamilyKind;
use crate::text::{counted, examples};
use crate::{Error, Result, Run, Set};

/// The starts, ends or, between dots, middles of the names of files that tools leave beside their results.
const SIDE_FILES: [&str; 25] = [
    "readme",
    "md5sum",
    ".md",
    ".log",
    ".err",
    ".json",
    ".jsonl",
    ".html",
    ".png",
    ".svg",
    ".hits",
    ".seed_orthologs",
    ".orthologs",
    ".embl",
    ".sqn",
    ".tbl",
    ".scales",
    ".hypotheticals.",
    ".inference.",
    "rrnas.tsv",
    "trnas.tsv",
    "quality_report.tsv",
    "fetch.txt",
    "thumbs.db",
    "desktop.ini",
];
/// The levels of folders that are searched. NCBI Datasets keeps its genomes three levels down.
const SHALLOW: usize = 1;
pub(super) const DEEP: usize = 4;

/// What the files of a folder are wanted for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// Only each genome's families.
    Families,
    /// All that is known of each annotated genome.
    Annotations,
    /// The same, or else the bare sequences.
    Genomes,
}

fn name(source: &Source) -> String {
    source.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn files_in(folder: &Path, depth: usize) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let is_hidden = entry.file_name().to_string_lossy().starts_with(['.', '~']);
        match (is_hidden, entry.path()) {
            (false, path) if !path.is_dir() => files.push(path),
            (false, path) if depth > 0 => files.extend(files_in(&path, depth - 1)?),
            _ => {}
        }
    }
    files.sort();
    Ok(files)
}

/// The files of a folder, to `depth` levels, or of an archive; `None` for any other input.
pub(super) fn contents(source: &Source, depth: usize) -> Result<Option<Vec<Source>>> {
    let Some(folder) = source.on_disk().filter(|path| path.is_dir()) else {
        return Ok(archive::members(source));
    };
    let files = files_in(folder, depth).map_err(Error::file("list", source))?;
    Ok(Some(files.into_iter().map(|path| Source { path, ..source.clone() }).collect()))
}

fn is_side_file(file: &Source) -> bool {
    let name = name(file);
    let packed = name.rsplit_once('.').filter(|parts| COMPRESSIONS.contains(&parts.1));
    SIDE_FILES.iter().any(|part| {
        packed.map_or(&name[..], |parts| parts.0).ends_with(part)
            || name.starts_with(part)
            || part.ends_with('.') && name.contains(part)
    })
}

/// What the files of one genome have in common.
fn genome_of(file: &Source) -> (Option<&Path>, String) {
    (file.path.parent(), genome_name(file).to_lowercase())
}

/// For each genome, the file whose kind comes first in `kinds`.
pub(super) fn one_per_genome(files: &[Source], kinds: &[SequenceFile]) -> Vec<Source> {
    let ranked = files.iter().filter(|file| !is_side_file(file)).filter_map(|file| {
        let rank = kinds.iter().position(|&kind| Some(kind) == SequenceFile::of(file))?;
        // Beside NCBI's `genomic.fna` lies `cds_from_genomic.fna`.
        Some((genome_of(file), rank, name(file).len(), file))
    });
    let ranked = ranked.sorted_by(|a, b| (&a.0, a.1, a.2).cmp(&(&b.0, b.1, b.2)));
    ranked.dedup_by(|a, b| a.0 == b.0).map(|best| best.3.clone()).collect()
}

/// The annotation tables. Beside eggNOG-mapper's, another table must be of another genome and hold
/// KOs; it is never counted with them, since its families may be of another kind.
fn tables(files: &[Source], wanted: Wanted) -> Vec<Source> {
    let paths: Set<&Path> = files.iter().map(|file| file.path.as_path()).collect();
    let has = |file: &Source, ending: &str| paths.contains(&*file.path.with_extension(ending));
    let is_emapper = |file: &&Source| name(file).contains(".annotations");
    let with_emapper: Set<_> = files.iter().filter(is_emapper).map(genome_of).collect();
    let is_another_genome = |file: &Source| {
        wanted != Wanted::Families
            && !with_emapper.contains(&genome_of(file))
            && super::read_annotation(file, Some(&FamilyKind::Ko), &Run::silent()).is_ok()
    };
    let is_table = |file: &&Source| {
        if is_emapper(file) {
            return !(name(file).ends_with(".xlsx") && has(file, ""));
        }
        // Bakta and Prokka write a summary beside their table and their genes.
        let is_summary = name(file).ends_with(".txt") && has(file, "tsv") && has(file, "ffn");
        SequenceFile::of(file).is_none()
            && !is_side_file(file)
            && !is_summary
            && (with_emapper.is_empty() || is_another_genome(file))
    };
    files.iter().filter(is_table).cloned().collect()
}

fn choose(files: &[Source], wanted: Wanted) -> Vec<Source> {
    use SequenceFile::{Fasta, GenBank, Gff, Nucleotides, Proteins};
    let tables = tables(files, wanted);
    if tables.is_empty() {
        let kinds: &[_] = match wanted {
            Wanted::Genomes => &[GenBank, Proteins, Fasta, Nucleotides, Gff],
            _ => &[Gff, GenBank],
        };
        return one_per_genome(files, kinds);
    }
    // The GFF3 file of Bakta or Prokka has all that their table has, and the sequences too.
    let by_path: crate::Map<&Path, &Source> =
        files.iter().map(|file| (file.path.as_path(), file)).collect();
    let fullest = |table: Source| {
        let beside = |ending: &str| by_path.get(&*table.path.with_extension(ending));
        let is_annotators = ["txt", "ffn", "tsv"].into_iter().all(|own| beside(own).is_some())
            && name(&table).ends_with(".tsv");
        let gff = beside("gff3").or(beside("gff"));
        gff.filter(|_| is_annotators && wanted != Wanted::Families)
            .map_or(table, |&gff| gff.clone())
    };
    tables.into_iter().map(fullest).collect()
}

/// Names files after their folders, where their own names are equal or say only what they hold.
pub(super) fn name_apart(files: &mut [Source]) {
    let folders = |file: &Source, count: usize| {
        let folders = file.path.parent().into_iter().flat_map(Path::iter).rev().take(count);
        folders.map(|folder| folder.to_string_lossy()).collect_vec().into_iter().rev().join("_")
    };
    let is_generic =
        |file: &Source| SequenceFile::of(file).is_some() && without_roles(&file.stem()).is_empty();
    for count in 1..=DEEP {
        let repeated: Set<String> = files.iter().map(Source::stem).duplicates().collect();
        let places = files.iter().map(|file| (file.stem(), file.path.parent().map(Path::to_owned)));
        let in_one_folder: Set<String> = places.duplicates().map(|place| place.0).collect();
        for file in files.iter_mut() {
            let is_shared =
                repeated.contains(&file.stem()) && !in_one_folder.contains(&file.stem());
            if is_shared || is_generic(file) {
                file.name = Some(folders(file, count)).filter(|name| !name.is_empty());
            }
        }
    }
}

/// Replaces each folder and archive by the inputs in it.
pub fn expand(sources: &[Source], wanted: Wanted, run: &Run) -> Result<Vec<Source>> {
    let mut expanded = Vec::new();
    for source in sources {
        let Some(mut files) = contents(source, SHALLOW)? else {
            expanded.push(source.clone());
            continue;
        };
        let mut inputs = choose(&files, wanted);
        if inputs.is_empty() {
            files = contents(source, DEEP)?.unwrap_or_default();
            inputs = choose(&files, wanted);
        }
        if inputs.is_empty() {
            let has_sequences = files.iter().any(|file| SequenceFile::of(file).is_some());
            return Err(match has_sequences {
                true => super::annotation::not_annotated(source),
                false => Error::input(source, "it holds no annotation files; check the path"),
            });
        }
        let chosen: Set<&Path> = inputs.iter().map(|file| file.path.as_path()).collect();
        let others = files.iter().filter(|file| !chosen.contains(&*file.path)).collect_vec();
        if !others.is_empty() {
            run.note(format!(
                "{source}: skipped {} that are not annotations, or repeat one ({})",
                counted(others.len(), "file"),
                examples(others.into_iter().map(name))
            ));
        }
        expanded.extend(inputs);
    }
    if expanded.len() > 1 || expanded != sources {
        name_apart(&mut expanded);
    }
    Ok(expanded)
}
