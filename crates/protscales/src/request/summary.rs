//! Lines that the summaries of several commands share.

use crate::data::genome::Genome;
use crate::data::names::Names;
use crate::enrich::gene_label;
use crate::integrate::{Cluster, Modules};
use crate::spectral::Profiles;
use crate::spectral::classify::Classifier;
use crate::text::{clip, counted, share};
use itertools::Itertools;

/// Families of fewer genomes than this are mostly confined to one lineage.
const RARE: f64 = 0.1;
/// Families of more genomes than this vary too little to co-occur with anything.
const UNIVERSAL: f64 = 0.95;

/// How much of a proteome the model covers.
pub(super) fn coverage(covered: &Profiles, proteome: &Genome) -> String {
    let (covered, families) =
        (share(covered.covered(), proteome.proteins.len()), &proteome.family_kind);
    if proteome.has_coordinates() {
        return format!("The model covers {covered} coding genes, through {families}.");
    }
    format!(
        "The model covers {covered} proteins of the annotation, through {families}. The genome may \
         have more, which its GFF3 or GenBank file would add."
    )
}

/// What to beware of in a query whose family this share of the model's genomes have.
pub(super) fn prevalence_warning(prevalence: f64) -> Option<String> {
    let percent = (100.0 * prevalence).round();
    match prevalence {
        ..RARE => Some(format!(
            "Only {percent}% of the model's genomes have its family, so the proteins that occur with \
             it may only belong to the same lineage, and not to the same process."
        )),
        UNIVERSAL.. => Some(format!(
            "Nearly every genome has its family ({percent}%), so co-occurrence says little of its \
             partners: other universal proteins look alike, whatever they do."
        )),
        _ => None,
    }
}

/// The genome that a classifier learned from, and whether this one is it.
pub(super) fn provenance(classifier: &Classifier, genome: &Genome) -> Option<String> {
    let trained = classifier.training_genome()?;
    let warning = if trained.resembles(genome) {
        " This genome is that one or a close relative, so its known pairs are recalled and not \
         predicted, and they look better than another organism's would."
    } else {
        ""
    };
    Some(format!("The classifier was trained on {}.{warning}", clip(&trained.name, 80)))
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
