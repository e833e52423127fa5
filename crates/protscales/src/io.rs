//! Reading and writing files: one opener, one table reader and one atomic writer, and a thin
//! layer for each format.

mod annotation;
mod archive;
mod checkpoint;
mod chunks;
mod companions;
mod counts;
mod dialect;
pub(crate) mod embedded;
mod endings;
mod expression;
mod failure;
mod fasta;
mod folder;
mod format;
mod frame;
mod genbank;
mod genome;
mod gff;
mod glossary;
mod graphml;
mod grid;
mod ids;
mod list;
mod matrix;
mod names;
mod network;
mod obo;
mod open;
pub mod output;
mod pangenome;
mod partners;
mod proteomes;
mod row;
mod rows;
mod sets;
mod signature;
mod source;
pub mod store;
pub mod stored;
mod tally;
mod taxonomy;
pub mod tsv;
mod workbook;

pub(crate) use annotation::kos_of_subject;
pub use checkpoint::SearchLog;
pub use companions::{Companions, Role};
pub use counts::read_counts;
pub use endings::SequenceFile;
pub use expression::read_expression;
pub use fasta::fasta_of;
pub use folder::{Wanted, expand};
pub use frame::Frame;
pub use genome::{
    Content, ensure_annotated, read_annotation, read_genes, read_genome, read_sequences,
};
pub use glossary::read_glossary;
pub use list::read_marks;
pub use names::read_names;
pub use network::{read_network, read_scores};
pub use proteomes::{ProteomeFile, find_proteomes};
pub use sets::{read_sets, read_terms};
pub use source::Source;
pub(crate) use taxonomy::by_endings;
pub use taxonomy::read_taxonomy;
