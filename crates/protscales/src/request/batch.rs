//! Running one command on many proteomes, each into a folder of its own.

mod summary;

use std::path::{Path, PathBuf};

use crate::data::genome::Genome;
use crate::io::{self, SequenceFile, Source, Wanted, output::Record};
use crate::spectral::Queries;
use crate::spectral::census::Census;
use crate::text::quoted;
use crate::{Error, Journal, Nested, Progress, Result, Run};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};

use self::summary::Status;
use super::destination::OutputFolder;
use super::genomes::GenomeInputs;
use super::outcome::Outcome;

/// A command that works on one proteome at a time.
pub trait Job: Sync {
    /// What many proteomes share, and takes long to make.
    type Shared: Send + Sync;
    const COMMAND: &str;

    /// All that shapes the results, but for the inputs.
    fn request(&self) -> Value;
    /// What gathers the genomes' families, if they are to be compared.
    fn census(&self) -> Option<Census<'_>>;
    /// Whether each genome runs a search, which takes all cores and much memory.
    fn searches(&self) -> bool;
    fn read(&self, source: &Source, run: &Run) -> Result<Genome>;
    fn share(&self, proteomes: usize, run: &Run) -> Result<Self::Shared>;
    fn work(&self, shared: &Self::Shared, proteome: &Genome, run: &Run) -> Result<Outcome>;
}

/// The terminal shows no more of the proteomes' notes; `batch.tsv` has all.
const MOST_NOTES: usize = 10;

/// The genomes of a request.
pub struct Genomes {
    pub files: Vec<Source>,
    /// Whether each gets a folder of its own.
    pub is_batch: bool,
}

impl Genomes {
    /// Several files, or a folder of them, make a batch. One genome's folder of an annotator does not.
    pub fn find(given: &[Source], inputs: &GenomeInputs, run: &Run) -> Result<Self> {
        let may_be_bare = inputs.names_sequence_route() || inputs.model.is_some();
        let given = given.iter().map(|own| inputs.apply(own)).collect_vec();
        let files = io::expand(
            &given,
            if may_be_bare { Wanted::Genomes } else { Wanted::Annotations },
            run,
        )?;
        let is_single =
            matches!(&files[..], [only] if files == given || SequenceFile::of(only).is_some());
        Ok(Self { files, is_batch: !is_single })
    }

    /// What the folder itself gets, where each genome's results are `own`.
    pub fn outputs<'a>(&self, own: &'a [&'a str], query: &Queries) -> &'a [&'a str] {
        match (self.is_batch, query.is_empty()) {
            (false, _) => own,
            (true, true) => &["batch"],
            (true, false) => &["batch", "comparison", "completeness"],
        }
    }
}

/// One genome gives its results in the folder itself.
pub fn run<J: Job>(
    job: &J,
    outputs: &[&str],
    genomes: &Genomes,
    folder: &OutputFolder,
    run: &Run,
) -> Result<Outcome> {
    let sources = &genomes.files;
    if !genomes.is_batch {
        let (proteome, shared) = rayon::join(|| job.read(&sources[0], run), || job.share(1, run));
        let proteome = proteome?;
        return job.work(&shared?, &proteome, run);
    }
    let root = folder
        .path
        .as_deref()
        .ok_or_else(|| Error::Parameter("many proteomes need an output folder; give one".into()))?;
    let names = sources.iter().map(folder_name).collect_vec();
    if let Some(name) = names.iter().duplicates_by(|name| name.to_lowercase()).next() {
        return Err(Error::Parameter(format!(
            "two proteomes are called {}, and would share a folder; rename one file",
            quoted(name)
        )));
    }
    let (quiet, common) = (Nested(run.progress), Journal { notes: Vec::new(), ..run.journal() });
    let batch = Batch {
        job,
        root,
        outputs,
        no_report: folder.no_report,
        replace: folder.replace,
        common,
        quiet: &quiet,
        run,
    };
    let mut census = job.census();
    let statuses = batch.work_through(&sources.iter().zip(&names).collect_vec(), &mut census)?;
    statuses
        .iter()
        .flat_map(Status::notes)
        .unique()
        .take(MOST_NOTES)
        .for_each(|note| run.note(note));
    Ok(summary::of(
        job.request(),
        &itertools::izip!(names, sources, statuses).collect_vec(),
        census,
    ))
}

struct Batch<'a, J> {
    job: &'a J,
    root: &'a Path,
    outputs: &'a [&'a str],
    no_report: bool,
    replace: bool,
    /// The inputs that all proteomes share.
    common: Journal,
    quiet: &'a dyn Progress,
    run: &'a Run<'a>,
}

