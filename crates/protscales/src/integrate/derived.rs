//! Sources that need no experiment on the organism: predictions, gene order and other species.

use itertools::Itertools;

use super::EvidenceSource;
use crate::data::genes::Genes;
use crate::data::genome::Genome;
use crate::data::names::{Names, Rank};
use crate::data::network::{Edge, Network};
use crate::text::{examples, share};
use crate::{Error, Result, Run};

const PREDICTION_WEIGHT: f64 = 1.0;
const NEIGHBOURHOOD_WEIGHT: f64 = 0.4;
const TRANSFER_WEIGHT: f64 = 0.5;
/// Neighbours on one strand are as likely as not to share an operon at this gap, in bases.
const EVEN_GAP: f32 = 60.0;
/// Each gene in between leaves this share of the score.
const PER_GENE: f32 = 0.7;
const LEAST_SCORE: f32 = 0.1;

fn with_weight(source: EvidenceSource, usual: f64) -> EvidenceSource {
    EvidenceSource { usual: Some(usual), ..source }
}

/// The interactions that the spectrum predicts.
pub fn prediction(network: &Network, names: &Names, run: &Run) -> Result<EvidenceSource> {
    Ok(with_weight(EvidenceSource::new("prediction", network, names, run)?, PREDICTION_WEIGHT))
}

/// The protein of `names` that each protein of a GFF3 file is, by any of its names.
fn matches(genes: &Genes, names: &Names) -> Vec<Option<u32>> {
    let find = |protein: u32| {
        let entry = genes.names.entry(protein);
        // A gene name is the weakest link, since annotators take it from a relative.
        entry
            .aliases
            .iter()
            .filter(|&alias| *alias != entry.name)
            .chain([&entry.name])
            .find_map(|alias| names.find(alias).one())
    };
    (0..genes.names.len() as u32).map(find).collect()
}

/// Gives the proteins of `names` the names that a GFF3 file has for them, and adds those that only
/// it has. An annotator leaves out the proteins that have no family.
pub fn adopt_genes(names: &mut Names, genes: &Genes) -> Result<()> {
    let found = matches(genes, names);
    let matched = found.iter().flatten().count();
    if 2 * matched < names.len().min(found.len()) {
        let (theirs, ours) = (examples(genes.names.ids().iter()), examples(names.ids().iter()));
        return Err(Error::input(
            &genes.origin,
            format!(
                "only {} of its proteins are known: it has {theirs}, and the other \
                 inputs have {ours}; give a table that links the two with --names",
                share(matched, found.len())
            ),
        ));
    }
    for (protein, known) in (0..).zip(found) {
        let (entry, index) = (
            genes.names.entry(protein),
            known.unwrap_or_else(|| names.add(genes.names.id(protein))),
        );
        names.alias(
            index,
            &entry.name,
            if names.entry(index).name.is_empty() { Rank::Primary } else { Rank::Synonym },
        );
        entry.aliases.iter().for_each(|alias| names.alias(index, alias, Rank::Synonym));
        names.describe(index, &entry.description);
    }
    Ok(())
}

/// Genes that follow each other closely on one strand, as those of an operon do.
pub fn neighbourhood(genes: &Genes, names: &Names, run: &Run) -> Result<EvidenceSource> {
    let mut edges = Vec::new();
    for (contig, own) in &genes.contigs {
        for (place, first) in own.iter().enumerate() {
            let mut score = PER_GENE.recip();
            for (next, gap) in contig.following(own, place) {
                score *= PER_GENE
                    * protscales_numerics::stats::sigmoid(2.0 * (1.0 - gap as f32 / EVEN_GAP));
                if next.forward != first.forward || score < LEAST_SCORE {
                    break;
                }
                edges.push(Edge { a: first.protein, b: next.protein, weight: score });
            }
        }
    }
    let labels = (0..).zip(matches(genes, names)).map(|(protein, known)| {
        known.map_or(genes.names.id(protein), |known| names.id(known)).to_string()
    });
    Ok(with_weight(
        EvidenceSource::new(
            "neighbourhood",
            &Network::of_used(&genes.origin, &labels.collect_vec(), edges),
            names,
            run,
        )?,
        NEIGHBOURHOOD_WEIGHT,
    ))
}

/// Another species' interactions, carried to the proteins that share their families. The score
/// falls with the number of paralogs that could be meant.
pub fn transfer(
    name: &str,
    network: &Network,
    theirs: &Genome,
    ours: &Genome,
    names: &Names,
    run: &Run,
) -> Result<EvidenceSource> {
    let holders = ours
        .proteins
        .iter()
        .zip(0_u32..)
        .flat_map(|(protein, index)| protein.families.iter().map(move |family| (family, index)))
        .into_group_map();
    let counterparts = theirs
        .proteins
        .iter()
        .map(|protein| {
            protein
                .families
                .iter()
                .filter_map(|family| holders.get(family))
                .flatten()
                .copied()
                .unique()
                .collect_vec()
        })
        .collect_vec();
    let mut edges = Vec::new();
    for edge in EvidenceSource::new(name, network, &theirs.names(), run)?.edges {
        let (first, second) = (&counterparts[edge.a as usize], &counterparts[edge.b as usize]);
        let share = ((first.len() * second.len()) as f32).sqrt().recip();
        if share >= LEAST_SCORE {
            edges.extend(first.iter().cartesian_product(second).map(|(&a, &b)| Edge {
                a,
                b,
                weight: edge.weight * share,
            }));
        }
    }
    let carried = Network::of_used(&network.origin, &ours.ids(), edges);
    if carried.edges.is_empty() {
        return Err(Error::input(
            &network.origin,
            format!(
                "none of its pairs has both families in {}; annotate the two proteomes alike",
                ours.origin
            ),
        ));
    }
    Ok(with_weight(EvidenceSource::new(name, &carried, names, run)?, TRANSFER_WEIGHT))
}
