use clap::Args;
use protscales::Result;
use protscales::data::network::names_of;
use protscales::integrate::cluster::{ClusterOptions, Method, cluster};
use protscales::io::Source;
use protscales::report::{Page, View};
use serde_json::json;

use crate::arguments::{Folder, Reading, choice};
use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Args)]
pub struct Arguments {
    /// An edge list, or a SIF, STRING, MITAB or BioGRID file
    network: Source,
    #[command(flatten)]
    folder: Folder,
    /// `overlap` finds dense complexes that may share subunits; `mcl` puts each protein in one module
    /// [default: overlap; mcl with --inflation]
    #[arg(long, value_parser = choice::<Method>())]
    method: Option<Method>,
    /// The inflation of MCL; more gives smaller modules. Several make a sweep [default: 2]
    #[arg(long, value_name = "X,X,...", value_delimiter = ',')]
    inflation: Vec<f64>,
    /// A table of ids and names (UniProt, GFF3, FASTA, STRING aliases); its ids are used in the results
    #[arg(long, value_name = "FILE")]
    names: Option<Source>,
    /// Terms that label the modules: GMT, GAF, OBO or a two-column table
    #[arg(long, value_name = "FILE")]
    terms: Vec<Source>,
    #[command(flatten)]
    reading: Reading,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let run = &context.run;
        let mut outputs = vec!["modules", "modules.gmt", "network.graphml"];
        outputs.extend((!self.terms.is_empty()).then_some("enrichment"));
        outputs.extend(["sweep", "sweep_modules"].iter().filter(|_| self.inflation.len() > 1));
        self.folder.fill("cluster", &outputs, run, || {
            let implied = if self.inflation.is_empty() { Method::default() } else { Method::Mcl };
            let parameters = ClusterOptions {
                method: self.method.unwrap_or(implied),
                inflations: self.inflation.clone(),
            };
            let network = context.network(&self.reading.source(&self.network, context))?;
            let names = context.names(self.names.as_ref())?.unwrap_or_else(|| names_of([&network]));
            let edges = network.resolve_noted(&names, run)?;
            let found = cluster(
                &names,
                edges,
                &context.vocabulary(&self.terms, Vec::new(), &names)?,
                &parameters,
                run,
            )?;
            let (graph, modules) = (found.graph(), &found.modules);
            Ok(Outcome {
                summary: crate::summary::modules(modules),
                texts: vec![(
                    "modules.gmt",
                    protscales::io::tsv::gmt(protscales::Table::named(&found.tables(), "modules")),
                )],
                tables: found.tables(),
                page: Page {
                    view: View::Complexes,
                    tables: vec![graph.nodes.clone(), graph.edges.clone()],
                    ..Page::titled(format!("Modules of {}", self.network.stem()))
                },
                graph: Some(graph),
                parameters: json!(parameters),
                results: json!({
                    "edges": modules.edges.len(),
                    "modules": modules.clusters.len(),
                    "proteins_in_modules": modules.proteins(),
                }),
                ..Outcome::default()
            })
        })
    }
}
