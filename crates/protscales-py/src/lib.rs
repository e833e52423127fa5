//! The requests of protscales for Python. Only conversions and exceptions live here.

mod counts;
mod errors;
mod frame;
mod keywords;
mod outcome;
mod requests;
mod worker;

use std::ffi::OsString;

use pyo3::prelude::*;

/// It takes memory in large pages, which spares short commands a fifth of their time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The `scales` command. Returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| protscales_cli::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::requests::{
        cache, cluster, complexes, count, evaluate_features, evaluate_modules, evaluate_prediction,
        fit, hierarchy, info, predict, simulate, spectrum, train,
    };
    #[pymodule_export]
    use super::{counts::Counts, frame::Frame, main, outcome::Outcome, outcome::Stored};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
