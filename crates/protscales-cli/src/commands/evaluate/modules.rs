use clap::Args;
use itertools::Itertools;
use protscales::data::names::Names;
use protscales::data::network::names_from;
use protscales::evaluate::modules::{findable, score, tables};
use protscales::io::{self, Source};
use protscales::text::{clip, thousands};
use protscales::{Map, Result, Set};
use serde_json::json;

use crate::arguments::{Folder, Named, read_named};
use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A modules.tsv, or another tool's clusters (GMT, or one a line); several are scored side by side
    #[arg(required = true, value_name = "[NAME=]MODULES")]
    modules: Vec<Named>,
    /// The curated complexes or categories
    #[arg(long, value_name = "FILE")]
    reference: Source,
    #[command(flatten)]
    folder: Folder,
    /// The network that was clustered; reference sets that lie mostly outside it are left out
    #[arg(long, value_name = "FILE")]
    network: Option<Source>,
    /// The fewest proteins of a module that is scored
    #[arg(long, value_name = "N", default_value_t = 2)]
    min_size: usize,
    /// A table that links the ids of the files (UniProt, GFF3, FASTA, STRING aliases)
    #[arg(long, value_name = "FILE")]
    names: Option<Source>,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let run = &context.run;
        self.folder.fill("evaluate modules", &["scores", "matches"], run, || {
            let table = context.names(self.names.as_ref())?;
            let read =
                |source: &Source, names: &Names| io::read_sets(&context.source(source), names, run);
            let found = read_named(&self.modules, |source| {
                read(source, table.as_ref().unwrap_or(&Names::default()))
            })?;
            let found_labels = || found.iter().flat_map(|sets| &sets.1.labels);
            let clustered = table.clone().unwrap_or_else(|| names_from(found_labels()));
            let reference = read(&self.reference, &clustered)?;
            clustered.match_all(&reference.origin, &reference.labels)?;
            let network =
                self.network.as_ref().map(|source| context.network(source)).transpose()?;
            let others =
                reference.labels.iter().chain(network.iter().flat_map(|network| &network.labels));
            let names = table.unwrap_or_else(|| names_from(found_labels().chain(others)));

            let nodes = network.map(|network| network.resolve_noted(&names, run)).transpose()?;
            let nodes: Option<Set<u32>> =
                nodes.map(|edges| edges.iter().flat_map(|edge| [edge.a, edge.b]).collect());
            let known = findable(&reference.resolve(&names, run)?, &reference.sets, |protein| {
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
                page: super::page("Modules against a reference"),
                parameters: json!({"min_size": self.min_size}),
                results: json!({"reference_sets": known.len()}),
                ..Outcome::default()
            })
        })
    }
}
