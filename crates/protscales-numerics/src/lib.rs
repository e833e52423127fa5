//! The numerical kernels of protscales. They work on slices and indices: no files, no biology.

mod eigen;
pub mod forest;
pub mod graph;
pub mod information;
pub mod linkage;
pub mod logistic;
mod matrix;
pub mod mcl;
pub mod overlap;
pub mod parsimony;
pub mod partition;
pub mod perceptron;
pub mod progress;
pub mod random;
pub mod ranking;
pub mod search;
mod simd;
pub mod stats;
mod strips;
pub mod svd;
pub mod window;

pub use matrix::Matrix;
pub use simd::dispatch;
