//! The further files of each genome, which give its gene order or its sequences.

use super::endings::{SequenceFile, genome_name};
use super::folder::{DEEP, contents, name_apart, one_per_genome};
use super::source::Source;
use crate::text::{examples, quoted};
use crate::{Error, Result};

/// What an option gives for each genome.
#[derive(Debug, Clone, Copy)]
pub struct Role {
    option: &'static str,
    /// What messages call such a file.
    noun: &'static str,
    /// The kinds of file that serve, the best first.
    kinds: &'static [SequenceFile],
}

impl Role {
    /// Where the genes lie. Annotators write both formats, and GFF3 is read faster.
    pub const GENES: Self = Self {
        option: "gff",
        noun: "GFF3 or GenBank file",
        kinds: &[SequenceFile::Gff, SequenceFile::GenBank],
    };
    /// The sequences of the proteins.
    pub const PROTEINS: Self = Self {
        option: "proteins",
        noun: "protein FASTA or GenBank file",
        kinds: &[SequenceFile::Proteins, SequenceFile::GenBank, SequenceFile::Fasta],
    };

    /// Takes files as they are, and finds one for each genome in folders and archives.
    pub(super) fn files(self, sources: &[Source]) -> Result<Vec<Source>> {
        let mut files = Vec::new();
        for source in sources {
            let found = contents(source, DEEP)?.map(|inside| one_per_genome(&inside, self.kinds));
            if found.as_ref().is_some_and(Vec::is_empty) {
                let message = format!("it holds no {}; check the path", self.noun);
                return Err(Error::input(source, message));
            }
            files.extend(found.unwrap_or_else(|| vec![source.clone()]));
        }
        name_apart(&mut files);
        Ok(files)
    }
}

/// The files that one option gives, for one genome or for many.
#[derive(Debug, Clone)]
pub struct Companions {
    role: Role,
    files: Vec<Source>,
    /// Whether one file was given for one genome, so that their names do not matter.
    is_paired: bool,
}

impl Companions {
    /// Finds the files.
    pub fn new(role: Role, sources: &[Source], is_batch: bool) -> Result<Self> {
        let files = role.files(sources)?;
        Ok(Self { role, is_paired: !is_batch && files.len() == 1, files })
    }

    /// The file that goes with a genome's main file; `None` if none was given at all.
    pub fn of(&self, main: &Source) -> Result<Option<&Source>> {
        if self.files.is_empty() || self.is_paired {
            return Ok(self.files.first());
        }
        let Role { option, noun, kinds } = self.role;
        let name = main.option("genome").map_or_else(|| genome_name(main), String::from);
        let own = self.files.iter().find(|file| genome_name(file).eq_ignore_ascii_case(&name));
        own.map(Some).ok_or_else(|| {
            let (name, others) = (quoted(&name), examples(self.files.iter().map(genome_name)));
            // A shell pattern after the option gives it one file, and makes genomes of the others.
            let remedy = match SequenceFile::of(main).is_some_and(|kind| kinds.contains(&kind)) {
                true => format!("repeat `{option}` before each {noun}, or give their folder"),
                false => format!("name each {noun} like its genome's annotation"),
            };
            Error::input(
                main,
                format!("`{option}` has no file for {name}, only {others}; {remedy}"),
            )
        })
    }
}
