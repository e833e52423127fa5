//! Which proteins of a bacterium work together, from complex to pathway.
//!
//! Proteins that work together tend to be gained and lost together across genomes. This crate
//! compares one [`Genome`] with a [`Reference`] of many, and finds nested modules and likely
//! interactions. It also merges those with experimental screens into complexes.
//!
//! ```
//! # #[cfg(feature = "reference")] {
//! use protscales::{HierarchyOptions, PredictOptions, Run, builtin, hierarchy, predict};
//!
//! let run = Run::silent();
//! let reference = builtin::reference(&run)?;
//! let genome = builtin::ecoli(&reference, &run)?;
//!
//! let options = HierarchyOptions { query: "fliC".into(), ..Default::default() };
//! let flagellum = hierarchy(&reference, &genome, &options, &run)?;
//! assert_eq!(flagellum.modules[0].label, "Flagellar assembly");
//!
//! let options = PredictOptions { query: "hisF".into(), ..Default::default() };
//! let (a, b) = predict(&reference, &genome, &options, &run)?.interactions[0].pair;
//! assert_eq!([a, b].map(|protein| genome.proteins[protein as usize].display()), ["hisH", "hisF"]);
//! # }
//! # Ok::<(), protscales::Error>(())
//! ```
//!
//! For a genome of your own, use [`io::read_annotation`]. To run a whole job from files to files,
//! as the command line and Python do, fill in a [`request`].
//!
//! Data flows one way: [`io`] reads files into [`data`] types, a stage in [`spectral`] or
//! [`integrate`] turns those and its options into a result, and the result makes [`Table`]s.

pub mod builtin;
mod cache;
pub mod data;
pub mod enrich;
mod error;
pub mod evaluate;
mod graph;
pub mod homology;
pub mod integrate;
pub mod io;
pub mod limits;
pub mod preset;
#[cfg(feature = "progress-bar")]
pub mod progress_bar;
pub mod report;
pub mod request;
mod run;
pub mod simulate;
pub mod spectral;
pub mod table;
pub mod text;

pub use data::genome::Genome;
pub use error::{Error, Result};
pub use graph::Graph;
pub use preset::{Preset, Procedure};
pub use protscales_numerics::progress::{Interrupted, Nested, Progress};
pub use run::{Journal, Reading, Run};
pub use spectral::Reference;
pub use spectral::classify::{PredictOptions, predict};
pub use spectral::hierarchy::{HierarchyOptions, hierarchy};
pub use table::Table;

/// A hash map that keeps its order of insertion, so that results never depend on a hash.
pub type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;
/// The set that goes with [`Map`].
pub type Set<T> = indexmap::IndexSet<T, foldhash::fast::RandomState>;

/// The index of `text` in `set`, where it is added if new.
pub(crate) fn intern(set: &mut Set<String>, text: &str) -> u32 {
    set.get_index_of(text).unwrap_or_else(|| set.insert_full(text.into()).0) as u32
}
