//! Which proteins of a bacterium work together, from complex to pathway.
//!
//! Data flows one way: [`io`] reads files into [`data`] types, a stage turns those and one
//! parameter struct into a result, and the result makes [`Table`]s. Nothing here prints or exits.

pub mod data;
pub mod enrich;
mod error;
pub mod evaluate;
mod graph;
pub mod integrate;
pub mod io;
pub mod limits;
pub mod preset;
pub mod report;
mod run;
pub mod simulate;
pub mod spectral;
pub mod table;
pub mod text;

pub use error::{Error, Result};
pub use graph::Graph;
pub use preset::{Preset, Procedure};
pub use protscales_numerics::progress::{Interrupted, Nested, Progress};
pub use run::{Journal, Reading, Run};
pub use table::Table;

/// A hash map that keeps its order of insertion, so that results never depend on a hash.
pub type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
/// The set that goes with [`Map`].
pub type Set<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;

/// The index of `text` in `set`, where it is added if new.
pub(crate) fn intern(set: &mut Set<String>, text: &str) -> u32 {
    set.get_index_of(text).unwrap_or_else(|| set.insert_full(text.into()).0) as u32
}
