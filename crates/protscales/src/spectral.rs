//! SCALES (Zaydman et al. 2022): what the spectrum of a genome-by-family matrix says of proteins.

pub mod census;
pub mod classify;
pub mod compare;
pub(crate) mod context;
pub(crate) mod count_matrix;
pub mod fit;
pub mod folds;
pub mod hierarchy;
pub mod labels;
pub(crate) mod model;
pub mod phylogeny;
mod profiles;
pub(crate) mod query;
mod reference;
pub(crate) mod sequences;
mod settings;
pub mod spectrum;

pub use model::Model;
pub use profiles::Profiles;
pub use protscales_numerics::linkage::Linkage;
pub use protscales_numerics::window::{Slide, Window};
pub use query::{Queries, Query};
pub use reference::Reference;
pub use settings::Settings;
