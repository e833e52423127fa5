//! Reference proteomes: files, folders of them, and the packages of NCBI Datasets.

use std::io::BufReader;

use serde_json::Value;

use super::companions::Role;
use super::fasta::RepeatedIds;
use super::folder::{DEEP, contents};
use super::genome::{Content, Opened};
use super::open::{checksum, open};
use super::source::Source;
use crate::data::genome::Genome;
use crate::{Error, Map, Reading, Result, Run};

/// The file of a package that describes its assemblies.
const REPORT: &str = "assembly_data_report.jsonl";

/// One file of a reference proteome.
#[derive(Debug, Clone)]
pub struct ProteomeFile {
    /// Where it is.
    pub source: Source,
    /// The organism that its package's report names.
    pub organism: Option<String>,
}

impl ProteomeFile {
    /// What results call it.
    pub fn name(&self) -> String {
        let stem = self.source.stem();
        self.organism.as_ref().map_or(stem.clone(), |organism| format!("{organism} ({stem})"))
    }

    /// Its entry in the journal, with the hash of its bytes.
    pub fn reading(&self) -> Result<Reading> {
        let (format, sha256) = ("reference proteome".into(), checksum(&self.source)?);
        Ok(Reading { format, sha256, ..self.source.reading() })
    }

    /// Its proteins, whose ids need not differ.
    pub fn read(&self, run: &Run) -> Result<Genome> {
        let (source, run) = (&self.source, Run::new(run.progress));
        let opened = Opened::new(source, &run)?;
        match opened.read_genes(source, RepeatedIds::Kept, "a proteome", &run)? {
            Content::Proteins(genome) if genome.has_sequences() => Ok(genome),
            Content::Proteins(_) => Err(Error::empty(source, "it holds no sequences")),
            Content::Contigs(_) => Err(Error::input(
                source,
                "it holds contigs, not proteins; download the proteins, or call them with prodigal -a",
            )),
        }
    }
}

/// The organism of each accession in a report.
fn read_report(report: &Source) -> Result<Vec<(String, String)>> {
    let lines = serde_json::Deserializer::from_reader(BufReader::new(open(report)?.reader));
    let named = |assembly: Value| {
        let text = |path| Some(assembly.pointer(path)?.as_str()?.to_string());
        text("/accession").zip(text("/organism/organismName"))
    };
    let assemblies = lines.into_iter().filter_map(|line| line.map(named).transpose());
    assemblies.collect::<serde_json::Result<_>>().map_err(|error| {
        Error::input(
            report,
            format!("it is not a report of NCBI Datasets ({error}); download it again"),
        )
    })
}

/// Takes files as they are, and finds one for each genome in folders and archives.
pub fn find_proteomes(sources: &[Source]) -> Result<Vec<ProteomeFile>> {
    let sources: Vec<Source> = sources.iter().map(Source::rereadable).collect::<Result<_>>()?;
    let mut organisms = Map::default();
    for source in &sources {
        let files = contents(source, DEEP)?.unwrap_or_default();
        for report in files.iter().filter(|file| file.path.ends_with(REPORT)) {
            organisms.extend(read_report(report)?);
        }
    }
    let file =
        |source: Source| ProteomeFile { organism: organisms.get(&source.stem()).cloned(), source };
    Ok(Role::PROTEINS.files(&sources)?.into_iter().map(file).collect())
}
