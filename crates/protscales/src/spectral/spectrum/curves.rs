//! Mutual information between each benchmark and the correlation in each narrow window.

use itertools::Itertools;
use protscales_numerics::Matrix;
use protscales_numerics::information::{self, Contrast, Estimate, WIDTH};
use protscales_numerics::random::stream;
use protscales_numerics::stats::{mean, quantiles};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::lineages::Lineages;
use super::{Benchmarks, SpectrumOptions};
use crate::data::taxonomy::RANKS;
use crate::spectral::labels::Pair;
use crate::spectral::settings::PAPER_LAST;
use crate::spectral::{Model, Profiles};
use crate::{Error, Procedure, Result, Run};

/// The pairs of a benchmark that are used, at most and at least.
const MOST_PAIRS: usize = 10_000;
const FEWEST_PAIRS: usize = 20;
/// Bootstraps draw from this many times as many pairs outside the benchmark.
const OUTSIDE: usize = 2;

/// Information is significant above this quantile of the null's windows.
const NULL_QUANTILE: f64 = 0.999;

/// The information on one benchmark along the spectrum.
#[derive(Debug, Clone)]
pub struct Curve {
    /// A rank of taxonomy, or the name of a benchmark.
    pub name: String,
    /// Whether its pairs are of genomes.
    pub is_taxonomy: bool,
    /// Whether it is of the subsampled genomes.
    pub subsampled: bool,
    /// The pairs of either kind in each bootstrap.
    pub pairs: usize,
    pub(super) observed: Vec<Estimate>,
    pub(super) null: Vec<Estimate>,
    /// The share of all signal up to each window; NaN if there is none.
    pub(super) cumulative: Vec<f64>,
}

impl Curve {
    /// The component in the middle of a window.
    pub(super) fn centre(window: usize) -> usize {
        window + WIDTH.div_ceil(2)
    }

    /// The component by which this share of the signal has come, if there is any signal.
    pub fn reaches(&self, share: f64) -> Option<usize> {
        self.cumulative.iter().position(|&reached| reached >= share).map(Self::centre)
    }
}

fn accumulate(observed: &[Estimate], null: &[Estimate], procedure: Procedure) -> Vec<f64> {
    // After shuffling, all windows have the same distribution, so together they are a sample of the null.
    let (usual, [highest]) = (
        mean(null.iter().map(|null| null.mean)),
        quantiles(null.iter().map(|null| null.mean).collect(), [NULL_QUANTILE]),
    );
    let signal =
        observed.iter().zip(null).map(|(observed, null)| match procedure.sums_only_significant {
            false => observed.mean - null.mean,
            true => (observed.mean - usual) * f64::from(observed.low > highest),
        });
    let mut sum = 0.0;
    let sums = signal.map(|bits| {
        sum += bits;
        sum
    });
    let sums = sums.collect_vec();
    sums.into_iter().map(|reached| if sum > 0.0 { reached / sum } else { f64::NAN }).collect()
}

/// The curves of named contrasts between the rows of `vectors`.
fn curves(
    mut vectors: Matrix,
    named: Vec<(String, Contrast)>,
    is_taxonomy: bool,
    procedure: Procedure,
    seed: u64,
    run: &Run,
) -> Result<Vec<Curve>> {
    let (names, contrasts): (Vec<_>, Vec<_>) = named.into_iter().unzip();
    run.progress.begin(
        if is_taxonomy { "Measuring taxonomy" } else { "Measuring benchmarks" },
        2 * vectors.columns(),
    );
    let observed = information::curves(&vectors, &contrasts, run.progress)?;
    vectors
        .par_rows_mut()
        .enumerate()
        .for_each(|(number, row)| row.shuffle(&mut stream(seed ^ 0x5EED, number)));
    let null = information::curves(&vectors, &contrasts, run.progress)?;
    let curve =
        |(name, contrast, observed, null): (String, Contrast, Vec<Estimate>, Vec<Estimate>)| {
            Curve {
                name,
                is_taxonomy,
                subsampled: false,
                pairs: contrast.pairs_drawn(),
                cumulative: accumulate(&observed, &null, procedure),
                observed,
                null,
            }
        };
    Ok(itertools::izip!(names, contrasts, observed, null).map(curve).collect())
}

pub(super) fn measure(
    model: &Model,
    lineages: Option<&Lineages>,
    benchmarks: Option<Benchmarks>,
    procedure: Procedure,
    options: &SpectrumOptions,
    run: &Run,
) -> Result<Vec<Curve>> {
    let (seed, rank, mut found) = (options.seed, model.rank(), Vec::new());
    let leading = |rows: &[f32]| {
        Matrix::from_rows(rows.len() / rank, rank.min(PAPER_LAST), |i, row| {
            row.copy_from_slice(&rows[i * rank..][..row.len()])
        })
    };
    let contrast = |[mut inside, outside]: [Vec<Pair>; 2], bootstraps: usize, task: usize| {
        inside.truncate(outside.len().min(MOST_PAIRS));
        (inside.len() >= FEWEST_PAIRS)
            .then(|| Contrast::new(inside, outside, bootstraps, &mut stream(!seed, task)))
    };
    if let Some(lineages) = lineages {
        let mut named = Vec::new();
        for (rank, name) in RANKS.iter().enumerate() {
            match contrast(
                lineages.draw(rank, MOST_PAIRS, OUTSIDE, &mut stream(seed, rank)),
                options.taxonomy_bootstraps,
                rank,
            ) {
                Some(contrast) => named.push((name.to_string(), contrast)),
                None => run.note(format!(
                    "{name} is left out: fewer than {FEWEST_PAIRS} pairs of genomes have the same taxon at this rank, or too few have different ones"
                )),
            }
        }
        found.extend(curves(leading(model.u()), named, true, procedure, seed, run)?);
    }
    if let Some((proteome, benchmarks)) = benchmarks {
        let (profiles, mut named) = (Profiles::new(model, proteome)?, Vec::new());
        for ((name, pairs), task) in benchmarks.iter().zip(RANKS.len()..) {
            let mut random = stream(seed, task);
            let mut inside =
                pairs.iter().copied().filter(|&pair| profiles.can_score(pair)).collect_vec();
            inside.shuffle(&mut random);
            let outside = profiles.draw_pairs(
                OUTSIDE * inside.len().min(MOST_PAIRS),
                |pair| !pairs.contains(&pair),
                &mut random,
            );
            let too_few = Error::Data(format!(
                "benchmark {name} has {} usable pairs, and {FEWEST_PAIRS} are needed; \
                 give more, or leave it out",
                inside.len()
            ));
            let rows = |pairs: Vec<Pair>| {
                pairs
                    .into_iter()
                    .filter_map(|pair| profiles.of_pair(pair))
                    .map(|(a, b)| (a as u32, b as u32))
                    .collect()
            };
            named.push((
                name.clone(),
                contrast([inside, outside].map(rows), options.protein_bootstraps, task)
                    .ok_or(too_few)?,
            ));
        }
        found.extend(curves(
            model.leading_vectors(&profiles.families, rank.min(PAPER_LAST)),
            named,
            false,
            procedure,
            seed,
            run,
        )?);
    }
    Ok(found)
}
