//! Whole jobs, from the names of their inputs to their written results.
//!
//! The command line and Python are thin fronts that fill in one of these requests. A request reads
//! its inputs, calls the stages, and gathers an [`Outcome`], which it also writes if it is given a place.
//!
//! ```
//! use protscales::request::{Request, SimulateRequest};
//! let mut request = SimulateRequest::default();
//! request.options.genomes = 60;
//! let outcome = request.run(&protscales::Run::silent())?;
//! assert_eq!(protscales::Table::named(&outcome.tables, "taxonomy").rows, 60);
//! # Ok::<(), protscales::Error>(())
//! ```

mod batch;
mod cache;
mod cluster;
mod comparison;
mod complexes;
mod count;
mod destination;
mod evaluate;
mod evidence;
mod fit;
mod genomes;
mod hierarchy;
mod info;
mod inputs;
mod methods;
mod outcome;
mod predict;
mod simulate;
mod spectrum;
mod summary;
mod train;

pub use self::cache::CacheRequest;
pub use self::cluster::ClusterRequest;
pub use self::complexes::{ComplexesRequest, FunctionInputs, FunctionKind, SourceInputs};
pub use self::count::{CountInput, CountInputs, CountRequest};
pub use self::destination::{OutputFile, OutputFolder};
pub use self::evaluate::{
    EvaluateFeaturesRequest, EvaluateModulesRequest, EvaluatePredictionRequest,
};
pub use self::fit::FitRequest;
pub use self::genomes::GenomeInputs;
pub use self::hierarchy::HierarchyRequest;
pub use self::info::InfoRequest;
pub use self::inputs::{LabelInputs, Named, ReadOptions, StoredInput};
pub use self::methods::Methods;
pub use self::outcome::{Outcome, Product};
pub use self::predict::PredictRequest;
pub use self::simulate::SimulateRequest;
pub use self::spectrum::SpectrumRequest;
pub use self::train::TrainRequest;
use crate::{Error, Progress, Result, Run};

/// A job that can be run.
pub trait Request: Sized + Send {
    /// Does the job on the current pool of threads.
    fn run(self, run: &Run) -> Result<Outcome>;

    /// Does the job on this many threads, or on all cores. Their number never changes a result.
    fn run_on(self, threads: Option<usize>, progress: &dyn Progress) -> Result<Outcome> {
        const MOST_THREADS: usize = 1024;
        crate::error::require!(
            threads.is_none_or(|threads| (1..=MOST_THREADS).contains(&threads)),
            "the number of threads is out of range; choose 1 to {MOST_THREADS}"
        );
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
        let pool = pool.map_err(|error| {
            Error::Limit(format!("cannot start threads ({error}); lower `threads`"))
        })?;
        pool.install(|| self.run(&Run::new(progress)))
    }
}
