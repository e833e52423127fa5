//! Measuring and calibrating a model's spectrum.

use itertools::Itertools;
use serde_json::json;

use super::Request;
use super::comparison::Comparison;
use super::destination::OutputFolder;
use super::genomes::GenomeInputs;
use super::inputs::{Named, read_named, read_networks};
use super::outcome::{Outcome, Product};
use crate::error::require;
use crate::io::{self, Source};
use crate::report::{Page, View};
use crate::spectral::labels::{Pair, usable_pairs};
use crate::spectral::spectrum::{Curve, INDIRECT, Spectrum, SpectrumOptions, spectrum};
use crate::spectral::{Model, Profiles};
use crate::{Error, Genome, Result, Run, Set};

/// Measures information along a model's spectrum, and calibrates the model.
#[derive(Debug, Clone, Default)]
pub struct SpectrumRequest {
    /// The lineages of the model's genomes.
    pub taxonomy: Option<Source>,
    /// The annotation of the genome that the benchmarks are of.
    pub genome: Option<Source>,
    /// How a genome is read, and against which model.
    pub inputs: GenomeInputs,
    /// Pairs that bind.
    pub direct: Vec<Source>,
    /// Pairs that work together without binding. They set the end of the pathway band.
    pub indirect: Vec<Source>,
    /// Any other benchmarks of pairs.
    pub benchmarks: Vec<Named>,
    /// Whether to leave out the calibrated model, which is as large as the model.
    pub no_model: bool,
    /// How the spectrum is measured.
    pub options: SpectrumOptions,
    /// Where the results are written.
    pub output: OutputFolder,
}

impl Request for SpectrumRequest {
    fn run(self, run: &Run) -> Result<Outcome> {
        let has_pairs = self.direct.len() + self.indirect.len() + self.benchmarks.len() > 0;
        require!(
            self.genome.is_some() || !has_pairs && !self.inputs.needs_genome(),
            "benchmarks, references and reading options need a genome; give it with `proteome`"
        );
        let mut outputs = vec!["variance", "genomes", "information", "placement", "null"];
        outputs.extend((!self.no_model).then_some("calibrated.scales"));
        self.output.fill("spectrum", &outputs, run, || {
            let taxonomy = self.taxonomy.as_ref().map(|source| io::read_taxonomy(source, run)).transpose()?;
            let reader = self.inputs.reader(false, run)?;
            let preset = self.options.procedure.map(Into::into);
            let comparison = Comparison::of_one_model(&self.inputs, self.genome.as_slice(), preset, run)?;
            let genome = self.genome.as_ref().map(|source| reader.read(source, comparison.needs(), run)).transpose()?;
            let reference = comparison.reference(genome.as_ref().unwrap_or(&Genome::default()), run)?.with_taxonomy(taxonomy);
            let model = reference.model();
            let pairs = genome.as_ref().map(|genome| self.read_benchmarks(model, genome, run)).transpose()?;
            let benchmarks = genome.as_ref().zip(pairs.as_deref());
            let found = spectrum(&reference, benchmarks, &self.options, run)?;
            Ok(Outcome {
                summary: summary(&found),
 methods: [super::methods::model(model), format!("In windows of five components, we measured the mutual information between the correlation of pairs and each benchmark, with intervals from bootstraps and a shuffled null (seed {}). The threshold was set so that a share of {} of random pairs exceeded it.", self.options.seed, self.options.error_rate)].into_iter().collect(),
                tables: found.tables(),
                page: Page {
                    view: View::Spectrum,
                    ..Page::titled("Information along the spectrum")
                },
                product: (!self.no_model).then(|| {
                    ("calibrated.scales", Product::Stored(found.calibrated_model().to_store()))
                }),
                parameters: json!(self.options),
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
}

impl SpectrumRequest {
    fn read_benchmarks(
        &self,
        model: &Model,
        genome: &Genome,
        run: &Run,
    ) -> Result<Vec<(String, Set<Pair>)>> {
        let (names, profiles) = (genome.names(), Profiles::new(model, genome)?);
        let pairs = |sources: &[Source]| {
            usable_pairs(&read_networks(sources, run)?, &names, &profiles, run)
        };
        let classes = [(INDIRECT, &self.indirect), ("direct", &self.direct)]
            .into_iter()
            .filter(|class| !class.1.is_empty());
        let mut all: Vec<(String, _)> = classes
            .map(|(name, sources)| pairs(sources).map(|pairs| (name.into(), pairs)))
            .try_collect()?;
        all.extend(read_named(&self.benchmarks, |source| pairs(std::slice::from_ref(source)))?);
        match all.iter().map(|benchmark| &benchmark.0).duplicates().next() {
            Some(name) => Err(Error::Parameter(format!(
                "`{name}` and a benchmark have the same name; rename the benchmark, as in NAME=FILE"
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
            _ => "no more information than by chance".into(),
        };
        format!(
            "  {:18} {place}{}\n",
            crate::text::clip(&curve.name, 40),
            if curve.subsampled { " (subsample)" } else { "" }
        )
    };
    let ([phylogeny, pathways, complexes], slide) = (found.settings.bands, found.settings.slide);
    let origin = |band: usize, remedy: &str| match found.measured[band] {
        true => "measured".into(),
        false => format!("not measured; {remedy} would measure its end"),
    };
    let [phylogeny_origin, pathways_origin] = [origin(0, "`taxonomy`"), origin(1, "`indirect`")];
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