/// A proteome that is read.
struct Member<'a> {
    proteome: Genome,
    folder: PathBuf,
    request: Value,
    run: Run<'a>,
    /// The record of an earlier run that did just this.
    finished: Option<Value>,
}

impl<J: Job> Batch<'_, J> {
    /// A few at a time, so that memory does not grow with their number.
    fn work_through(
        &self,
        inputs: &[(&Source, &String)],
        census: &mut Option<Census>,
    ) -> Result<Vec<Status>> {
        const STAGE: &str = "Working through proteomes";
        let (progress, mut shared, mut statuses) = (self.run.progress, None, Vec::new());
        progress.begin(STAGE, inputs.len());
        let at_once = if self.job.searches() { 1 } else { 4 * rayon::current_num_threads() };
        for chunk in inputs.chunks(at_once) {
            let members: Vec<Result<Member>> =
                chunk.par_iter().map(|(source, name)| self.read(source, name)).collect();
            for (member, (_, name)) in members.iter().zip(chunk) {
                if let (Ok(member), Some(census)) = (member, &mut *census) {
                    census.add(name, &member.proteome);
                }
            }
            if shared.is_none() && members.iter().flatten().any(|member| member.finished.is_none())
            {
                let left = inputs.len() - statuses.len();
                shared = Some(self.job.share(left, self.run)?);
                progress.begin(STAGE, left);
            }
            let status = |(member, (_, name)): (Result<Member>, &(&Source, &String))| {
                member
                    .and_then(|member| self.finish(member, shared.as_ref()))
                    .unwrap_or_else(|error| self.failure(name, &error))
            };
            statuses.par_extend(members.into_par_iter().zip(chunk).with_max_len(1).map(status));
            progress.advance(chunk.len())?;
        }
        Ok(statuses)
    }

    fn read(&self, source: &Source, name: &str) -> Result<Member<'_>> {
        let (run, folder) = (Run::new(self.quiet), self.root.join(name));
        let proteome = self.job.read(source, &run)?;
        self.run.absorb(Journal { notes: Vec::new(), ..run.journal() });
        run.absorb(self.common.clone());
        let inputs = run.journal().inputs.into_iter().map(|input| (input.sha256, input.options));
        let request = json!([self.job.request(), inputs.sorted().collect_vec(), self.no_report]);
        let finished = Record::of(&folder).filter(|whole @ Record(record)| {
            record["version"] == env!("CARGO_PKG_VERSION")
                && record["command"] == J::COMMAND
                && record["request"] == request
                && whole.outputs().iter().all(|name| folder.join(name).is_file())
        });
        Ok(Member { proteome, folder, request, run, finished: finished.map(|record| record.0) })
    }

    fn finish(&self, member: Member, shared: Option<&J::Shared>) -> Result<Status> {
        let Member { proteome, folder, request, run, finished } = member;
        let Some(shared) = shared.filter(|_| finished.is_none()) else {
            return Ok(Status::AlreadyDone(finished.unwrap_or_default()));
        };
        let work = || Ok(Outcome { request, ..self.job.work(shared, &proteome, &run)? });
        let folder =
            OutputFolder { path: Some(folder), no_report: self.no_report, replace: self.replace };
        Ok(Status::Done(folder.fill(J::COMMAND, self.outputs, &run, work)?.record()))
    }

    fn failure(&self, name: &str, error: &Error) -> Status {
        let folder = self.root.join(name);
        let stale = Record::of(&folder)
            .map(|_| format!(" ({} still holds an earlier run's results)", folder.display()));
        Status::Failed(format!("{error}{}", stale.unwrap_or_default()))
    }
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
