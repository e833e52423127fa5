mod function;
mod sources;

use clap::{ArgGroup, Args};
use itertools::Itertools;
use protscales::integrate::{Checkpoint, Complexes, IntegrationOptions, complexes};
use protscales::io::SearchLog;
use protscales::preset::{Measure, Search};
use protscales::report::{Page, View};
use protscales::text::{clip, thousands};
use protscales::{Preset, Result};
use serde_json::json;

use self::function::Function;
use self::sources::Sources;
use crate::arguments::{Folder, choice, preset};
use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("of_proteome").args(["model", "genome", "format", "sheet"]).multiple(true).requires("proteome"))]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    function: Function,
    /// `paper` is the published procedure; `default` is what measures best
    #[arg(long, value_parser = preset(), default_value_t, help_heading = "Search")]
    preset: Preset,
    /// The agreement to maximise [default: balanced; nmi for the paper]
    #[arg(long, value_parser = choice::<Measure>(), help_heading = "Search")]
    measure: Option<Measure>,
    /// The search [default: evolution; harmony for the paper]
    #[arg(long, value_parser = choice::<Search>(), help_heading = "Search")]
    search: Option<Search>,
    /// The clusterings to try [default: 1000; 10000 for the paper]
    #[arg(long, value_name = "N", help_heading = "Search")]
    iterations: Option<usize>,
    /// Fix the inflation of MCL [default: tuned; 2 for the paper]
    #[arg(long, value_name = "X", help_heading = "Search")]
    inflation: Option<f64>,
    /// The share of the functional modules to keep from the search [default: 0.2; 0 for the paper]
    #[arg(long, value_name = "SHARE", help_heading = "Search")]
    held_out: Option<f64>,
    /// The seed of the search
    #[arg(long, value_name = "N", default_value_t, help_heading = "Search")]
    seed: u64,
}

impl Arguments {
    fn parameters(&self) -> IntegrationOptions {
        let usual = IntegrationOptions::from(protscales::Procedure::from(self.preset));
        IntegrationOptions {
            procedure: usual.procedure,
            measure: self.measure.unwrap_or(usual.measure),
            search: self.search.unwrap_or(usual.search),
            iterations: self.iterations.unwrap_or(usual.iterations),
            inflation: self.inflation.or(usual.inflation),
            held_out: self.held_out.unwrap_or(usual.held_out),
            seed: self.seed,
        }
    }

    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let log = self.folder.output.as_deref().map(SearchLog::inside);
        let always =
            ["weights", "overlaps", "network", "modules", "hubs", "modules.gmt", "network.graphml"];
        let outputs = [&always[..], &self.function.outputs(self.sources.has_proteome())].concat();
        let outcome = self.folder.fill("complexes", &outputs, &context.run, || {
            let parameters = self.parameters();
            let (names, evidence, terms) = self.sources.read(context)?;
            let (functional, known, vocabulary) = self.function.read(&names, terms, context)?;
            let found = complexes(
                &evidence,
                &names,
                &functional,
                &vocabulary,
                &parameters,
                log.as_ref().map(|log| log as &dyn Checkpoint),
                &context.run,
            )?;
            let (graph, modules) = (found.graph(&known), &found.modules);
            Ok(Outcome {
                summary: weights(&found) + &crate::summary::modules(modules),
                texts: vec![(
                    "modules.gmt",
                    protscales::io::tsv::gmt(protscales::Table::named(
                        &found.tables(&known),
                        "modules",
                    )),
                )],
                tables: found.tables(&known),
                page: Page {
                    view: View::Complexes,
                    tables: vec![graph.nodes.clone(), graph.edges.clone()],
                    ..Page::titled("Protein complexes")
                },
                graph: Some(graph),
                parameters: json!(parameters),
                results: json!({
                    "objective": functional.first().map(|modules| modules.name),
                    "functional_modules": functional.first().map(|modules| modules.groups.len()),
                    "inflation": found.weighting.inflation,
                    "cut": found.weighting.cut,
                    "coexpression_threshold": known.coexpression_threshold(),
                    "modules": modules.clusters.len(),
                    "proteins_in_modules": modules.proteins(),
                }),
                ..Outcome::default()
            })
        })?;
        log.into_iter().for_each(SearchLog::remove);
        Ok(outcome)
    }
}

fn weights(found: &Complexes) -> String {
    let sources = &found.evidence.sources;
    let line = |index: usize| {
        let remark = match (found.interval(index), found.holder(index)) {
            (None, _) => if sources[index].fixed.is_some() { "fixed" } else { "default" }.into(),
            (Some(((low, high), true)), _) => format!("{low:.2} to {high:.2}"),
            (Some(_), Some(other)) => format!(
                "cannot be determined, since {} holds nearly all of it",
                clip(&other.name, 40)
            ),
            (Some(((low, high), false)), None) => {
                format!("poorly determined: {low:.2} to {high:.2}")
            }
        };
        format!(
            "  {:20} {:>9} pairs  weight {:.2} ({remark})\n",
            clip(&sources[index].name, 40),
            thousands(sources[index].edges.len()),
            found.weighting.weights[index]
        )
    };
    let scores = found.tuning.iter().map(|tuning| {
        let (tuned, equal) = (&tuning.baselines[0], &tuning.baselines[1]);
        let held = if tuned.held_out.is_nan() {
            String::new()
        } else {
            format!("; held out, {:.3} against {:.3}", tuned.held_out, equal.held_out)
        };
        format!(
            "Agreement with {} is {:.3}, against {:.3} for equal weights{held}.\n",
            tuning.against[0], tuned.score, equal.score
        )
    });
    (0..sources.len()).map(line).chain(scores).join("")
}
