//! Where along the spectrum each kind of signal lies, and the settings that follow from it.

mod calibrate;
mod curves;
mod lineages;
mod tables;

use protscales_numerics::stats::Line;
use serde::Serialize;

pub use self::calibrate::NullWindow;
pub use self::curves::Curve;
use self::lineages::Lineages;
use super::labels::Pair;
use super::{Model, Profiles, Reference, Settings, fit};
use crate::data::genome::Genome;
use crate::error::require;
use crate::{Procedure, Result, Run, Set};

/// The benchmark whose signal sets the end of the pathway band.
pub const INDIRECT: &str = "indirect";

/// How the spectrum is examined.
#[derive(Debug, Clone, Serialize)]
pub struct SpectrumOptions {
    /// The paper sums all information above the null's mean, and the default only that which clears
    /// the null. `None` follows the model.
    #[serde(rename = "preset")]
    pub procedure: Option<Procedure>,
    /// The bootstraps of each rank of taxonomy.
    pub taxonomy_bootstraps: usize,
    /// The bootstraps of each benchmark of proteins.
    pub protein_bootstraps: usize,
    /// Also fit again with at most this many genomes of each genus, and measure that.
    pub subsample: Option<usize>,
    /// The share of unrelated pairs that may pass the calibrated threshold.
    pub error_rate: f64,
    /// The seed of all draws.
    pub seed: u64,
}

impl Default for SpectrumOptions {
    fn default() -> Self {
        Self {
            procedure: None,
            taxonomy_bootstraps: 100,
            protein_bootstraps: 1000,
            subsample: None,
            error_rate: 0.01,
            seed: 0,
        }
    }
}

impl SpectrumOptions {
    /// The same options with this many bootstraps of every curve, if a number is given.
    #[must_use]
    pub fn with_bootstraps(self, bootstraps: Option<usize>) -> Self {
        bootstraps.map_or(self.clone(), |count| Self {
            taxonomy_bootstraps: count,
            protein_bootstraps: count,
            ..self
        })
    }
}

/// A proteome, and named sets of its pairs.
pub type Benchmarks<'a> = (&'a Genome, &'a [(String, Set<Pair>)]);

/// What the spectrum of a model holds.
#[derive(Debug)]
pub struct Spectrum<'a> {
    model: &'a Model,
    lineages: Option<Lineages<'a>>,
    /// The line through the logarithms of component and variance.
    pub power_law: Line,
    /// The information along the spectrum, of all genomes and then of the subsample.
    pub curves: Vec<Curve>,
    /// The correlations of random pairs.
    pub nulls: Vec<NullWindow>,
    /// The settings that these results call for.
    pub settings: Settings,
    /// Whether the ends of phylogeny and of pathways were measured. Otherwise they are the model's.
    pub measured: [bool; 2],
}

/// Measures a model's spectrum against a taxonomy of its genomes and against benchmarks of pairs.
pub fn spectrum<'a>(
    reference: &'a Reference,
    benchmarks: Option<Benchmarks>,
    options: &SpectrumOptions,
    run: &Run,
) -> Result<Spectrum<'a>> {
    let (model, taxonomy) = (reference.model(), reference.taxonomy());
    let &SpectrumOptions { subsample, error_rate, seed, .. } = options;
    require!(
        (1e-4..=0.2).contains(&error_rate),
        "error rate {error_rate} is out of range; choose 0.0001 to 0.2"
    );
    require!(
        [options.taxonomy_bootstraps, options.protein_bootstraps]
            .iter()
            .all(|count| (1..=20_000).contains(count)),
        "the number of bootstraps is out of range; choose 1 to 20,000"
    );
    require!(
        subsample.is_none_or(|most| most > 0 && taxonomy.is_some()),
        "subsampling keeps one genome or more of each genus; give `taxonomy`, and a \
         `subsample` of 1 or more"
    );
    let procedure = options.procedure.unwrap_or(model.settings().procedure);

    let lineages = taxonomy.map(|taxonomy| Lineages::new(model, taxonomy, run)).transpose()?;
    let mut curves =
        curves::measure(model, lineages.as_ref(), benchmarks, procedure, options, run)?;
    let rows = match benchmarks {
        Some((proteome, _)) => Profiles::new(model, proteome)?,
        None => Profiles::of_families(model),
    };
    let ends = calibrate::measured_ends(&curves, procedure);
    let measured = ends.map(|end| end.is_some());
    let (settings, nulls) = calibrate::calibrate(model, &rows, ends, options, run)?;

    if let (Some(most), Some(lineages), Some(taxonomy)) = (subsample, &lineages, taxonomy) {
        let counts = model.counts_of(&lineages.subsample(most, seed));
        let again = fit::FitOptions {
            procedure: Procedure::that_fitted(model.header.log_counts || model.is_of_sequences()),
            components: model.rank(),
            least_prevalence: model.header.least_prevalence,
        };
        let smaller = fit::fit(counts, &again, run)?;
        run.note(format!(
            "the subsample has {} genomes",
            crate::text::share(smaller.genomes().len(), model.genomes().len())
        ));
        let lineages = Lineages::new(&smaller, taxonomy, &Run::silent())?;
        curves.extend(
            curves::measure(&smaller, Some(&lineages), benchmarks, procedure, options, run)?
                .into_iter()
                .map(|curve| Curve { subsampled: true, ..curve }),
        );
    }
    // Points are evenly spaced in the logarithm, or the many small components would set the slope.
    let shares: Vec<f64> = model.variance_shares().collect();
    let components = std::iter::successors(Some(1_usize), |k| Some(k + k.div_ceil(10)))
        .take_while(|&k| k <= shares.len());
    let power_law = Line::through(
        &components.map(|k| ((k as f64).ln(), shares[k - 1].ln())).collect::<Vec<_>>(),
    );
    Ok(Spectrum { model, lineages, power_law, curves, nulls, settings, measured })
}

impl Spectrum<'_> {
    /// The same model with the calibrated settings.
    pub fn calibrated_model(&self) -> Model {
        let mut model = self.model.with_settings(self.settings.clone());
        let header = std::sync::Arc::make_mut(&mut model.header);
        header.calibrated = true;
        header.measured_bands =
            [0, 1].map(|band| header.measured_bands[band] || self.measured[band]);
        model
    }
}
