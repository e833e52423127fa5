//! The modules of a network, with their labels and hubs.

use itertools::Itertools;
use protscales_numerics::overlap::Cluster;
use rayon::prelude::*;

use crate::Graph;
use crate::Table;
use crate::data::names::Names;
use crate::data::network::Edge;
use crate::data::sets::{holders, module_id, module_ids};
use crate::enrich::{Hit, Terms, Vocabulary, gene_label};
use crate::table::{Builder, Levels};

/// Named modules, the most confident first.
#[derive(Debug)]
pub struct Modules<'a> {
    /// The proteins.
    pub names: &'a Names,
    /// The edges that were clustered.
    pub edges: Vec<Edge>,
    /// The modules.
    pub clusters: Vec<Cluster>,
    /// What to call each.
    pub labels: Vec<String>,
    /// For each protein, its modules.
    pub(super) holders: Vec<Vec<usize>>,
    hits: Vec<Vec<Hit>>,
    terms: Terms,
}

/// One protein of one module.
#[derive(Debug, Clone, Copy)]
pub(super) struct Member {
    pub module: u32,
    pub protein: u32,
    /// Its partners within the module, and the mean of that over the module.
    pub degree: usize,
    pub mean_degree: f64,
}

impl Member {
    /// A hub has more than twice the mean degree of its module (Taghipour et al. 2017).
    pub fn is_hub(&self) -> bool {
        self.degree as f64 > 2.0 * self.mean_degree
    }
}

impl<'a> Modules<'a> {
    /// `background` marks the proteins against which terms are enriched.
    pub(super) fn new(
        names: &'a Names,
        background: Vec<bool>,
        edges: Vec<Edge>,
        clusters: Vec<Cluster>,
        vocabulary: &Vocabulary,
    ) -> Self {
        let terms = Terms::new(&vocabulary.sets, &vocabulary.ontology, names, &background);
        let name = |Cluster { nodes, .. }: &Cluster| {
            let hits = terms.enrich(nodes);
            (
                terms.label(nodes, &hits, &[]).unwrap_or_else(|| {
                    gene_label(nodes.iter().map(|&protein| names.display(protein)))
                }),
                hits,
            )
        };
        let (labels, hits) = clusters.par_iter().map(name).unzip();
        let holders =
            holders(&clusters.iter().map(|cluster| &cluster.nodes[..]).collect_vec(), names.len());
        Self { names, edges, clusters, labels, holders, hits, terms }
    }

    /// The proteins that are in a module.
    pub fn proteins(&self) -> usize {
        self.holders.iter().filter(|modules| !modules.is_empty()).count()
    }

    pub(super) fn lists(&self) -> Vec<&[u32]> {
        self.clusters.iter().map(|cluster| &cluster.nodes[..]).collect()
    }

    /// The modules that hold both proteins.
    pub(super) fn shared(&self, a: u32, b: u32) -> impl Iterator<Item = usize> {
        self.holders[a as usize]
            .iter()
            .copied()
            .filter(move |module| self.holders[b as usize].contains(module))
    }

    /// The modules' ids, followed by an empty one for no module.
    pub(super) fn ids(&self) -> Levels {
        module_ids(self.clusters.len())
    }

    pub(super) fn members(&self) -> Vec<Member> {
        let ends = self.edges.iter().flat_map(|edge| {
            self.shared(edge.a, edge.b).flat_map(|module| [(module, edge.a), (module, edge.b)])
        });
        let mut degrees: Vec<Vec<usize>> =
            self.clusters.iter().map(|cluster| vec![0; cluster.nodes.len()]).collect();
        ends.for_each(|(module, protein)| {
            degrees[module]
                [self.clusters[module].nodes.partition_point(|&other| other < protein)] += 1
        });
        let of_module = |(module, (cluster, degrees)): (u32, (&Cluster, Vec<usize>))| {
            let mean_degree = degrees.iter().sum::<usize>() as f64 / degrees.len() as f64;
            cluster
                .nodes
                .iter()
                .zip(degrees)
                .map(|(&protein, degree)| Member { module, protein, degree, mean_degree })
                .collect_vec()
        };
        (0..).zip(self.clusters.iter().zip(degrees)).flat_map(of_module).collect()
    }

    pub(super) fn member_table<'m>(
        &self,
        name: &'static str,
        members: &'m [Member],
    ) -> Builder<'m, Member> {
        Table::of(name, members)
            .label("module", &self.ids(), |member| member.module)
            .label("protein", &self.names.ids(), |member| member.protein)
            .label("name", &self.names.gene_names(), |member| member.protein)
            .label("label", &self.labels.iter().cloned().collect(), |member| member.module)
            .number("confidence", |member| self.clusters[member.module as usize].confidence())
            .integer("degree", |member| member.degree)
            .flag("hub", Member::is_hub)
            .text("description", |member| &self.names.entry(member.protein).description)
    }

    pub(super) fn enrichment_table(&self) -> Option<Table> {
        let modules = self
            .clusters
            .iter()
            .zip(&self.hits)
            .enumerate()
            .map(|(index, (cluster, hits))| (module_id(index), &cluster.nodes[..], &hits[..]));
        (!self.terms.members().is_empty()).then(|| self.terms.table(modules, self.names))
    }

    /// The proteins of the modules, with these edges between them.
    pub(super) fn graph(&self, edges: Table) -> Graph {
        let proteins = (0..self.names.len() as u32)
            .filter(|&protein| !self.holders[protein as usize].is_empty())
            .collect_vec();
        let nodes = Table::of("proteins", &proteins)
            .label("protein", &self.names.ids(), |&protein| protein)
            .text("name", |&protein| self.names.display(protein))
            .text("description", |&protein| &self.names.entry(protein).description)
            .text("module", |&protein| {
                self.holders[protein as usize].iter().map(|&module| module_id(module)).join(" ")
            })
            .text("module_label", |&protein| &self.labels[self.holders[protein as usize][0]]);
        Graph { nodes: nodes.build(), edges }
    }
}
