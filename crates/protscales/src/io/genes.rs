//! Where a genome's genes lie, from a GFF3 or a GenBank file.

use std::path::Path;

use super::failure::read_error;
use super::folder::files_in;
use super::format::{Format, Test, choose};
use super::open::{Text, open, peek};
use super::rows::Rows;
use super::signature::Signature;
use super::source::Source;
use super::{genbank, gff};
use crate::data::genome::Genome;
use crate::text::{examples, quoted};
use crate::{Error, Result, Run};

/// A GenBank record begins within this many bytes, after any title.
const SNIFFED_BYTES: usize = 2048;
const ENDINGS: [&str; 6] = ["gff", "gff3", "gbk", "gbff", "gb", "genbank"];
/// What downloads and annotators add to a genome's name to say what a file holds.
const ROLES: [&str; 13] = [
    "genomic",
    "genes",
    "protein",
    "proteins",
    "translated",
    "cds",
    "ko",
    "kos",
    "kegg",
    "kofam",
    "eggnog",
    "annotation",
    "annotations",
];

/// Reads the coding genes of a genome.
pub fn read_genes(source: &Source, run: &Run) -> Result<Genome> {
    let text = open(source)?;
    let (start, reader) =
        peek(text.reader, SNIFFED_BYTES).map_err(|error| read_error(source, error))?;
    let text = Text { reader, ..text };
    let genome = if start.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"LOCUS ")) {
        genbank::read(text, source, run)?
    } else {
        let mut rows = Rows::of_text(text, source, run)?;
        let gff =
            Format { name: "gff", options: &[], test: Test::Signed(Signature::Gff), read: () };
        choose(&mut rows, [&gff], "a GFF3 or GenBank file")?;
        gff::read(rows)?
    };
    if genome.proteins.is_empty() {
        return Err(Error::empty(
            source,
            "it lists no coding gene (CDS); give an annotated genome",
        ));
    }
    Ok(genome)
}

fn ending(source: &Source) -> Option<usize> {
    let stem = source.stem();
    let ending = Path::new(&stem).extension()?;
    ENDINGS.iter().position(|known| ending.eq_ignore_ascii_case(known))
}

/// The name of the genome that a file is of, in lower case.
fn genome_name(source: &Source) -> String {
    let mut name = source.stem().to_lowercase();
    while let Some(last) = name.rfind(['.', '_', '-'])
        && ENDINGS.iter().chain(&ROLES).any(|word| *word == &name[last + 1..])
    {
        name.truncate(last);
    }
    // NCBI Datasets gives each genome a folder, and all of their files one name.
    let folder =
        source.path.parent().and_then(Path::file_name).filter(|_| ROLES.contains(&name.as_str()));
    folder.map_or(name, |folder| folder.to_string_lossy().to_lowercase())
}

/// The GFF3 and GenBank files of one genome or of many.
#[derive(Debug, Clone, Default)]
pub struct GeneFiles {
    files: Vec<Source>,
    /// Whether one file was given for one genome, so that their names do not matter.
    is_paired: bool,
}

impl GeneFiles {
    /// Takes files as they are, and finds those in folders.
    pub fn new(sources: &[Source], is_batch: bool) -> Result<Self> {
        let mut files = Vec::new();
        for source in sources {
            let Some(folder) = source.on_disk().filter(|path| path.is_dir()) else {
                files.push(source.clone());
                continue;
            };
            let inside = files_in(folder, 1).map_err(Error::file("list", source))?;
            let before = files.len();
            files.extend(inside.into_iter().map(Source::file).filter(|own| ending(own).is_some()));
            if files.len() == before {
                return Err(Error::input(source, "the folder holds no GFF3 or GenBank file"));
            }
        }
        // Annotators write both formats, and GFF3 is read faster.
        files.sort_by_key(ending);
        Ok(Self { is_paired: !is_batch && files.len() == 1, files })
    }

    /// The file that goes with an annotation; `None` if none was given at all.
    pub fn of(&self, annotation: &Source) -> Result<Option<&Source>> {
        if self.files.is_empty() || self.is_paired {
            return Ok(self.files.first());
        }
        if ending(annotation).is_some() {
            let message = "this is no annotation; repeat `gff` before each GFF3 or GenBank file, or give their folder";
            return Err(Error::input(annotation, message));
        }
        let name =
            annotation.option("genome").map_or_else(|| genome_name(annotation), str::to_lowercase);
        let own = self.files.iter().find(|file| genome_name(file) == name);
        own.map(Some).ok_or_else(|| {
            let (name, others) = (quoted(&name), examples(self.files.iter().map(genome_name)));
            let remedy = "name each GFF3 or GenBank file like its genome's annotation";
            Error::input(
                annotation,
                format!("`gff` has no file for {name}, only {others}; {remedy}"),
            )
        })
    }
}
