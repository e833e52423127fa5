//! Sources that need no experiment on the organism: predictions, gene order and other species.

use itertools::Itertools;
use protscales_numerics::stats::sigmoid;

use super::EvidenceSource;
use crate::data::genome::Genome;
use crate::data::names::Names;
use crate::data::network::{Edge, Network};
use crate::{Error, Result, Run};

const PREDICTION_WEIGHT: f64 = 1.0;
const NEIGHBOURHOOD_WEIGHT: f64 = 0.4;
const TRANSFER_WEIGHT: f64 = 0.5;
/// Adjacent genes on one strand are as likely as not to share an operon at this gap, in bases.
const EVEN_GAP: f32 = 60.0;
/// The score is multiplied by this for each gene that lies between the two.
const PER_GENE: f32 = 0.7;
const LOG_ODDS_WITHOUT_GAP: f32 = 2.0;
const LEAST_SCORE: f32 = 0.1;

fn with_weight(source: EvidenceSource, usual: f64) -> EvidenceSource {
    EvidenceSource { usual: Some(usual), ..source }
}

/// The predicted interactions, with their probabilities of binding as they are.
pub fn prediction(network: &Network, names: &Names, run: &Run) -> Result<EvidenceSource> {
    Ok(with_weight(EvidenceSource::new("prediction", network, names, run)?, PREDICTION_WEIGHT))
}

/// Gene neighbourhood: genes that follow each other closely on one strand, as those of an operon do.
/// Each step is scored by a logistic function of its intergenic distance (Salgado et al. 2000).
pub fn neighbourhood(genome: &Genome, names: &Names, run: &Run) -> Result<EvidenceSource> {
    let mut edges = Vec::new();
    for order in genome.gene_orders() {
        for (place, first) in order.genes.iter().enumerate() {
            let mut score = PER_GENE.recip();
            for (next, gap) in order.following(place) {
                score *= PER_GENE * sigmoid(LOG_ODDS_WITHOUT_GAP * (1.0 - gap as f32 / EVEN_GAP));
                if next.locus.forward != first.locus.forward || score < LEAST_SCORE {
                    break;
                }
                edges.push(Edge { a: first.protein, b: next.protein, weight: score });
            }
        }
    }
    let labels = genome.proteins.iter().zip(genome.indices_in(names));
    let labels = labels
        .map(|(protein, known)| known.map_or(protein.id(), |known| names.id(known)).to_string());
    Ok(with_weight(
        EvidenceSource::new(
            "neighbourhood",
            &Network::of_used(&genome.origin, &labels.collect_vec(), edges),
            names,
            run,
        )?,
        NEIGHBOURHOOD_WEIGHT,
    ))
}

/// Interologs (Walhout et al. 2000): another species' interactions, carried to the proteins that share their families. The score
/// falls with the number of paralogs that could be meant.
pub fn transfer(
    name: &str,
    network: &Network,
    theirs: &Genome,
    ours: &Genome,
    names: &Names,
    run: &Run,
) -> Result<EvidenceSource> {
    let holders = ours.proteins_by_family();
    let counterparts = theirs
        .proteins
        .iter()
        .map(|protein| {
            protein
                .families
                .iter()
                .filter_map(|family| holders.get(family.as_str()))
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
