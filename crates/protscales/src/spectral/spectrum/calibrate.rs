//! Bands from the curves, and the window and threshold from the correlations of random pairs.

use itertools::Itertools;
use protscales_numerics::random::stream;
use protscales_numerics::stats::{deviation, quantiles};
use protscales_numerics::window::{Slide, Window, standardise};
use rayon::prelude::*;

use super::{Curve, INDIRECT, SpectrumOptions};
use crate::spectral::settings::bands;
use crate::spectral::{Model, Profiles, Settings};
use crate::{Procedure, Result, Run};

const RANDOM_PAIRS: usize = 50_000;
const FEWEST_PAIRS: usize = 1000;
/// Leaves the band of complexes a hundred of the paper's 3,000 components.
const LATEST_PATHWAYS_END: usize = 2900;
const WIDTHS: [usize; 6] = [11, 21, 51, 101, 151, 201];
/// The calibrated window is the narrowest whose threshold stays below this. A narrower one resolves
/// depth better, but needs a threshold that true partners no longer reach.
const HIGHEST_THRESHOLD: f64 = 0.3;

/// The correlations of random pairs that share no family, in one window.
#[derive(Debug, Clone)]
pub struct NullWindow {
    /// The window.
    pub window: Window,
    /// Their standard deviation.
    pub deviation: f64,
    /// The correlation that the chosen share of them exceeds.
    pub threshold: f64,
    /// The share that exceeds the model's own threshold.
    pub passing: f64,
}

/// Where phylogeny and pathways end, if the curves tell.
pub(super) fn measured_ends(curves: &[Curve], procedure: Procedure) -> [Option<usize>; 2] {
    let indirect = |share| {
        curves.iter().find(|curve| !curve.is_taxonomy && curve.name == INDIRECT)?.reaches(share)
    };
    let ranks = curves
        .iter()
        .filter(|curve| curve.is_taxonomy)
        .filter_map(|curve| curve.reaches(0.75))
        .sorted()
        .collect_vec();
    let taxonomy =
        ranks.get(ranks.len() / 2).copied().filter(|_| procedure.ends_phylogeny_by_taxonomy);
    [taxonomy.or(indirect(0.25).map(|start| start - 1)), indirect(0.75)]
}

/// The ends of the first two bands. Those that were not measured stay the model's own.
fn band_ends(model: &Model, [phylogeny, pathways]: [Option<usize>; 2]) -> (usize, usize) {
    let ([first, second, _], rank) = (model.settings().bands, model.rank());
    let phylogeny = phylogeny.unwrap_or(first.last).clamp(2, rank / 4);
    (
        phylogeny,
        pathways
            .unwrap_or(second.last)
            .max(2 * phylogeny)
            .min(3 * rank / 4)
            .min(LATEST_PATHWAYS_END),
    )
}

pub(super) fn calibrate(
    model: &Model,
    rows: &Profiles,
    ends: [Option<usize>; 2],
    options: &SpectrumOptions,
    run: &Run,
) -> Result<(Settings, Vec<NullWindow>)> {
    let (rank, (phylogeny, pathways)) = (model.rank(), band_ends(model, ends));
    let count = RANDOM_PAIRS.max((100.0 / options.error_rate) as usize);
    let pairs = rows.draw_pairs(count, |_| true, &mut stream(options.seed, usize::MAX));
    let pairs =
        pairs.into_iter().filter_map(|pair| rows.of_pair(pair)).sorted_unstable().collect_vec();
    if pairs.len() < FEWEST_PAIRS {
        return Err(crate::Error::Data(format!(
            "the proteome has {} pairs that share no family, too few to calibrate on; \
             give a whole proteome, or none",
            pairs.len()
        )));
    }
    let vectors = model.vectors(&rows.families);
    let null = |window: Window| {
        let rows = standardise(&vectors, window);
        let correlations = pairs.iter().map(|&(a, b)| f64::from(rows.dot(a, b))).collect_vec();
        let passing = correlations.iter().filter(|&&r| r > model.settings().slide.threshold).count()
            as f64
            / pairs.len() as f64;
        NullWindow {
            window,
            deviation: deviation(&correlations),
            passing,
            threshold: quantiles(correlations, [1.0 - options.error_rate])[0],
        }
    };
    run.progress.begin("Measuring random pairs", 0);
    let starts =
        std::iter::successors(Some(1), |start| Some(2 * start)).take_while(|&start| start < rank);
    let windows = WIDTHS
        .into_iter()
        .cartesian_product(starts)
        .map(|(width, start)| Window::new(start, start + width - 1));
    let nulls = windows
        .filter(|window| window.fits(rank))
        .collect_vec()
        .into_par_iter()
        .map(null)
        .collect();
    run.progress.advance(0)?;

    // A window must leave room to slide.
    let widths = (11..=((rank - phylogeny) / 3).clamp(11, 301)).step_by(10).collect_vec();
    let first = |width: usize| null(Window::new(phylogeny + 1, phylogeny + width));
    let narrowest = widths.partition_point(|&width| first(width).threshold > HIGHEST_THRESHOLD);
    let chosen = first(widths[narrowest.min(widths.len() - 1)]);
    let slide = Slide {
        start: chosen.window,
        threshold: ((chosen.threshold * 1e3).round() / 1e3).clamp(0.01, 0.99),
    };
    let settings = Settings {
        hub_rank: model.settings().hub_rank,
        ..Settings::around(slide, bands(phylogeny, pathways, rank), rank)
    };
    settings.check(rank)?;
    Ok((settings, nulls))
}
