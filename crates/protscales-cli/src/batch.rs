//! Running one command on many proteomes, each into a folder of its own.

use std::path::Path;

use itertools::Itertools;
use protscales::data::proteome::Proteome;
use protscales::io::{self, Source, output};
use protscales::report::Page;
use protscales::text::{quoted, thousands};
use protscales::{Error, Journal, Nested, Result, Run, Table};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::arguments::Folder;
use crate::outcome::Outcome;

/// A command that works on one proteome at a time.
pub trait Job: Sync {
    /// What many proteomes share, and takes long to make.
    type Shared: Send + Sync;
    const COMMAND: &str;

    /// All that shapes the results, but for the inputs.
    fn request(&self) -> Value;
    fn read(&self, source: &Source, run: &Run) -> Result<Proteome>;
    fn share(&self, proteomes: usize, run: &Run) -> Result<Self::Shared>;
    fn work(&self, shared: &Self::Shared, proteome: &Proteome, run: &Run) -> Result<Outcome>;
}

enum Status {
    Done,
    Skipped,
    Failed(String),
}

/// One file gives its results in the folder itself. Several, or a folder, make a batch.
pub fn run<J: Job>(job: &J, inputs: &[Source], folder: &Folder, run: &Run) -> Result<Outcome> {
    let sources = io::expand(inputs, run)?;
    if sources == inputs
        && let [source] = inputs
    {
        let (proteome, shared) = rayon::join(|| job.read(source, run), || job.share(1, run));
        let proteome = proteome?;
        return job.work(&shared?, &proteome, run);
    }
    let root = folder
        .output
        .as_deref()
        .ok_or_else(|| Error::Parameter("many proteomes need an output folder; give one".into()))?;
    let names = sources.iter().map(folder_name).collect_vec();
    if let Some(name) = names.iter().duplicates_by(|name| name.to_lowercase()).next() {
        return Err(Error::Parameter(format!(
            "two proteomes are called {}, and would share a folder; rename one file",
            quoted(name)
        )));
    }
    let (quiet, mut shared, mut statuses) = (Nested(run.progress), None, Vec::new());
    let common = run.journal();
    run.progress.begin("Working through proteomes", sources.len());
    for chunk in sources.iter().zip(&names).collect_vec().chunks(4 * rayon::current_num_threads()) {
        let read = |&(source, name): &(&Source, &String)| {
            let (own, path) = (Run::new(&quiet), root.join(name));
            own.absorb(Journal { notes: Vec::new(), ..common.clone() });
            let proteome = job.read(source, &own)?;
            let hashes =
                own.journal().inputs.into_iter().map(|input| input.sha256).sorted().collect_vec();
            let request = json!([job.request(), hashes, folder.no_report]);
            Ok((!is_finished(&path, J::COMMAND, &request))
                .then_some((own, path, proteome, request)))
        };
        let open: Vec<Result<_>> = chunk.par_iter().map(read).collect();
        if shared.is_none() && open.iter().flatten().any(Option::is_some) {
            shared = Some(job.share(sources.len() - statuses.len(), run)?);
            run.progress.begin("Working through proteomes", sources.len() - statuses.len());
        }
        let finish = |open: Result<Option<(Run, _, Proteome, Value)>>| {
            let (Some((own, path, proteome, request)), Some(shared)) = (open?, &shared) else {
                return Ok(Status::Skipped);
            };
            let folder = Folder { output: Some(path), no_report: folder.no_report };
            folder
                .fill(J::COMMAND, &own, || {
                    Ok(Outcome { request, ..job.work(shared, &proteome, &own)? })
                })
                .map(|_| Status::Done)
        };
        let finished: Vec<Result<Status>> =
            open.into_par_iter().with_max_len(1).map(finish).collect();
        run.progress.advance(chunk.len())?;
        statuses.extend(
            finished
                .into_iter()
                .map(|status| status.unwrap_or_else(|error| Status::Failed(error.to_string()))),
        );
    }
    Ok(summarise(job.request(), &itertools::izip!(names, &sources, statuses).collect_vec()))
}

/// A genome's name, made safe as the name of a folder beside the batch's own files.
fn folder_name(source: &Source) -> String {
    let name = source
        .option("genome")
        .map_or_else(|| source.stem(), String::from)
        .replace(['/', '\\'], "_");
    if name.is_empty()
        || name.starts_with('.')
        || ["run.json", "report.html"].contains(&name.as_str())
    {
        format!("_{name}")
    } else {
        name
    }
}

fn is_finished(folder: &Path, command: &str, request: &Value) -> bool {
    output::earlier_record(folder).is_some_and(|record| {
        let is_same = record["version"] == env!("CARGO_PKG_VERSION")
            && record["command"] == command
            && record["request"] == *request;
        is_same && output::listed_outputs(&record).iter().all(|name| folder.join(name).is_file())
    })
}

fn summarise(parameters: Value, rows: &[(String, &Source, Status)]) -> Outcome {
    let message = |status: &Status| {
        if let Status::Failed(message) = status { Some(message.clone()) } else { None }
    };
    let name = |status: &Status| match status {
        Status::Done => "done",
        Status::Skipped => "already done",
        Status::Failed(_) => "failed",
    };
    let table = Table::of("batch", rows)
        .text("genome", |row| &row.0)
        .text("input", |row| row.1.to_string())
        .text("status", |row| name(&row.2))
        .text("message", |row| message(&row.2).unwrap_or_default());
    let counts = rows.iter().map(|row| name(&row.2)).counts().into_iter().sorted().collect_vec();
    Outcome {
        summary: format!(
            "{} proteomes: {}",
            thousands(rows.len()),
            counts.iter().map(|(name, count)| format!("{} {name}", thousands(*count))).join(", ")
        ),
        tables: vec![table.build()],
        page: Page::titled("A batch of proteomes"),
        parameters,
        results: counts.into_iter().map(|(name, count)| (name.replace(' ', "_"), count)).collect(),
        failures: rows.iter().filter_map(|row| message(&row.2)).collect(),
        ..Outcome::default()
    }
}
