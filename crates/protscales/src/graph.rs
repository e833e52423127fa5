//! A result as a network, for viewers.

use crate::Table;

/// The strongest edges that a hierarchy or a prediction gives to a viewer, which would choke on all.
pub(crate) const MOST_EDGES: usize = 30_000;

/// A network as two tables. The first column of `nodes` and the first two of `edges` hold ids, and
/// all others become attributes.
#[derive(Debug, Clone)]
pub struct Graph {
    /// One row per node.
    pub nodes: Table,
    /// One row per edge.
    pub edges: Table,
}
