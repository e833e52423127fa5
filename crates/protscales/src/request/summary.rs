//! Lines that the summaries of several commands share.

use crate::data::genome::Genome;
use crate::data::names::Names;
use crate::enrich::gene_label;
use crate::integrate::{Cluster, Modules};
use crate::spectral::Profiles;
use crate::text::{clip, counted, share};
use itertools::Itertools;

/// How much of a proteome the model covers.
pub(super) fn coverage(covered: &Profiles, proteome: &Genome) -> String {
    let covered = share(covered.covered(), proteome.proteins.len());
    format!("The model covers {covered} proteins, through {}.", proteome.family_kind)
}

/// A module's label, and its genes unless they are its label.
pub(super) fn title(label: &str, proteins: &[u32], names: &Names) -> String {
    let genes = gene_label(proteins.iter().map(|&protein| names.display(protein)));
    [label, &genes].into_iter().dedup().map(|text| clip(text, 70)).join(": ")
}

/// The number of modules, and the most confident.
pub(super) fn modules(modules: &Modules) -> String {
    let line = |(cluster, label): (&Cluster, &String)| {
        let (title, size) = (title(label, &cluster.nodes, modules.names), cluster.nodes.len());
        format!("\n  {title}  [{size} proteins, confidence {:.2}]", cluster.confidence())
    };
    let best: String = modules.clusters.iter().zip(&modules.labels).take(5).map(line).collect();
    format!(
        "Found {} of {} in {}.{}{best}",
        counted(modules.clusters.len(), "module"),
        counted(modules.proteins(), "protein"),
        counted(modules.edges.len(), "edge"),
        if best.is_empty() { "" } else { " The most confident:" }
    )
}
