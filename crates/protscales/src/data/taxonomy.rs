//! The clades of genomes.

use crate::Map;

/// The ranks that are used, from the widest.
pub const RANKS: [&str; 5] = ["phylum", "class", "order", "family", "genus"];

/// A genome's taxon at each of [`RANKS`]; empty where it is not known.
pub type Lineage = [String; 5];

/// The lineages of genomes, by their names.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Taxonomy {
    /// The input that it came from.
    pub origin: String,
    /// The lineages.
    pub lineages: Map<String, Lineage>,
}
