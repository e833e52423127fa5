//! Finding the modules of one network.

use itertools::Itertools;
use serde_json::json;

use super::destination::OutputFolder;
use super::inputs::{ReadOptions, read_names, read_vocabulary};
use super::outcome::Outcome;
use super::{Request, methods, summary};
use crate::data::network::names_of;
use crate::integrate::cluster::{ClusterOptions, Method, cluster};
use crate::io::{self, Source};
use crate::{Result, Run};

/// Finds the modules of one network.
#[derive(Debug, Clone)]
pub struct ClusterRequest {
    /// The network.
    pub network: Source,
    /// How it is read.
    pub reading: ReadOptions,
    /// A table of ids and names. Its ids are used in the results.
    pub names: Vec<Source>,
    /// Terms that label the modules.
    pub terms: Vec<Source>,
    /// How it is clustered.
    pub options: ClusterOptions,
    /// Where the results are written.
    pub output: OutputFolder,
}

impl Request for ClusterRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        let mut outputs = vec!["modules", "modules.gmt", "network.graphml"];
        outputs.extend((!self.terms.is_empty()).then_some("enrichment"));
        outputs.extend(
            ["sweep", "sweep_modules"].iter().filter(|_| self.options.inflations.len() > 1),
        );
        self.output.fill("cluster", &outputs, run, || {
            let network = io::read_network(&self.reading.apply(&self.network), run)?;
            let names = read_names(&self.names, run)?.unwrap_or_else(|| names_of([&network]));
            let edges = network.resolve_noted(&names, run)?;
            let vocabulary = read_vocabulary(&self.terms, Vec::new(), &names, run)?;
            let found = cluster(&names, edges, &vocabulary, &self.options, run)?;
            let title = format!("Modules of {}", self.network.stem());
            let tables = found.tables();
            Ok(Outcome {
                methods: [method(&self.options)]
                    .into_iter()
                    .chain(methods::enrichment(&tables))
                    .collect(),
                summary: summary::modules(&found.modules),
                parameters: json!(self.options),
                results: json!({
                    "edges": found.modules.edges.len(),
                    "modules": found.modules.clusters.len(),
                    "proteins_in_modules": found.modules.proteins(),
                }),
                ..Outcome::of_modules(title, tables, found.graph())
            })
        })
    }
}

/// The sentence of the methods paragraph.
fn method(options: &ClusterOptions) -> String {
    match options.method {
        Method::Mcl => format!(
            "Modules were found by Markov clustering (Enright et al. 2002) at inflation {}.",
            options.tried_inflations().iter().join(", ")
        ),
        Method::Overlap => {
            "Edges were weighted by the similarity of their ends' neighbourhoods. Cores \
             were found by Markov clustering (Enright et al. 2002), and trimmed and grown into \
             modules that may overlap."
                .into()
        }
    }
}
