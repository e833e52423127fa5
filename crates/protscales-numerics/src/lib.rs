//! The numerical kernels of protscales. They work on slices and indices: no files, no biology.

mod eigen;
pub mod graph;
pub mod linkage;
mod matrix;
pub mod progress;
pub mod random;
mod simd;
pub mod stats;
pub mod svd;
pub mod window;

pub use matrix::Matrix;
