//! From best hits to a model.

use itertools::Itertools;
use protscales_numerics::stats::quantiles;
use sha2::{Digest, Sha256};

use super::hits::BestHits;
use super::references::{Proteome, ReferenceProteomes, ensure_enough};
use super::search::Queries;
use crate::cache::{Kind, Slot};
use crate::data::counts::{Counts, GenomeCounts};
use crate::data::family::FamilyKind;
use crate::data::genome::Genome;
use crate::io::stored::MODEL_FORMAT_VERSION;
use crate::spectral::Model;
use crate::spectral::fit::{FitOptions, fit};
use crate::spectral::phylogeny::{Phylogeny, TaxaOrigin};
use crate::spectral::sequences::{FEWEST_ORTHOLOGS, cell};
use crate::text::{examples, share};
use crate::{Error, Result, Run};

/// Completeness is judged by this many of the genome's most widespread proteins, or by a tenth of all.
const MARKERS: usize = 100;
/// A reference is partial if it has under this share of the markers that the median one has.
const LEAST_COMPLETENESS: f64 = 0.8;
/// A genome of fewer proteins is a fragment, whose proteins would take each other's hits.
const FEWEST_PROTEINS: usize = 100;

/// For each query, the references that have an ortholog of it.
fn spread(rows: &[(&Proteome, BestHits)], queries: usize) -> Vec<usize> {
    let mut spread = vec![0; queries];
    for (_, hits) in rows {
        spread.iter_mut().zip(&hits.has_ortholog).for_each(|(sum, &has)| *sum += usize::from(has));
    }
    spread
}

fn drop_partial(rows: &mut Vec<(&Proteome, BestHits)>, queries: usize, run: &Run) {
    let spread = spread(rows, queries);
    let markers =
        (0..queries).sorted_by_key(|&query| !spread[query]).take(MARKERS.min(queries / 10));
    let markers = markers.collect_vec();
    let found =
        |hits: &BestHits| markers.iter().filter(|&&query| hits.has_ortholog[query]).count() as f64;
    let [median] = quantiles(rows.iter().map(|row| found(&row.1)).collect(), [0.5]);
    let given = rows.len();
    let partial =
        rows.extract_if(.., |row| found(&row.1) < LEAST_COMPLETENESS * median).collect_vec();
    if !partial.is_empty() {
        run.note(format!(
            "left out of the references: {} that lack over a fifth of the most widespread proteins, and so are incomplete or not bacterial ({})",
            share(partial.len(), given),
            examples(partial.iter().map(|row| &row.0.name))
        ));
    }
}

/// The scores of the queries that enough references have, each relative to its highest.
fn counts(rows: &[(&Proteome, BestHits)], queries: &Queries) -> Counts {
    let spread = spread(rows, queries.sequences.len());
    let kept = spread.iter().positions(|&references| references >= FEWEST_ORTHOLOGS).collect_vec();
    let mut highest = vec![f32::MIN_POSITIVE; spread.len()];
    for (_, hits) in rows {
        highest.iter_mut().zip(&hits.scores).for_each(|(most, score)| *most = most.max(*score));
    }
    let genome = |(_, hits): &(_, BestHits)| {
        let cells =
            kept.iter().map(|&own| cell(hits.scores[own] / highest[own], hits.has_ortholog[own]));
        GenomeCounts::of_dense(&cells.collect_vec())
    };
    Counts {
        family_kind: FamilyKind::Sequence,
        names: rows.iter().map(|row| row.0.name.clone()).collect(),
        families: kept
            .iter()
            .filter_map(|&own| Some(queries.sequences.get_index(own)?.0.clone()))
            .collect(),
        genomes: rows.iter().map(genome).collect(),
    }
}

impl ReferenceProteomes {
    /// The model of a genome's proteins across these proteomes.
    pub fn model(&self, genome: &Genome, options: &FitOptions, run: &Run) -> Result<Model> {
        let queries = Queries::new(genome);
        let count = queries.sequences.len();
        if count < FEWEST_PROTEINS {
            let remedy = match count {
                0 => "give them with `proteins`",
                _ => "give all proteins of the genome, and choose among them with `query`",
            };
            return Err(Error::input(
                &genome.origin,
                format!(
                    "it has {count} protein sequences, too few to compare with `references`; {remedy}"
                ),
            ));
        }
        let homologs = queries.homologs(run)?;
        let mut rows =
            self.proteomes.iter().zip(queries.search(&self.proteomes, run)?).collect_vec();
        drop_partial(&mut rows, count, run);
        ensure_enough(rows.len(), self.proteomes.len(), run)?;
        let counts = counts(&rows, &queries);
        if counts.families.len() < FEWEST_PROTEINS {
            return Err(Error::Data(format!(
                "only {} proteins of {} have orthologs in {FEWEST_ORTHOLOGS} references or more; add genomes of its own phylum and family to `references`",
                share(counts.families.len(), count),
                genome.origin
            )));
        }

        let references = rows
            .iter()
            .map(|(own, _)| (&own.name, &own.summary.digest, own.lineage()))
            .collect_vec();
        let recipe =
            serde_json::json!([MODEL_FORMAT_VERSION, options, references, counts.families]);
        let cells = counts.genomes.iter().fold(Sha256::new(), |hasher, own| {
            hasher.chain_update(bytemuck::cast_slice(&own.counts))
        });
        let slot = Slot::new(Kind::Model, &[recipe.to_string().as_bytes(), &cells.finalize()]);
        let make = |run: &Run| {
            let digest =
                |query: u32| queries.sequences.get_index(query as usize).map(|own| &own.0[..]);
            let pairs = homologs
                .pairs
                .iter()
                .filter_map(|&(a, b, share)| Some((digest(a)?, digest(b)?, share)));
            let model = fit(counts, options, run)?.with_homologs(pairs, &homologs.program);
            // The references are in the order of their names, as the model's genomes are.
            let lineages = references.iter().map(|own| own.2.as_ref()).collect_vec();
            let phylogeny = Phylogeny::new(&model, &lineages, TaxaOrigin::Names);
            Ok(model.with_phylogeny(phylogeny))
        };
        slot.load_or_make((Model::from_store, Model::to_store), make, run)
    }
}
