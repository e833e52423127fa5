//! Protein searches with DIAMOND (Buchfink et al. 2021).
//!
//! It sees only numbers for ids, and only our own names for files.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use itertools::Itertools;
use tempfile::TempDir;

use super::program::{Program, scratch};
use crate::text::quoted;
use crate::{Error, Result, Run};

pub(super) const DIAMOND: Program = Program {
    name: "DIAMOND",
    command: "diamond",
    debian_package: "diamond-aligner",
    version_argument: "version",
    oldest_version: [2, 0, 11],
};
pub(super) const QUERIES: &str = "queries.faa";
const HITS: &str = "hits.tsv";

/// The folder of some searches with the same queries.
pub(super) struct Workspace(TempDir);

/// A FASTA file whose ids count from zero.
pub(super) struct NumberedFasta {
    out: BufWriter<File>,
    place: String,
    pub records: usize,
}

impl NumberedFasta {
    pub fn add<'a>(&mut self, sequences: impl IntoIterator<Item = &'a [u8]>) -> Result<()> {
        let write = || {
            for sequence in sequences {
                writeln!(self.out, ">{}", self.records)?;
                self.out.write_all(sequence).and_then(|()| self.out.write_all(b"\n"))?;
                self.records += 1;
            }
            self.out.flush()
        };
        write().map_err(Error::file("write", &self.place))
    }
}

impl Workspace {
    /// No query may be empty.
    pub fn new<'a>(queries: impl IntoIterator<Item = &'a [u8]>) -> Result<Self> {
        let workspace = Self(scratch()?);
        workspace.create(QUERIES)?.add(queries).map(|()| workspace)
    }

    pub fn create(&self, name: &str) -> Result<NumberedFasta> {
        let path = self.0.path().join(name);
        let place = format!("{} (set TMPDIR to a folder with more room)", path.display());
        let file = File::create(&path).map_err(Error::file("write", &place))?;
        Ok(NumberedFasta { out: BufWriter::with_capacity(1 << 20, file), place, records: 0 })
    }

    /// Searches a database, and hands each hit's query, subject and bit score to `take`, which
    /// says whether they made sense. Each seed shape that is begun advances the progress by `step`.
    pub fn search(
        &self,
        database: &Path,
        settings: &str,
        step: usize,
        mut take: impl FnMut(usize, &str, f32) -> Option<()>,
        run: &Run,
    ) -> Result<()> {
        let threads = rayon::current_num_threads();
        let words = format!(
            "blastp {settings} --threads {threads} --query {QUERIES} --out {HITS} --outfmt 6 qseqid \
             sseqid bitscore --db"
        );
        let arguments = words.split_whitespace().map(OsStr::new).chain([database.as_os_str()]);
        let steps = |line: &str| if line.starts_with("Processing query block") { step } else { 0 };
        DIAMOND.run(arguments, self.0.path(), steps, run)?;

        let path = self.0.path().join(HITS);
        let failed = || Error::file("read", path.display());
        for line in BufReader::new(File::open(&path).map_err(failed())?).lines() {
            let line = line.map_err(failed())?;
            let taken = line.split('\t').collect_array().and_then(|[query, subject, bits]| {
                take(query.parse().ok()?, subject, bits.trim().parse().ok()?)
            });
            taken.ok_or_else(|| {
                Error::Program(format!(
                    "DIAMOND wrote {} in place of a hit; install it again",
                    quoted(&line)
                ))
            })?;
        }
        fs::remove_file(&path).map_err(failed())
    }
}
