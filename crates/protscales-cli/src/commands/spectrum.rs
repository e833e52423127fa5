use clap::{ArgGroup, Args};
use itertools::Itertools;
use protscales::data::names::Names;
use protscales::io::{self, Source};
use protscales::report::{Page, View};
use protscales::spectral::Profiles;
use protscales::spectral::labels::{Pair, usable_pairs};
use protscales::spectral::spectrum::{Curve, INDIRECT, Spectrum, SpectrumOptions, spectrum};
use protscales::{Error, Preset, Result, Set};
use serde_json::json;

use crate::arguments::{Folder, Named, ProteomeOptions, preset, read_annotation, read_named};
use crate::context::Context;
use crate::outcome::{Outcome, Product};

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("of_proteome").args(["genome", "format", "sheet"]).multiple(true).requires("proteome"))]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// The lineages of the model's genomes: a column per rank, or GTDB or NCBI strings
    #[arg(long, value_name = "FILE")]
    taxonomy: Option<Source>,
    /// The annotation of the genome that the benchmarks are of
    #[arg(long, value_name = "FILE")]
    proteome: Option<Source>,
    /// Pairs that bind
    #[arg(long, value_name = "FILE", requires = "proteome")]
    direct: Vec<Source>,
    /// Pairs that work together without binding; they set the end of the pathway band
    #[arg(long, value_name = "FILE", requires = "proteome")]
    indirect: Vec<Source>,
    /// Any other benchmark of pairs
    #[arg(long, value_name = "NAME=FILE", requires = "proteome")]
    benchmark: Vec<Named>,
    /// Also fit again with at most N genomes of each genus, and measure that
    #[arg(long, value_name = "N", requires = "taxonomy")]
    subsample: Option<usize>,
    /// The share of unrelated pairs that may pass the calibrated threshold
    #[arg(long, value_name = "SHARE", default_value_t = SpectrumOptions::default().error_rate)]
    error_rate: f64,
    /// The bootstraps of each curve [default: 100 for taxonomy, 1000 for proteins]
    #[arg(long, value_name = "N")]
    bootstraps: Option<usize>,
    /// `paper` sums all information; `default` only what clears the null [default: the model's]
    #[arg(long, value_parser = preset())]
    preset: Option<Preset>,
    /// Write no calibrated.scales, which is as large as the model
    #[arg(long)]
    no_model: bool,
    /// The seed of all draws
    #[arg(long, value_name = "N", default_value_t = SpectrumOptions::default().seed)]
    seed: u64,
    #[command(flatten)]
    options: ProteomeOptions,
}

impl Arguments {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        let run = &context.run;
        let mut outputs = vec!["variance", "genomes", "information", "placement", "null"];
        outputs.extend((!self.no_model).then_some("calibrated.scales"));
        self.folder.fill("spectrum", &outputs, run, || {
            let usual = SpectrumOptions::default();
            let parameters = SpectrumOptions {
                procedure: self.preset.map(Into::into),
                taxonomy_bootstraps: self.bootstraps.unwrap_or(usual.taxonomy_bootstraps),
                protein_bootstraps: self.bootstraps.unwrap_or(usual.protein_bootstraps),
                subsample: self.subsample,
                error_rate: self.error_rate,
                seed: self.seed,
            };
            let taxonomy = self
                .taxonomy
                .as_ref()
                .map(|source| io::read_taxonomy(&context.source(source), run))
                .transpose()?;
            let (model, names) = self.options.load(self.preset, context)?;
            let read = |source| {
                let proteome = read_annotation(
                    &self.options.source(source, context),
                    Some(model.family_kind()),
                    names.as_ref(),
                    run,
                )?;
                let (names, profiles) = (proteome.names(), Profiles::new(&model, &proteome)?);
                self.benchmarks(&names, &profiles, context).map(|pairs| (proteome, pairs))
            };
            let benchmarks = self.proteome.as_ref().map(read).transpose()?;
            let found = spectrum(
                &model,
                taxonomy.as_ref(),
                benchmarks.as_ref().map(|(proteome, pairs)| (proteome, &pairs[..])),
                &parameters,
                run,
            )?;
            Ok(Outcome {
                summary: summary(&found),
                tables: found.tables(),
                page: Page {
                    view: View::Spectrum,
                    ..Page::titled("Information along the spectrum")
                },
                product: (!self.no_model).then(|| {
                    ("calibrated.scales", Product::Stored(found.calibrated_model().to_store()))
                }),
                parameters: json!(parameters),
                results: json!({
                    "power_law_exponent": found.power_law.slope,
                    "power_law_r_squared": found.power_law.r_squared,
                    "settings": model.settings(),
                    "calibrated": found.settings,
                    "bands_measured": {"phylogeny": found.measured[0], "pathways": found.measured[1]},
                }),
                ..Outcome::default()
            })
        })
    }

    fn benchmarks(
        &self,
        names: &Names,
        profiles: &Profiles,
        context: &Context,
    ) -> Result<Vec<(String, Set<Pair>)>> {
        let pairs = |sources: &[Source]| {
            let networks: Vec<_> =
                sources.iter().map(|source| context.network(source)).try_collect()?;
            usable_pairs(&networks, names, profiles, &context.run)
        };
        let classes = [(INDIRECT, &self.indirect), ("direct", &self.direct)]
            .into_iter()
            .filter(|class| !class.1.is_empty());
        let mut all: Vec<(String, _)> = classes
            .map(|(name, sources)| pairs(sources).map(|pairs| (name.into(), pairs)))
            .try_collect()?;
        all.extend(read_named(&self.benchmark, |source| pairs(std::slice::from_ref(source)))?);
        match all.iter().map(|benchmark| &benchmark.0).duplicates().next() {
            Some(name) => Err(Error::Parameter(format!(
                "--{name} and a benchmark have one name; rename the benchmark, as in NAME=FILE"
            ))),
            None => Ok(all),
        }
    }
}

fn summary(found: &Spectrum) -> String {
    let place = |curve: &Curve| {
        let place = match [0.25, 0.5, 0.75].map(|share| curve.reaches(share)) {
            [Some(low), Some(median), Some(high)] => {
                format!("median component {median}, quartiles {low} and {high}")
            }
            _ => "nothing clears the null".into(),
        };
        format!(
            "  {:18} {place}{}\n",
            protscales::text::clip(&curve.name, 40),
            if curve.subsampled { " (subsample)" } else { "" }
        )
    };
    let ([phylogeny, pathways, complexes], slide) = (found.settings.bands, found.settings.slide);
    let origin = |band: usize, remedy: &str| match found.measured[band] {
        true => "measured".into(),
        false => format!("the model's own end, which {remedy} would measure"),
    };
    let [phylogeny_origin, pathways_origin] = [origin(0, "--taxonomy"), origin(1, "--indirect")];
    format!(
        "Variance falls as component^{:.2} (R² {:.2}).\n{}Bands: phylogeny {phylogeny} \
         ({phylogeny_origin}), pathways {pathways} ({pathways_origin}), complexes {complexes}.\n\
         Calibrated first window {}, threshold {}.",
        found.power_law.slope,
        found.power_law.r_squared,
        found.curves.iter().map(place).collect::<String>(),
        slide.start,
        slide.threshold,
    )
}
