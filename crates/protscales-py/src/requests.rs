//! One function a command: it turns keywords into that command's request, and runs it.

use protscales::integrate::cluster::ClusterOptions;
use protscales::request::*;
use protscales::simulate::SimulationOptions;
use protscales::spectral::classify::TrainOptions;
use protscales::spectral::fit::FitOptions;
use protscales::spectral::hierarchy::USUAL_RESAMPLES;
use protscales::spectral::spectrum::SpectrumOptions;
use protscales::{HierarchyOptions, PredictOptions, Preset, Procedure};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keywords::{Keywords, Value};
use crate::outcome::Outcome;
use crate::worker::run;

fn folder(given: &Keywords) -> PyResult<OutputFolder> {
    Ok(OutputFolder {
        path: given.optional("output", Value::path)?,
        no_report: given.flag("no_report")?,
        replace: given.flag("replace")?,
    })
}

fn file(given: &Keywords) -> PyResult<OutputFile> {
    Ok(OutputFile { path: given.optional("output", Value::path)?, replace: given.flag("replace")? })
}

fn reading(given: &Keywords) -> PyResult<ReadOptions> {
    Ok(ReadOptions {
        format: given.optional("format", Value::plain)?,
        sheet: given.optional("sheet", Value::plain)?,
    })
}

fn genome_inputs(given: &Keywords) -> PyResult<GenomeInputs> {
    Ok(GenomeInputs {
        model: given.optional("model", Value::stored)?,
        references: given.many("references", Value::source)?,
        proteins: given.many("proteins", Value::source)?,
        ko_database: given.optional("ko_database", Value::path)?,
        gff: given.many("gff", Value::source)?,
        names: given.many("names", Value::source)?,
        genome: given.optional("genome", Value::plain)?,
        reading: reading(given)?,
    })
}

fn count_inputs(given: &Keywords) -> PyResult<CountInputs> {
    Ok(CountInputs {
        inputs: given.many("counts", Value::counts)?,
        families: given.optional("families", Value::plain)?,
        reading: reading(given)?,
    })
}

fn labels(given: &Keywords) -> PyResult<LabelInputs> {
    Ok(LabelInputs {
        direct: given.many("direct", Value::source)?,
        indirect: given.many("indirect", Value::source)?,
        known: given.many("known", Value::source)?,
    })
}

