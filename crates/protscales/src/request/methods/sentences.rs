//! What each stage says of itself.

use itertools::Itertools;

use crate::integrate::IntegrationOptions;
use crate::preset::{Learner, Search};
use crate::spectral::classify::{Classifier, Prediction};
use crate::spectral::hierarchy::Hierarchy;
use crate::spectral::phylogeny::TaxaOrigin;
use crate::spectral::{Linkage, Model, Reference};
use crate::text::{counted, thousands};
use crate::{Genome, Procedure, Run, Table};

/// Where a genome's genes and families came from, if they were found here.
pub fn genome(genome: &Genome, run: &Run) -> Vec<String> {
    let called = genome
        .gene_caller
        .iter()
        .map(|own| format!("Genes were called with {own} (Hyatt et al. 2010)."));
    let searched = run.journal().inputs.iter().any(|input| input.format == "ko database").then(|| {
        "KEGG orthologs were assigned with DIAMOND (Buchfink et al. 2021), using the database and settings of CheckM2 (Chklovski et al. 2023).".into()
    });
    called.chain(searched).collect()
}

pub fn model(model: &Model) -> String {
    let (genomes, families) = (thousands(model.genomes().len()), thousands(model.families().len()));
    let is_built_in = model.phylogeny().is_some_and(|own| own.origin == TaxaOrigin::Inferred);
    let matrix = match &model.header.searched_with {
        Some(program) => format!(
            "Phylogenetic profiles (Pellegrini et al. 1999) of {families} proteins were the bit scores of their best \
             hits in {genomes} reference proteomes, found with {program} (Buchfink et al. 2021; sensitive mode \
             with six seed shapes, E-value below 1e-4). They"
        ),
        None => format!(
            "The {}counts of {families} {} in {genomes} genomes{}",
            if model.header.log_counts { "logarithms of the " } else { "" },
            model.family_kind(),
            if is_built_in {
                ", from the reference data of CheckM2 (Chklovski et al. 2023),"
            } else {
                ""
            }
        ),
    };
    format!(
        "{matrix} were standardised and decomposed into {} singular vectors, following SCALES (Zaydman et al. 2022).",
        thousands(model.rank())
    )
}

pub fn events(model: &Model) -> Option<String> {
    let taxa = model.phylogeny()?.origin.description();
    Some(format!(
        "Gains and losses were placed by parsimony (Sankoff 1975), with a gain costing two losses, on a tree of \
         the genomes by their gene content. {taxa}"
    ))
}

/// How modules were named, if any term was enriched.
pub fn enrichment(tables: &[Table]) -> Option<String> {
    let terms =
        tables.iter().find(|table| table.name == "enrichment").filter(|table| table.rows > 0)?;
    let sources = [
        ("GO:", "the Gene Ontology (Ashburner et al. 2000)"),
        ("ko0", "KEGG (Kanehisa and Goto 2000)"),
        ("M00", "KEGG (Kanehisa and Goto 2000)"),
    ];
    let used = sources.iter().filter(|own| terms.texts("term").any(|id| id.starts_with(own.0)));
    let from = used.map(|own| own.1).dedup().join(" and ");
    Some(format!(
        "Modules were tested for enriched terms{}{from} by the hypergeometric test, at a false discovery rate of \
         0.05 (Benjamini and Hochberg 1995).",
        if from.is_empty() { "" } else { " of " }
    ))
}

pub fn hierarchy(found: &Hierarchy, resamples: usize) -> Vec<String> {
    let (settings, slide) = (&found.settings, found.settings.slide);
    let neighbours = found.query.iter().map(|own| {
        let names = own.queries.iter().map(|query| &query.name).join(" or ");
        format!(
            "Proteins were kept if their correlation with {names} over components {} exceeded {}.",
            settings.neighbours, slide.threshold
        )
    });
    let hubs = settings.hub_rank.map(|rank| format!("A pair also had to correlate as well as its two proteins did, on average, with their {rank}th nearest neighbours."));
    let depth = format!(
        "The spectral depth of a pair was the point at which its correlation, in a window that slid on from \
         components {}, fell below {}. Modules were found by {} linkage at depths of {} ({} preset).",
        slide.start,
        slide.threshold,
        if found.linkage == Linkage::Single { "single" } else { "average" },
        settings.cuts.iter().join(", "),
        settings.procedure.preset
    );
    let support = (resamples > 0).then(|| {
        format!(
            "Their support came from {} of the genomes, with random weights (after Rubin 1981).",
            counted(resamples, "Bayesian bootstrap")
        )
    });
    neighbours.chain(hubs).chain([depth]).chain(support).collect()
}

/// The models, the classifier and the evidence of a prediction.
pub fn prediction(
    reference: &Reference,
    classifier: &Classifier,
    found: &Prediction,
) -> Vec<String> {
    let has = |line: fn(&crate::spectral::classify::Grounds) -> f32| {
        found.interactions.iter().any(|own| !line(&own.grounds).is_nan())
    };
    let lines = [
        ("co-occurrence across genomes", true),
        ("gene order", found.uses_order),
        ("families that bind in the training genome", has(|own| own.known_binding)),
        ("shared terms", has(|own| own.shared_terms)),
        ("shared names", has(|own| own.shared_names)),
    ];
    let learner = match Procedure::from(classifier.preset()).learner {
        Learner::Forests => "a random forest",
        Learner::Neural => "neural networks and logistic regression",
    };
    let organism =
        classifier.training_genome().map_or(String::new(), |own| format!(" of {}", own.name));
    let classified = format!(
        "Pairs of proteins were classed as direct, indirect or no interactions by {learner}, trained on known \
         pairs{organism}. The evidence was {}.",
        lines.iter().filter(|line| line.1).map(|line| line.0).join(", ")
    );
    [Some(reference), reference.sequences()]
        .into_iter()
        .flatten()
        .map(|own| model(own.model()))
        .chain([classified])
        .collect()
}

/// `objective` names the functional modules, if weights were tuned.
pub fn integration(
    sources: &[&str],
    options: &IntegrationOptions,
    objective: Option<&str>,
    inflation: f64,
) -> Vec<String> {
    let merged = format!(
        "The sources {} were merged into one network, in which a pair's confidence is 1 minus the product of \
         (1 - weight) over the sources that report it (Taghipour et al. 2017; {} preset).",
        sources.join(", "),
        options.procedure.preset
    );
    let search = if options.search == Search::Harmony {
        "harmony search (Geem et al. 2001)"
    } else {
        "an evolution strategy"
    };
    let tuned = objective.map(|own| format!(
        "The weights were tuned by {search}, over {} with seed {}, so that the modules agreed with those from {own} \
         ({} measure; {:.0}% of them held out).",
        counted(options.iterations, "clustering"), options.seed, options.measure, 10.0 * (10.0 * options.held_out).round()
    ));
    let clustered = format!(
        "Complexes were found by Markov clustering (Enright et al. 2002) at inflation {inflation:.2}."
    );
    [merged].into_iter().chain(tuned).chain([clustered]).collect()
}
