//! Scoring modules against curated sets.

use itertools::Itertools;
use serde_json::json;

use crate::data::names::Names;
use crate::data::network::names_from;
use crate::evaluate::modules::{findable, score, tables};
use crate::io::{self, Source};
use crate::request::Request;
use crate::request::destination::OutputFolder;
use crate::request::inputs::{Named, read_named, read_names};
use crate::request::outcome::Outcome;
use crate::text::{clip, thousands};
use crate::{Map, Result, Run, Set};

/// Scores modules, or each level of a hierarchy, against curated sets.
#[derive(Debug, Clone)]
pub struct EvaluateModulesRequest {
    /// The modules of one tool or more, which are scored side by side.
    pub modules: Vec<Named>,
    /// The curated complexes or categories.
    pub reference: Source,
    /// The network that was clustered. Reference sets that lie mostly outside it are left out.
    pub network: Option<Source>,
    /// The fewest proteins of a module that is scored.
    pub min_size: usize,
    /// A table that links the ids of the files.
    pub names: Vec<Source>,
    /// Where the results are written.
    pub output: OutputFolder,
}

impl EvaluateModulesRequest {
    /// The usual `min_size`.
    pub const MIN_SIZE: usize = 2;
}

impl Request for EvaluateModulesRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        self.output.fill("evaluate modules", &["scores", "matches"], run, || {
            let table = read_names(&self.names, run)?;
            let read = |source: &Source, names: &Names| io::read_sets(source, names, run);
            let found = read_named(&self.modules, |source| {
                read(source, table.as_ref().unwrap_or(&Names::default()))
            })?;
            let found_labels = || found.iter().flat_map(|sets| &sets.1.labels);
            let clustered = table.clone().unwrap_or_else(|| names_from(found_labels()));
            let reference = read(&self.reference, &clustered)?;
            clustered.match_all(&reference.origin, &reference.labels)?;
            let network =
                self.network.as_ref().map(|source| io::read_network(source, run)).transpose()?;
            let others =
                reference.labels.iter().chain(network.iter().flat_map(|network| &network.labels));
            let names = table.unwrap_or_else(|| names_from(found_labels().chain(others)));

            let nodes = network.map(|network| network.resolve_noted(&names, run)).transpose()?;
            let nodes: Option<Set<u32>> =
                nodes.map(|edges| edges.iter().flat_map(|edge| [edge.a, edge.b]).collect());
            let known = findable(&reference.resolve(&names, run)?, |protein| {
                nodes.as_ref().is_none_or(|nodes| nodes.contains(&protein))
            })?;
            let scored = found.iter().map(|(name, sets)| {
                Ok((
                    name.clone(),
                    score(&known, &sets.resolve(&names, run)?, names.len(), self.min_size),
                ))
            });
            let scored: Map<_, _> = scored.collect::<Result<_>>()?;

            let levels = scored.iter().flat_map(|(name, scored)| {
                scored.levels.iter().map(move |(depth, quality)| (name, depth, quality))
            });
            let mut lines = levels.map(|(name, depth, quality)| {
                let name =
                    clip(name, 40) + &depth.map_or(String::new(), |depth| format!(" at {depth}"));
                format!(
                    "  {name:22} {:>6} modules, composite {:.3}, precision {:.3}, AMI {:.3}",
                    thousands(quality.modules),
                    quality.composite,
                    quality.precision,
                    quality.ami
                )
            });
            Ok(Outcome {
                summary: format!(
                    "Against {} reference sets:\n{}",
                    thousands(known.len()),
                    lines.join("\n")
                ),
                tables: tables(&known, &scored),
methods: ["Modules were scored against the reference sets by the sum of the fraction matched, the accuracy and the maximum matching ratio (Nepusz et al. 2012)."].into_iter().collect(),
                page: super::page("Modules against a reference"),
                parameters: json!({"min_size": self.min_size}),
                results: json!({"reference_sets": known.len()}),
                ..Outcome::default()
            })
        })
    }
}
