//! SCALES (Zaydman et al. 2022): what the spectrum of a genome-by-family matrix says of proteins.

pub mod classify;
pub mod compare;
mod count_matrix;
pub mod fit;
pub mod hierarchy;
pub mod labels;
mod model;
mod profiles;
mod query;
mod settings;
pub mod spectrum;

pub use model::{FORMAT_VERSION as MODEL_FORMAT_VERSION, Model};
pub use profiles::Profiles;
pub use protscales_numerics::linkage::Linkage;
pub use protscales_numerics::window::{Slide, Window};
pub use settings::Settings;
