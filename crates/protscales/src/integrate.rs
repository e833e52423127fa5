//! EvidenceSource integration (Taghipour et al. 2017): protein complexes from many networks.

mod checkpoint;
pub mod cluster;
pub mod derived;
mod evidence;
mod findings;
pub mod functional;
mod modules;
mod search;
mod tables;

use protscales_numerics::graph::groups;
pub use protscales_numerics::overlap::Cluster;
use protscales_numerics::overlap::measure;
use serde::Serialize;

pub use self::checkpoint::{Checkpoint, Evaluation};
pub use self::evidence::{Evidence, EvidenceSource, Weighting};
pub use self::findings::PriorKnowledge;
use self::functional::Functional;
pub use self::modules::Modules;

pub use self::search::Tuning;
use crate::data::names::Names;
use crate::data::network::{Edge, proteins_of};
use crate::enrich::Vocabulary;
use crate::error::require;
use crate::preset::{Measure, Search};
use crate::{Procedure, Result, Run};

/// How sources are weighed.
#[derive(Debug, Clone, Serialize)]
pub struct IntegrationOptions {
    /// How confidences are made, and whether the search is penalised.
    #[serde(rename = "preset")]
    pub procedure: Procedure,
    /// The agreement with the functional modules that is maximised.
    pub measure: Measure,
    /// The search.
    pub search: Search,
    /// The clusterings that the search may try.
    pub iterations: usize,
    /// A fixed inflation; otherwise it is tuned.
    pub inflation: Option<f64>,
    /// The share of the functional modules that the search does not see, to the nearest tenth.
    pub held_out: f64,
    /// The seed of the search.
    pub seed: u64,
}

/// The weighed sources and their modules.
#[derive(Debug)]
pub struct Complexes<'a> {
    /// The sources.
    pub evidence: &'a Evidence,
    /// The weights, inflation and cut-off that were used.
    pub weighting: Weighting,
    /// How they were found; `None` if there was nothing to tune or to tune against.
    pub tuning: Option<Tuning>,
    /// The modules.
    pub modules: Modules<'a>,
    /// The confidence and the strength of each of the evidence's pairs.
    confidences: Vec<Edge>,
    strengths: Vec<Edge>,
}

/// Tunes the free weights against the first of `functional`, and clusters the sources. The search
/// keeps its work in `checkpoint`, so that an interrupted run resumes.
pub fn complexes<'a>(
    evidence: &'a Evidence,
    names: &'a Names,
    functional: &[Functional],
    vocabulary: &Vocabulary,
    options: &IntegrationOptions,
    checkpoint: Option<&dyn Checkpoint>,
    run: &Run,
) -> Result<Complexes<'a>> {
    options.inflation.into_iter().try_for_each(cluster::check_inflation)?;
    require!(
        (1..=1_000_000).contains(&options.iterations),
        "the number of iterations, {}, is out of range; choose 1 to 1,000,000",
        options.iterations
    );
    require!(
        (0.0..=0.5).contains(&options.held_out),
        "at most half of the functional modules can be held out; choose a share from 0 to 0.5"
    );
    let (weighting, lowest, tuning) = if functional.is_empty() {
        let mut weighting = Weighting::usual(evidence.untuned_weights()?, options);
        weighting.cut *= weighting.weights.iter().copied().fold(0.0, f64::max);
        run.progress.begin("Clustering", 0);
        let lowest = evidence.cluster(&weighting, run.progress)?;
        (weighting, lowest, None)
    } else {
        let (weighting, lowest, tuning) =
            search::tune(evidence, functional, options, checkpoint, run)?;
        (weighting, lowest, Some(tuning))
    };
    let (confidences, strengths) =
        (evidence.confidences(&weighting), evidence.strengths(&weighting));
    let clusters = measure(names.len(), &confidences, groups(&lowest));
    let modules = Modules::new(
        names,
        proteins_of(&confidences, names.len()),
        weighting.kept(strengths.clone()),
        clusters,
        vocabulary,
    );
    Ok(Complexes { evidence, weighting, tuning, modules, confidences, strengths })
}
