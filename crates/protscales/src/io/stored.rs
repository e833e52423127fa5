//! What models and classifiers keep in their files.

mod classifier;
mod model;
mod phylogeny;

pub use self::model::FORMAT_VERSION as MODEL_FORMAT_VERSION;
