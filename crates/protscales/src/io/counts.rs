//! Counts from any mix of matrices, pangenome tables and annotation files.

mod matrix;

use rayon::prelude::*;

use self::matrix::RowsAre;
pub(super) use self::matrix::recognise as is_matrix;
use super::annotation::{self, Collector, mismatch, refuse_sequences};
use super::pangenome;
use super::rows::{Format, Rows};
use super::source::Source;
use crate::data::counts::Counts;
use crate::data::family::Namespace;
use crate::{Error, Result, Run};

#[derive(Clone, Copy)]
enum Reader {
    Annotation(annotation::Reader),
    Matrix(Option<RowsAre>),
    Pangenome,
}

fn formats() -> Vec<Format<Reader>> {
    let of_annotation =
        |format: &Format<annotation::Reader>| format.reading(Reader::Annotation(format.read));
    let own = |name, recognise, read| Format { name, options: &[], recognise, read };
    let mut formats: Vec<_> = annotation::DISTINCTIVE.iter().map(of_annotation).collect();
    formats.extend([
        own(
            "matrix",
            |rows| is_matrix(rows) && !rows.has_columns(&["nonuniquegenename"]),
            Reader::Matrix(None),
        ),
        own("genome-rows", |_| false, Reader::Matrix(Some(RowsAre::Genomes))),
        own("family-rows", |_| false, Reader::Matrix(Some(RowsAre::Families))),
        own("pangenome", pangenome::recognise, Reader::Pangenome),
        of_annotation(&annotation::TABLE),
    ]);
    formats
}

fn read_one(source: &Source, wanted: Option<&Namespace>, run: &Run) -> Result<Counts> {
    let mut rows = Rows::open(source, run)?;
    refuse_sequences(&rows)?;
    let counts = match *rows.choose(&formats(), "counts or annotations")? {
        Reader::Matrix(rows_are) => matrix::read(rows, rows_are)?,
        Reader::Pangenome => pangenome::read_counts(rows)?,
        Reader::Annotation(read) => {
            let mut collector = Collector::new(source, wanted, false);
            let namespace = read(rows, &mut collector)?;
            return Ok(Counts::of_proteome(&collector.finish(source, namespace)?));
        }
    };
    match wanted {
        Some(wanted) if !wanted.accepts(&counts.namespace) => {
            Err(mismatch(source, wanted, &counts.namespace.to_string()))
        }
        _ => Ok(counts),
    }
}

/// Reads and merges the counts of files, and of the files in folders.
pub fn read_counts(sources: &[Source], wanted: Option<&Namespace>, run: &Run) -> Result<Counts> {
    let sources = super::folder::expand(sources, run)?;
    run.progress.begin("Reading", sources.len());
    let mut merged: Option<Counts> = None;
    let mut numbered_by: Option<&Source> = None;
    // A batch at a time, so that only the merged counts grow with the number of files.
    for batch in sources.chunks(32 * rayon::current_num_threads()) {
        let read = |source| {
            read_one(source, wanted, run)
                .and_then(|counts| Ok(run.progress.advance(1).map(|()| counts)?))
        };
        for (source, counts) in batch.iter().zip(batch.par_iter().map(read).collect::<Vec<_>>()) {
            let counts = counts?;
            let is_numbered =
                |id: &String| pangenome::is_orthogroup(id) || id.starts_with("group_");
            if counts.names.len() > 1
                && counts.families.iter().any(is_numbered)
                && let Some(other) = numbered_by.replace(source)
            {
                let reason = "each run numbers its families anew; run the tool once on all genomes";
                return Err(Error::input(
                    source,
                    format!("it cannot be merged with {other}, since {reason}"),
                ));
            }
            match &mut merged {
                Some(merged) => merged.append(&source.to_string(), counts)?,
                None => merged = Some(counts),
            }
        }
    }
    let merged = merged.ok_or_else(|| Error::Parameter("no input was given".into()))?;
    if merged.families.is_empty() {
        let message = format!(
            "no protein has any {}; choose other families with --families",
            merged.namespace
        );
        return Err(Error::input(&sources[0], message));
    }
    Ok(merged)
}
