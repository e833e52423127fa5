//! The annotation tables of genomes, in any format.

mod anvio;
mod bakta;
mod checkm2;
mod clusters;
mod collector;
mod dram;
mod emapper;
pub(super) mod genomes;
mod interproscan;
mod koala;
mod kofamscan;
mod pangenome;
mod table;

pub(crate) use self::checkm2::kos_of_subject;
pub(super) use self::collector::{Collector, Reader, mismatch};
use super::format::{Format, choose_by};
use super::matrix;
use super::rows::Rows;
use super::signature::Signature;
use crate::data::family::FamilyKind;
use crate::data::genome::Genome;
use crate::{Error, Result};

/// The formats that hold one genome. The plain table comes last, since it has no signature.
pub(super) const FORMATS: [Format<Reader>; 8] = [
    emapper::FORMAT,
    kofamscan::FORMAT,
    koala::FORMAT,
    interproscan::FORMAT,
    bakta::FORMAT,
    anvio::FORMAT,
    table::FAMILY_FIRST,
    table::FORMAT,
];

/// The formats that list the proteins of many genomes. They are tried before the others.
pub(super) const OF_MANY: [Format<genomes::Reader>; 4] =
    [checkm2::FORMAT, dram::FORMAT, clusters::ORTHOGROUPS, clusters::FORMAT];

/// The error for sequences that come without families.
pub(crate) fn not_annotated(place: impl std::fmt::Display) -> Error {
    Error::input(
        place,
        "this is a sequence file, not an annotation with the families that are needed. You have three options:
  1. Compare its proteins with other genomes, with `references`. That needs DIAMOND and about 300 \
         proteomes (0.3 GB; the tutorial shows how to get them), takes a minute or two, and also reaches many proteins of unknown function.
  2. Assign KEGG orthologs for the built-in model, with `ko_database`. That needs DIAMOND and \
         CheckM2's database (3 GB), takes minutes, and covers about half of the proteins.
  3. Annotate it with eggNOG-mapper (a database of 50 GB, and hours) or BlastKOALA (on the web), and \
         give the result",
    )
}

#[derive(Clone, Copy)]
enum Layout {
    One(Reader),
    Many(genomes::Reader),
}

/// Reads one genome's proteins, with their families of the `wanted` kind.
pub(super) fn read(
    mut rows: Rows,
    signature: Option<Signature>,
    wanted: Option<&FamilyKind>,
) -> Result<Genome> {
    let source = rows.source;
    if source.option("format").is_none() && signature.is_none() && matrix::recognise(&rows) {
        return Err(rows.error(
            "this looks like a count matrix, which names no proteins; give one genome's \
             annotation here, and the matrix to `scales fit`",
        ));
    }
    let of_one =
        FORMATS.iter().chain([&pangenome::FORMAT]).map(|own| own.reading(Layout::One(own.read)));
    let of_many = OF_MANY.iter().map(|own| own.reading(Layout::Many(own.read)));
    let formats: Vec<_> = of_many.chain(of_one).collect();
    let collector = Collector::new(source, wanted, true);
    match choose_by(signature, &mut rows, &formats, "a genome's annotation")? {
        Layout::One(read) => collector.read(rows, read),
        Layout::Many(read) => collector.read(rows, |rows, own| genomes::pick(rows, own, read)),
    }
}
