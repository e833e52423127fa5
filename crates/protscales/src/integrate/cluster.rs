//! The modules of one network.

use itertools::Itertools;
use protscales_numerics::graph::groups;
use protscales_numerics::mcl::mcl;
use protscales_numerics::overlap::{Cluster, measure, overlapping};
use serde::Serialize;

use super::modules::Modules;
use crate::Graph;
use crate::data::names::Names;
use crate::data::network::{Edge, proteins_of};
use crate::data::sets::module_id;
use crate::enrich::Vocabulary;
use crate::error::require;
use crate::{Result, Run, Table, limits};

/// The usual inflation of MCL.
pub const INFLATION: f64 = 2.0;

/// How a network is clustered.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, strum::EnumString, strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// Dense modules that may share proteins.
    #[default]
    Overlap,
    /// Markov clustering (van Dongen 2000). Each protein is in one module.
    Mcl,
}

/// How a network is clustered.
#[derive(Debug, Clone, Default, Serialize)]
pub struct ClusterOptions {
    /// The method.
    pub method: Method,
    /// The inflations of MCL, by default [`INFLATION`]. The first gives the modules.
    pub inflations: Vec<f64>,
}

impl ClusterOptions {
    /// Without a method, inflations imply MCL.
    pub fn new(method: Option<Method>, inflations: Vec<f64>) -> Self {
        let implied = if inflations.is_empty() { Method::default() } else { Method::Mcl };
        Self { method: method.unwrap_or(implied), inflations }
    }

    /// The inflations that MCL is run at.
    pub fn tried_inflations(&self) -> &[f64] {
        if self.inflations.is_empty() { &[INFLATION] } else { &self.inflations }
    }
}

/// The modules of a network.
#[derive(Debug)]
pub struct Clustering<'a> {
    /// The modules.
    pub modules: Modules<'a>,
    /// The modules at each inflation, if there were several.
    sweep: Vec<(f64, Vec<Cluster>)>,
}

pub(super) fn check_inflation(inflation: f64) -> Result<()> {
    require!(
        (1.1..=30.0).contains(&inflation),
        "inflation {inflation} is out of range; choose 1.1 to 30, where more gives smaller modules"
    );
    Ok(())
}

/// Clusters edges between the proteins of `names`.
pub fn cluster<'a>(
    names: &'a Names,
    edges: Vec<Edge>,
    vocabulary: &Vocabulary,
    options: &ClusterOptions,
    run: &Run,
) -> Result<Clustering<'a>> {
    let n = names.len();
    options.inflations.iter().copied().try_for_each(check_inflation)?;
    require!(
        options.method == Method::Mcl || options.inflations.is_empty(),
        "the overlap method takes no inflation; drop `inflation`"
    );
    limits::ensure_memory(
        "clustering",
        60 * edges.len() + (16 * n * n).min(450 << 20),
        "keep the stronger edges with ::min=SCORE",
    )?;
    run.progress.begin("Clustering", options.inflations.len());
    let at = |inflation: f64| -> Result<_> {
        let clusters = measure(n, &edges, groups(&mcl(n, &edges, inflation as f32, run.progress)?));
        Ok(run.progress.advance(1).map(|()| (inflation, clusters))?)
    };
    let (clusters, sweep) = match (options.method, options.tried_inflations()) {
        (Method::Overlap, _) => (overlapping(n, &edges, run.progress)?, Vec::new()),
        (Method::Mcl, &[only]) => (at(only)?.1, Vec::new()),
        (Method::Mcl, several) => several
            .iter()
            .copied()
            .map(at)
            .collect::<Result<Vec<_>>>()
            .map(|sweep| (sweep[0].1.clone(), sweep))?,
    };
    Ok(Clustering {
        modules: Modules::new(names, proteins_of(&edges, n), edges, clusters, vocabulary),
        sweep,
    })
}

impl Clustering<'_> {
    /// All of its tables.
    pub fn tables(&self) -> Vec<Table> {
        let modules = self.modules.member_table("modules", &self.modules.members()).build();
        [modules]
            .into_iter()
            .chain(self.modules.enrichment_table())
            .chain(self.sweep_tables().into_iter().filter(|table| table.rows > 0))
            .collect()
    }

    fn sweep_tables(&self) -> [Table; 2] {
        fn sizes(clusters: &[Cluster]) -> impl Iterator<Item = usize> {
            clusters.iter().map(|cluster| cluster.nodes.len())
        }
        let weighted = |clusters: &[Cluster], value: fn(&Cluster) -> f64| {
            clusters.iter().map(|cluster| value(cluster) * cluster.nodes.len() as f64).sum::<f64>()
                / sizes(clusters).sum::<usize>() as f64
        };
        let summary = Table::of("sweep", &self.sweep)
            .number("inflation", |row| row.0)
            .integer("modules", |row| row.1.len())
            .integer("proteins", |row| sizes(&row.1).sum::<usize>())
            .integer("largest", |row| sizes(&row.1).max().unwrap_or(0))
            .number("density", |row| weighted(&row.1, |cluster| cluster.density))
            .number("cohesion", |row| weighted(&row.1, |cluster| cluster.cohesion));
        let members = self
            .sweep
            .iter()
            .flat_map(|(inflation, clusters)| {
                clusters.iter().enumerate().flat_map(move |(module, cluster)| {
                    cluster.nodes.iter().map(move |&protein| (*inflation, module, protein))
                })
            })
            .collect_vec();
        let members = Table::of("sweep_modules", &members)
            .number("inflation", |row| row.0)
            .text("module", |row| format!("I{}-{}", row.0, module_id(row.1)))
            .label("protein", &self.modules.names.ids(), |row| row.2);
        [summary.build(), members.build()]
    }

    /// The modules' proteins, and the edges within modules.
    pub fn graph(&self) -> Graph {
        let inner = self
            .modules
            .edges
            .iter()
            .filter(|edge| self.modules.shared(edge.a, edge.b).next().is_some())
            .collect_vec();
        let ids = self.modules.names.ids();
        self.modules.graph(
            Table::of("edges", &inner)
                .label("protein_a", &ids, |edge| edge.a)
                .label("protein_b", &ids, |edge| edge.b)
                .number("weight", |edge| edge.weight)
                .build(),
        )
    }
}
