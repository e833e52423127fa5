//! The annotation of one genome, in any format.

mod bakta;
mod collector;
mod emapper;
mod interproscan;
mod koala;
mod kofamscan;
mod pangenome;
mod table;

pub(super) use self::collector::{Collector, Reader, mismatch};
use super::format::{Format, choose_by};
use super::matrix;
use super::rows::Rows;
use super::signature::Signature;
use super::source::Source;
use crate::data::family::FamilyKind;
use crate::data::genome::Genome;
use crate::{Result, Run};

/// The formats that hold one genome. The plain table comes last, since it has no signature.
pub(super) const FORMATS: [Format<Reader>; 7] = [
    emapper::FORMAT,
    kofamscan::FORMAT,
    koala::FORMAT,
    interproscan::FORMAT,
    bakta::FORMAT,
    table::FAMILY_FIRST,
    table::FORMAT,
];

/// The file's signature. Stops at sequences, which users often give in place of their annotation.
pub(super) fn signature_of(rows: &Rows) -> Result<Option<Signature>> {
    let signature = Signature::of(rows);
    if matches!(signature, Some(Signature::Fasta | Signature::GenBank)) {
        return Err(rows.head[0].error(
            "this is a sequence file, not an annotation; annotate its proteins first, with \
             `emapper.py -i proteins.faa -o genome` or KofamScan, and give the result \
             (genome.emapper.annotations)",
        ));
    }
    Ok(signature)
}

/// Reads one genome's proteins, with their families of the `wanted` kind of family.
pub fn read_annotation(source: &Source, wanted: Option<&FamilyKind>, run: &Run) -> Result<Genome> {
    let mut rows = Rows::open(source, run)?;
    let signature = signature_of(&rows)?;
    if source.option("format").is_none() && signature.is_none() && matrix::recognise(&rows) {
        return Err(rows.error(
            "this looks like a count matrix, which names no proteins; give one genome's \
             annotation here, and the matrix to `scales fit`",
        ));
    }
    let formats = FORMATS.iter().chain([&pangenome::FORMAT]);
    let read = choose_by(signature, &mut rows, formats, "a genome's annotation")?;
    Collector::new(source, wanted, true).read(rows, read)
}
