//! Judging ways to score pairs against benchmarks: on complexes, operons and families that training did not see, or by
//! the paper's random splits of the pairs.

mod comparators;
mod families;
mod pairs;

use serde::Serialize;

pub use self::comparators::Comparator;
use self::comparators::Feature;
use super::Profiles;
use super::labels::{Class, LabelledGenome, Labels, Pair, usable_pairs};
use crate::data::network::{Edge, Network};
use crate::error::require;
use crate::preset::Split;
use crate::{Result, Run, Set, Table};

/// How features are compared.
#[derive(Debug, Clone, Serialize)]
pub struct CompareOptions {
    /// What is held out.
    pub split: Split,
    /// What to compare; if empty, one of each kind. Others are tested against the first.
    #[serde(rename = "compare")]
    pub comparators: Vec<Comparator>,
    /// The folds of families, or the splits of pairs; by default 2 and 50.
    pub repeats: Option<usize>,
    /// The seed of all draws.
    pub seed: u64,
}

/// What a comparison takes beside the known pairs.
#[derive(Debug, Default)]
pub struct Extras {
    /// Whether each of the genome's proteins is left out of the test.
    pub excluded: Option<Vec<Option<bool>>>,
    /// Outside scores of pairs, by name.
    pub scores: Vec<(String, Network)>,
    /// Whole benchmarks, by name, against which each feature's calls are scored.
    pub benchmarks: Vec<(String, Network)>,
}

/// The data of a comparison.
#[derive(Debug, Clone, Copy)]
struct Inputs<'a> {
    /// The genome and its model.
    pub known: &'a LabelledGenome<'a>,
    /// The covered proteins.
    pub profiles: &'a Profiles,
    /// The covered proteins whose pairs are tested.
    pub tested: &'a Profiles,
    /// The classes of pairs.
    pub labels: &'a Labels,
    /// Outside scores of pairs of proteins, by name.
    pub scores: &'a [(String, Vec<Edge>)],
    /// Whole benchmarks, by name, against which each feature's calls are scored.
    pub benchmarks: &'a [(String, Set<Pair>)],
}

/// One line of the result.
#[derive(Debug, Clone)]
pub struct Standing {
    /// The feature.
    pub feature: String,
    /// Mean average precision of any interaction, or else the median F-score of indirect ones.
    pub broad: f64,
    /// The same of direct interactions.
    pub direct: f64,
}

/// How each feature did.
#[derive(Debug, Clone)]
pub struct Comparison {
    /// The headline figures.
    pub standings: Vec<Standing>,
    /// All figures.
    pub tables: Vec<Table>,
    /// The proteins whose pairs were tested.
    pub tested_proteins: usize,
}

/// Scores each comparator and each outside score.
pub fn compare(
    known: &LabelledGenome,
    extras: &Extras,
    options: &CompareOptions,
    run: &Run,
) -> Result<Comparison> {
    let (LabelledGenome { profiles, labels, .. }, names) = (known, known.genome.names());
    let is_excluded = |protein: u32| {
        extras
            .excluded
            .as_ref()
            .is_some_and(|marks| marks.get(protein as usize) == Some(&Some(true)))
    };
    let tested = profiles.filter(|protein| !is_excluded(protein));
    let score = |(name, network): &(String, Network)| {
        Ok((name.clone(), network.resolve_noted(&names, run)?))
    };
    let benchmark = |(name, network): &(String, Network)| {
        Ok((name.clone(), usable_pairs(std::slice::from_ref(network), &names, profiles, run)?))
    };
    let scores = &extras.scores.iter().map(score).collect::<Result<Vec<_>>>()?;
    let benchmarks = &extras.benchmarks.iter().map(benchmark).collect::<Result<Vec<_>>>()?;
    let (standings, tables) = compare_on(
        &Inputs { known, profiles, tested: &tested, labels, scores, benchmarks },
        options,
        run,
    )?;
    Ok(Comparison { standings, tables, tested_proteins: tested.covered() })
}

fn compare_on(
    inputs: &Inputs,
    options: &CompareOptions,
    run: &Run,
) -> Result<(Vec<Standing>, Vec<Table>)> {
    let &CompareOptions { split, repeats, seed, .. } = options;
    let mut comparators = options.comparators.clone();
    if comparators.is_empty() {
        comparators = Comparator::usual(inputs.known);
        comparators.retain(|comparator| split == Split::Families || comparator.omitted().is_none());
    }
    comparators.iter().try_for_each(|comparator| comparator.check(inputs.known))?;
    crate::limits::ensure_memory(
        "the comparison",
        30 * inputs.profiles.covered().pow(2),
        "give one genome's proteins",
    )?;
    let built = comparators.iter().map(|comparator| comparator.feature(inputs.known));
    let features =
        built.chain(inputs.scores.iter().map(|(name, edges)| Feature::outside(name, edges)));
    match split {
        Split::Families => {
            require!(
                inputs.benchmarks.is_empty(),
                "whole benchmarks are scored under `split=pairs`; add that, or use \
                 `scales evaluate prediction`"
            );
            require!(
                repeats.is_none_or(|folds| (2..=20).contains(&folds)),
                "the number of folds is out of range; choose 2 to 20 with `repeats`"
            );
            families::compare(inputs, features, repeats.unwrap_or(2), seed, run)
        }
        Split::Pairs => {
            require!(
                comparators.iter().all(|comparator| comparator.omitted().is_none()),
                "the predictor is judged only on families that it did not see; drop it, \
                 or use `split=families`"
            );
            require!(
                repeats.is_none_or(|splits| (1..=1000).contains(&splits)),
                "the number of splits is out of range; choose 1 to 1000 with `repeats`"
            );
            pairs::compare(inputs, features, repeats.unwrap_or(50), seed, run)
        }
    }
}

/// How often each true class was given each call.
type Confusion = [[usize; 3]; 3];

fn confusion_table(features: &[(String, Confusion)]) -> Table {
    let cells = itertools::iproduct!(features, Class::ALL, Class::ALL).collect::<Vec<_>>();
    Table::of("confusion", &cells)
        .text("feature", |cell| &cell.0.0)
        .text("truth", |cell| cell.1.name())
        .text("call", |cell| cell.2.name())
        .integer("pairs", |cell| cell.0.1[cell.1 as usize][cell.2 as usize])
        .build()
}
