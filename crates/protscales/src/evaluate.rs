//! Scoring finished results, ours or another tool's, against references.

pub mod modules;
pub mod prediction;
