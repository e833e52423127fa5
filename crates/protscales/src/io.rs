//! Reading and writing files: one opener, one table reader and one atomic writer, and a thin
//! layer for each format.

mod annotation;
mod counts;
mod dialect;
mod fasta;
mod folder;
mod gff;
mod grid;
mod names;
mod network;
mod obo;
mod open;
pub mod output;
mod pangenome;
mod row;
mod rows;
mod sets;
mod source;
pub mod store;
pub mod tsv;
mod workbook;

pub use annotation::read_proteome;
pub use counts::read_counts;
pub use folder::expand;
pub use gff::read_genes;
pub use names::read_names;
pub use sets::{read_sets, read_terms};
pub use source::Source;
