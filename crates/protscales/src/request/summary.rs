//! Lines that the summaries of several commands share.

use crate::data::genome::{Genome, says_function};
use crate::data::names::Names;
use crate::enrich::gene_label;
use crate::integrate::{Cluster, Modules};
use crate::spectral::classify::Classifier;
use crate::spectral::{Model, Profiles};
use crate::text::{clip, counted, share, thousands};
use itertools::Itertools;

/// Families of fewer genomes than this are mostly confined to one lineage.
const RARE: f64 = 0.1;
/// Families of more genomes than this vary too little to co-occur with anything.
const UNIVERSAL: f64 = 0.95;
/// References that hold a genome's relatives cover more of its proteins than this.
const WELL_COVERED: f64 = 0.8;

/// How much of a proteome a model covers.
pub(super) fn coverage(model: &Model, covered: &Profiles, proteome: &Genome) -> String {
    let (part, families) =
        (share(covered.covered(), proteome.proteins.len()), &proteome.family_kind);
    // These are what people ask about, and far fewer of them are covered.
    let unknown =
        proteome.proteins.iter().zip(&covered.of_protein).filter(|own| own.0.is_uncharacterised());
    let (all, reached) =
        unknown.fold((0, 0), |sums, own| (sums.0 + 1, sums.1 + usize::from(own.1.is_some())));
    let unknown = match all > 0 && proteome.has_names() && !proteome.has_borrowed_names {
        true => format!(", among them {} of unknown function", share(reached, all)),
        false => String::new(),
    };
    if model.is_of_sequences() {
        let references = thousands(model.genomes().len());
        let advice = match covered.covered() as f64 / proteome.proteins.len() as f64 {
            ..WELL_COVERED => {
                " The others belong to a narrow lineage; adding genomes of the same genus and family to `references` would cover more."
            }
            _ => "",
        };
        return format!(
            "{part} proteins have a sequence profile across {references} reference genomes{unknown}.{advice}"
        );
    }
    if proteome.has_coordinates() || proteome.has_sequences() {
        return format!("The model covers {part} coding genes, through {families}{unknown}.");
    }
    format!(
        "The model covers {part} proteins of the annotation, through {families}. The genome may \
         have more, which its GFF3 or GenBank file would add."
    )
}

/// What to beware of in a query, by the first of some models that covers it.
pub(super) fn query_warning(query: u32, covered: &[(&Model, &Profiles)]) -> Option<String> {
    let prevalence = |&(model, profiles): &(&Model, &Profiles)| {
        Some((model.prevalence(profiles.families_of(query)?), model.is_of_sequences()))
    };
    let Some((prevalence, is_of_sequences)) = covered.iter().find_map(prevalence) else {
        let remedy = match covered.iter().any(|own| own.0.is_of_sequences()) {
            true => "Adding genomes of its own genus and family to `references` would give it one.",
            false => "Comparing its sequence with `references` may give it one.",
        };
        return Some(format!(
            "It has no profile across genomes, so its partners rest on gene order and existing knowledge alone. {remedy}"
        ));
    };
    let percent = (100.0 * prevalence).round();
    let (what, remedy) = match is_of_sequences {
        true => (
            "an ortholog of it",
            " More genomes of that lineage in `references` would tell the two apart.",
        ),
        false => ("its family", ""),
    };
    match prevalence {
        ..RARE => Some(format!(
            "Only {percent}% of the model's genomes have {what}, so the proteins that occur with \
             it may only belong to the same lineage, and not to the same process.{remedy}"
        )),
        UNIVERSAL.. => Some(format!(
            "Nearly every genome has {what} ({percent}%), so co-occurrence says little of its \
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
    let title = [label, &genes].into_iter().dedup().map(|text| clip(text, 70)).join(": ");
    // Bare ids say nothing, so one description stands for them.
    let entries = || proteins.iter().map(|&protein| names.entry(protein));
    let is_bare = label == genes && entries().all(|entry| entry.name.is_empty());
    match entries().map(|entry| &entry.description).find(|text| is_bare && says_function(text)) {
        Some(description) => format!("{title} (such as {})", clip(description, 50)),
        None => title,
    }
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
