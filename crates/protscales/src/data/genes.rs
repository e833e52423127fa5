//! Where the genes of a genome lie.

use super::names::Names;

/// One protein-coding gene.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gene {
    /// The chromosome or contig, as a number.
    pub contig: u32,
    /// Its first base.
    pub start: i64,
    /// Its last base.
    pub end: i64,
    /// Whether it is on the forward strand.
    pub forward: bool,
    /// Its protein, as an index of [`Genes::names`].
    pub protein: u32,
}

/// The genes of a genome, in order along each contig.
#[derive(Debug, Clone, Default)]
pub struct Genes {
    /// The input that they came from.
    pub origin: String,
    /// The proteins' ids and other names.
    pub names: Names,
    /// The genes.
    pub genes: Vec<Gene>,
}