fn procedure(given: &Keywords) -> PyResult<Option<Procedure>> {
    Ok(given.optional::<Preset>("preset", Value::choice)?.map(Procedure::from))
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn count(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| Ok(CountRequest { counts: count_inputs(given)?, output: file(given)? }))
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn fit(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        let usual = FitOptions::default();
        let options = FitOptions {
            procedure: procedure(given)?.unwrap_or_default(),
            components: given.plain_or("components", usual.components)?,
            least_prevalence: given.plain_or("min_prevalence", usual.least_prevalence)?,
        };
        let references = given.many("references", Value::source)?;
        Ok(FitRequest {
            counts: count_inputs(given)?,
            references,
            taxonomy: given.optional("taxonomy", Value::source)?,
            options,
            output: file(given)?,
        })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn info(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| Ok(InfoRequest { file: given.required("file", Value::stored)? }))
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn cache(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| Ok(CacheRequest { clear: given.flag("clear")? }))
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn hierarchy(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        let resamples = match given.optional::<String>("stability", Value::plain)?.as_deref() {
            None | Some("False") => 0,
            Some("True") => USUAL_RESAMPLES,
            Some(_) => given.required("stability", Value::plain)?,
        };
        let options = HierarchyOptions {
            query: given.many("query", Value::plain)?.into(),
            procedure: procedure(given)?,
            depths: Some(given.plain_list("depths")?).filter(|depths| !depths.is_empty()),
            window: given.optional("window", Value::plain)?,
            threshold: given.optional("threshold", Value::plain)?,
            linkage: given.optional("linkage", Value::choice)?,
            resamples,
            seed: given.plain_or("seed", 0)?,
        };
        Ok(HierarchyRequest {
            genomes: given.many("proteome", Value::source)?,
            inputs: genome_inputs(given)?,
            terms: given.many("terms", Value::source)?,
            options,
            output: folder(given)?,
        })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn spectrum(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        let usual = SpectrumOptions::default();
        let options = SpectrumOptions {
            procedure: procedure(given)?,
            subsample: given.optional("subsample", Value::plain)?,
            error_rate: given.plain_or("error_rate", usual.error_rate)?,
            seed: given.plain_or("seed", usual.seed)?,
            ..usual
        };
        Ok(SpectrumRequest {
            taxonomy: given.optional("taxonomy", Value::source)?,
            genome: given.optional("proteome", Value::source)?,
            inputs: genome_inputs(given)?,
            direct: given.many("direct", Value::source)?,
            indirect: given.many("indirect", Value::source)?,
            benchmarks: given.many("benchmark", Value::named)?,
            no_model: given.flag("no_model")?,
            options: options.with_bootstraps(given.optional("bootstraps", Value::plain)?),
            output: folder(given)?,
        })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn train(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        let usual = TrainOptions::default();
        let options = TrainOptions {
            procedure: procedure(given)?,
            forests: given.plain_or("forests", usual.forests)?,
            organism: given.optional("organism", Value::plain)?,
            seed: given.plain_or("seed", usual.seed)?,
        };
        Ok(TrainRequest {
            genome: given.required("proteome", Value::source)?,
            inputs: genome_inputs(given)?,
            also_models: given.many("also_model", Value::stored)?,
            labels: labels(given)?,
            options,
            output: file(given)?,
        })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn predict(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        Ok(PredictRequest {
            genomes: given.many("proteome", Value::source)?,
            inputs: genome_inputs(given)?,
            classifier: given.optional("classifier", Value::stored)?,
            options: PredictOptions {
                query: given.many("query", Value::plain)?.into(),
                top: given.optional("top", Value::plain)?,
                without: given.many("without", Value::choice)?,
            },
            output: folder(given)?,
        })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn simulate(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        let usual = SimulationOptions::default();
        let options = SimulationOptions {
            genomes: given.plain_or("genomes", usual.genomes)?,
            families: given.plain_or("families", usual.families)?,
            seed: given.plain_or("seed", usual.seed)?,
        };
        Ok(SimulateRequest { options, output: folder(given)? })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn cluster(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        Ok(ClusterRequest {
            network: given.required("network", Value::source)?,
            reading: reading(given)?,
            names: given.many("names", Value::source)?,
            terms: given.many("terms", Value::source)?,
            options: ClusterOptions::new(
                given.optional("method", Value::choice)?,
                given.plain_list("inflation")?,
            ),
            output: folder(given)?,
        })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn complexes(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        let sources = SourceInputs {
            networks: given.many("source", Value::named)?,
            fixed: given.many("fixed", Value::named_weight)?,
            genome: given.optional("proteome", Value::source)?,
            inputs: genome_inputs(given)?,
            no_prediction: given.flag("no_prediction")?,
            classifier: given.optional("classifier", Value::stored)?,
            without: given.many("without", Value::choice)?,
            transfers: given.many("transfer", Value::named)?,
            transfer_genomes: given.many("transfer_proteome", Value::named)?,
        };
        let function = FunctionInputs {
            expression: given.optional("expression", Value::source)?,
            go: given.many("go", Value::source)?,
            regulons: given.optional("regulons", Value::source)?,
            modules: given.optional("modules", Value::source)?,
            objective: given.optional("objective", Value::choice)?,
            reference: given.optional("reference", Value::source)?,
            essential: given.optional("essential", Value::source)?,
            unused: given.many("unused", Value::named)?,
            terms: given.many("terms", Value::source)?,
        };
        Ok(ComplexesRequest {
            sources,
            function,
            preset: given.optional("preset", Value::choice)?.unwrap_or_default(),
            measure: given.optional("measure", Value::choice)?,
            search: given.optional("search", Value::choice)?,
            iterations: given.optional("iterations", Value::plain)?,
            inflation: given.optional("inflation", Value::plain)?,
            held_out: given.optional("held_out", Value::plain)?,
            seed: given.plain_or("seed", 0)?,
            output: folder(given)?,
        })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn evaluate_features(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        Ok(EvaluateFeaturesRequest {
            genome: given.required("proteome", Value::source)?,
            inputs: genome_inputs(given)?,
            labels: labels(given)?,
            comparators: given.plain_list("compare")?,
            scores: given.many("scores", Value::named)?,
            exclude: given.optional("exclude", Value::source)?,
            benchmarks: given.many("benchmark", Value::named)?,
            preset: given.optional("preset", Value::choice)?,
            split: given.optional("split", Value::choice)?,
            repeats: given.optional("repeats", Value::plain)?,
            seed: given.plain_or("seed", 0)?,
            output: folder(given)?,
        })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn evaluate_prediction(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        Ok(EvaluatePredictionRequest {
            prediction: given.required("prediction", Value::source)?,
            reading: reading(given)?,
            benchmarks: given.many("benchmark", Value::named)?,
            cuts: given.plain_list("cuts")?,
            names: given.many("names", Value::source)?,
            output: folder(given)?,
        })
    })
}

#[pyfunction]
#[pyo3(signature = (**keywords))]
pub fn evaluate_modules(keywords: Option<Bound<'_, PyDict>>) -> PyResult<Outcome> {
    run(keywords, |given| {
        Ok(EvaluateModulesRequest {
            modules: given.many("modules", Value::named)?,
            reference: given.required("reference", Value::source)?,
            network: given.optional("network", Value::source)?,
            min_size: given.plain_or("min_size", EvaluateModulesRequest::MIN_SIZE)?,
            names: given.many("names", Value::source)?,
            output: folder(given)?,
        })
    })
}
