//! Where an input comes from, and how its user wants it read.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use bytes::Bytes;

use super::archive::Member;
use super::embedded;
use super::endings::{COMPRESSIONS, SequenceFile};
use super::failure::read_whole;
use super::frame::Frame;
use crate::run::{FileIdentity, Reading};
use crate::text::quoted;
use crate::{Error, Result};

/// The options that any input takes.
const COMMON_OPTIONS: [&str; 4] = ["format", "sheet", "file", "header"];

/// A file, standard input (`-`) or bytes or a table in memory. It parses from a path with options,
/// as in `FILE::sheet=PDB`, and from the names of built-in files, such as `builtin:ecoli`.
#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    /// The path, or the name of the bytes.
    pub path: PathBuf,
    /// The content, if it is in memory.
    pub bytes: Option<Bytes>,
    /// The content, if it is a table in memory.
    pub frame: Option<Arc<Frame>>,
    /// The content, if it is one file of a zip archive.
    pub member: Option<Member>,
    /// What to call its genome, where the file's own name does not tell.
    pub name: Option<String>,
    /// How to read it.
    pub options: BTreeMap<String, String>,
}

impl Source {
    /// A file.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            bytes: None,
            frame: None,
            member: None,
            name: None,
            options: BTreeMap::new(),
        }
    }

    /// Bytes in memory, under a name that messages use.
    pub fn memory(name: &str, bytes: impl Into<Bytes>) -> Self {
        Self { bytes: Some(bytes.into()), ..Self::file(name) }
    }

    /// A table in memory, such as a data frame, under a name that messages use.
    pub fn frame(name: &str, frame: Frame) -> Self {
        Self { frame: Some(frame.into()), ..Self::file(name) }.with("header", Some("yes"))
    }

    /// Sets an option, unless it is set or `value` is `None`.
    #[must_use]
    pub fn with(mut self, option: &str, value: Option<&str>) -> Self {
        if let Some(value) = value {
            self.options.entry(option.into()).or_insert_with(|| value.into());
        }
        self
    }

    /// The value of an option.
    pub fn option(&self, option: &str) -> Option<&str> {
        self.options.get(option).map(String::as_str)
    }

    /// Whether it is standard input.
    pub fn is_stdin(&self) -> bool {
        self.bytes.is_none() && self.path == Path::new("-")
    }

    /// The same input in memory, if it is a pipe and so could be read only once.
    pub fn rereadable(&self) -> Result<Self> {
        let is_pipe =
            |path: &Path| path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
        let reader: Box<dyn Read> = match self.on_disk() {
            _ if self.is_stdin() => Box::new(std::io::stdin()),
            Some(path) if is_pipe(path) => {
                Box::new(File::open(path).map_err(Error::file("open", self))?)
            }
            _ => return Ok(self.clone()),
        };
        let (name, bytes) = (self.to_string(), read_whole(self, reader)?);
        Ok(Self { options: self.options.clone(), ..Self::memory(&name, bytes) })
    }

    /// The start of its entry in the journal.
    pub(crate) fn reading(&self) -> Reading {
        let path = match &self.member {
            Some(member) => Some(member.archive_path()),
            None if self.is_stdin() => Some(Path::new("/dev/stdin")),
            None => self.on_disk(),
        };
        Reading {
            file: self.to_string(),
            options: self.options.clone(),
            identity: path.and_then(FileIdentity::of),
            ..Reading::default()
        }
    }

    /// The path, if it is a file or folder.
    pub fn on_disk(&self) -> Option<&Path> {
        let is_held = self.bytes.is_some() || self.frame.is_some() || self.member.is_some();
        (!is_held && !self.is_stdin()).then_some(&self.path)
    }

    /// The file's name without the endings that tools and compression add.
    pub fn stem(&self) -> String {
        const ENDINGS: [&str; 13] = [
            "xlsx",
            "xls",
            "ods",
            "tsv",
            "csv",
            "txt",
            "tab",
            "annotations",
            "emapper",
            "kofam",
            "faa",
            "fasta",
            "interproscan",
        ];
        if let Some(name) = &self.name {
            return name.clone();
        }
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let mut stem = SequenceFile::split(&name).map_or(name.as_ref(), |parts| parts.0);
        while let Some((rest, ending)) = stem.rsplit_once('.') {
            if rest.is_empty()
                || !ENDINGS
                    .iter()
                    .chain(&COMPRESSIONS)
                    .any(|known| ending.eq_ignore_ascii_case(known))
            {
                break;
            }
            stem = rest;
        }
        stem.into()
    }

    /// Whether the file's name has this ending, perhaps before those of its compression.
    pub(super) fn has_ending(&self, ending: &str) -> bool {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        name.split('.').skip(1).any(|own| own.eq_ignore_ascii_case(ending))
    }

    /// Refuses options that `format` would ignore.
    pub(super) fn allow_options(&self, format: &str, own: &[&str]) -> Result<()> {
        let allowed = [&COMMON_OPTIONS, own].concat();
        match self.options.keys().find(|option| !allowed.contains(&option.as_str())) {
            None => Ok(()),
            Some(option) => {
                let (option, allowed) = (quoted(option), allowed.join(", "));
                Err(Error::input(
                    self,
                    format!(
                        "it is read as {format}, which has no option {option}; it has {allowed}"
                    ),
                ))
            }
        }
    }
}

impl FromStr for Source {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let mut source = Self::file(text);
        let mut rest = text;
        while !Path::new(rest).exists()
            && let Some((before, option)) = rest.rsplit_once("::")
            && let Some((key, value)) = option.split_once('=')
        {
            source.options.insert(key.to_ascii_lowercase(), value.into());
            rest = before;
        }
        (source.path, source.bytes) = (rest.into(), embedded::find(rest).map(Bytes::from_static));
        if rest.is_empty() { Err("the path is empty".into()) } else { Ok(source) }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdin() { f.write_str("standard input") } else { self.path.display().fmt(f) }
    }
}

impl serde::Serialize for Source {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        let options: String =
            self.options.iter().map(|(key, value)| format!("::{key}={value}")).collect();
        serializer.collect_str(&format_args!("{}{options}", self.path.display()))
    }
}
