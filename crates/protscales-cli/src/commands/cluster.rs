use clap::Args;
use itertools::Itertools;
use protscales::Result;
use protscales::data::network::names_of;
use protscales::enrich::gene_label;
use protscales::integrate::Modules;
use protscales::integrate::cluster::{Method, Parameters, cluster};
use protscales::io::Source;
use protscales::report::{Page, View};
use protscales::text::{clip, thousands};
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
    /// `mcl` puts each protein in one module; `overlap` finds dense complexes that may share subunits
    #[arg(long, value_parser = choice::<Method, _>(["mcl", "overlap"]), default_value = "mcl")]
    method: Method,
    /// The inflation of MCL; more gives smaller modules. Several make a sweep [default: 2]
    #[arg(long, value_name = "X,X,...", value_delimiter = ',')]
    inflation: Vec<f64>,
    /// A table of ids and names (UniProt, GFF3, FASTA, STRING aliases); its ids are used in the results
    #[arg(long, value_name = "FILE")]
    names: Option<Source>,
    /// Terms that label the modules: GMT, GAF, OBO or a two-column table
    #[arg(long, value_name = "FILE", num_args = 1..)]
    terms: Vec<Source>,
    #[command(flatten)]
    reading: Reading,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let run = &context.run;
        self.folder.fill("cluster", run, || {
            let parameters = Parameters { method: self.method, inflations: self.inflation.clone() };
            let network = context.network(&self.reading.source(&self.network, context))?;
            let names = context.names(self.names.as_ref())?.unwrap_or_else(|| names_of([&network]));
            let edges = network.resolve_noted(&names, run)?;
            let found = cluster(&names, edges, &context.vocabulary(&self.terms, Vec::new(), &names)?, &parameters, run)?;
            let (graph, modules) = (found.graph(), &found.modules);
            Ok(Outcome {
                summary: summary(modules),
                tables: found.tables(),
                texts: vec![("modules.gmt", modules.gmt())],
                page: Page { view: View::Complexes, tables: vec![graph.nodes.clone(), graph.edges.clone()], ..Page::titled(format!("Modules of {}", self.network.stem())) },
                graph: Some(graph),
                parameters: json!(parameters),
                results: json!({"edges": modules.edges.len(), "modules": modules.clusters.len(), "proteins_in_modules": modules.proteins()}),
                ..Outcome::default()
            })
        })
    }
}

pub fn summary(modules: &Modules) -> String {
    let [found, proteins, edges] =
        [modules.clusters.len(), modules.proteins(), modules.edges.len()].map(thousands);
    let line = |(cluster, label): (&protscales::integrate::Cluster, &String)| {
        let genes = gene_label(cluster.nodes.iter().map(|&protein| modules.names.display(protein)));
        let name = [label, &genes].into_iter().dedup().map(|text| clip(text, 60)).join(": ");
        format!(
            "\n  {name}  [{} proteins, confidence {:.2}]",
            cluster.nodes.len(),
            cluster.confidence()
        )
    };
    let best: String = modules.clusters.iter().zip(&modules.labels).take(5).map(line).collect();
    format!(
        "{edges} edges give {found} modules of {proteins} proteins.{}{best}",
        if best.is_empty() { "" } else { " The most confident:" }
    )
}
