//! Reading and writing files: one opener, one table reader and one atomic writer, and a thin
//! layer for each format.

mod annotation;
mod chunks;
mod counts;
mod dialect;
mod expression;
mod fasta;
mod folder;
mod gff;
mod graphml;
mod grid;
mod list;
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
mod tally;
mod taxonomy;
pub mod tsv;
mod workbook;

pub use annotation::read_proteome;
pub use counts::read_counts;
pub use expression::read_expression;
pub use folder::expand;
pub use gff::read_genes;
pub use list::read_marks;
pub use names::read_names;
pub use network::{read_network, read_scores};
pub use sets::{read_sets, read_terms};
pub use source::Source;
pub use taxonomy::read_taxonomy;
