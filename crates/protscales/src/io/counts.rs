//! Counts from any mix of matrices, pangenome tables and annotation files.

use rayon::prelude::*;

use super::annotation::{self, Collector, genomes, mismatch};
use super::folder::{Wanted, expand};
use super::format::{Format, Test, choose_by};
use super::genome::Opened;
use super::matrix::{self, RowsAre};
use super::pangenome;
use super::signature::{Signature, is_numbered_family};
use super::source::Source;
use crate::data::counts::Counts;
use crate::data::family::FamilyKind;
use crate::text::{examples, share};
use crate::{Error, Result, Run};

#[derive(Clone, Copy)]
enum Reader {
    Annotation(annotation::Reader),
    Genomes(genomes::Reader),
    Matrix(Option<RowsAre>),
    Pangenome,
}

fn formats() -> Vec<Format<Reader>> {
    let own = |name, test, read| Format { name, options: &[], test, read };
    let mut formats = vec![
        own("matrix", Test::Shape(matrix::recognise), Reader::Matrix(None)),
        own("genome-rows", Test::Shape(|_| false), Reader::Matrix(Some(RowsAre::Genomes))),
        own("family-rows", Test::Shape(|_| false), Reader::Matrix(Some(RowsAre::Families))),
        own("pangenome", Test::Signed(Signature::Pangenome), Reader::Pangenome),
    ];
    formats.extend(annotation::OF_MANY.iter().map(|own| own.reading(Reader::Genomes(own.read))));
    formats.extend(annotation::FORMATS.iter().map(|own| own.reading(Reader::Annotation(own.read))));
    formats
}

fn read_one(source: &Source, wanted: Option<&FamilyKind>, run: &Run) -> Result<Counts> {
    let opened = Opened::new(source, run)?;
    let lists_genes = opened.lists_genes();
    let (mut rows, signature) = match opened {
        Opened::Table(rows, signature) if !lists_genes => (*rows, signature),
        genes => return Ok(Counts::of_genome(&genes.read_annotation(source, wanted, run)?)),
    };
    let counts = match choose_by(signature, &mut rows, &formats(), "counts or annotations")? {
        Reader::Matrix(rows_are) => matrix::read(rows, rows_are)?,
        Reader::Genomes(read) => genomes::count(rows, wanted, read)?,
        Reader::Pangenome => pangenome::read_counts(rows)?,
        Reader::Annotation(read) => {
            return Ok(Counts::of_genome(&Collector::new(source, wanted, false).read(rows, read)?));
        }
    };
    match wanted {
        Some(wanted) if !wanted.accepts(&counts.family_kind) => {
            Err(mismatch(source, wanted, &counts.family_kind.to_string()))
        }
        _ => Ok(counts),
    }
}

/// Reads and merges the counts of files, and of the files in folders.
pub fn read_counts(sources: &[Source], wanted: Option<&FamilyKind>, run: &Run) -> Result<Counts> {
    let sources = expand(sources, Wanted::Families, run)?;
    run.progress.begin("Reading", sources.len());
    let mut merged: Option<Counts> = None;
    let mut numbered_by: Option<&Source> = None;
    let mut without_families = Vec::new();
    // A batch at a time, so that only the merged counts grow with the number of files.
    for batch in sources.chunks(32 * rayon::current_num_threads()) {
        let read = |source| {
            let counts = read_one(source, wanted, run);
            run.progress.advance(1)?;
            counts
        };
        for (source, counts) in batch.iter().zip(batch.par_iter().map(read).collect::<Vec<_>>()) {
            let counts = match counts {
                Ok(counts) if !counts.families.is_empty() => counts,
                Ok(counts) => {
                    let kind = counts.family_kind;
                    let message =
                        format!("no protein has any {kind}; choose other families with `families`");
                    without_families.push((source, Error::empty(source, message)));
                    continue;
                }
                Err(error @ Error::Empty { .. }) => {
                    without_families.push((source, error));
                    continue;
                }
                Err(error) => return Err(error),
            };
            let is_numbered = |id: &String| is_numbered_family(id);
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
    // One failed annotation must not stop thousands, but most of them failing is no accident.
    match merged {
        Some(merged) if without_families.is_empty() => Ok(merged),
        Some(merged) if without_families.len() < merged.genomes.len() => {
            run.note(format!(
                "{} files hold no gene family, and are left out ({})",
                share(without_families.len(), sources.len()),
                examples(without_families.iter().map(|left_out| left_out.0.stem()))
            ));
            Ok(merged)
        }
        _ => Err(without_families
            .into_iter()
            .next()
            .map_or_else(|| Error::Parameter("no input was given".into()), |left_out| left_out.1)),
    }
}
