//! One genome, from whichever file holds it: an annotation, GFF3, GenBank or FASTA.

use super::annotation::{self, not_annotated};
use super::failure::read_error;
use super::fasta::{self, RepeatedIds};
use super::format::{Format, Test, choose_by};
use super::open::{Text, open, peek};
use super::rows::Rows;
use super::signature::Signature;
use super::source::Source;
use super::{genbank, gff};
use crate::data::family::FamilyKind;
use crate::data::genome::{Assembly, Genome};
use crate::{Error, Result, Run};

/// A GenBank record begins within this many bytes, after any title.
const SNIFFED_BYTES: usize = 2048;
/// The families that GFF3 and GenBank files refer to. The first is taken unless another is wanted.
const REFERRED: [FamilyKind; 3] = [FamilyKind::Cog, FamilyKind::Ko, FamilyKind::Pfam];
/// A file in which under one gene in so many refers to a family is not annotated with such.
const SPARSEST_ANNOTATION: usize = 20;

/// What a genome's file holds.
#[derive(Debug, Clone)]
#[expect(clippy::large_enum_variant, reason = "a file has one")]
pub enum Content {
    /// Its proteins.
    Proteins(Genome),
    /// Contigs whose genes have yet to be found.
    Contigs(Assembly),
}

/// A file whose kind is known.
pub(super) enum Opened<'a> {
    GenBank(Text),
    Table(Box<Rows<'a>>, Option<Signature>),
}

impl<'a> Opened<'a> {
    pub fn new(source: &'a Source, run: &'a Run<'a>) -> Result<Self> {
        let rows = if source.frame.is_some() {
            Rows::open(source, run)?
        } else {
            let text = open(source)?;
            let (start, reader) =
                peek(text.reader, SNIFFED_BYTES).map_err(|error| read_error(source, error))?;
            let text = Text { reader, ..text };
            if start.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"LOCUS ")) {
                return Ok(Self::GenBank(text));
            }
            Rows::of_text(text, source, run)?
        };
        let signature = Signature::of(&rows);
        Ok(Self::Table(rows.into(), signature))
    }

    pub fn is_fasta(&self) -> bool {
        matches!(self, Self::Table(_, Some(Signature::Fasta)))
    }

    /// Whether it is FASTA, GFF3 or GenBank.
    pub fn lists_genes(&self) -> bool {
        self.is_fasta() || matches!(self, Self::GenBank(_) | Self::Table(_, Some(Signature::Gff)))
    }

    /// Reads FASTA, GFF3 or GenBank. `expected` says what the file should be.
    pub fn read_genes(
        self,
        source: &Source,
        repeated: RepeatedIds,
        expected: &str,
        run: &Run,
    ) -> Result<Content> {
        let format = |name, own| Format { name, options: &[], test: Test::Signed(own), read: own };
        let formats = [format("gff", Signature::Gff), format("fasta", Signature::Fasta)];
        let mut content = match self {
            Self::GenBank(text) => genbank::read(text, source, run)?,
            Self::Table(mut rows, own) => match choose_by(own, &mut rows, &formats, expected)? {
                Signature::Fasta => fasta::read(*rows, repeated)?,
                _ => Content::Proteins(gff::read(*rows)?),
            },
        };
        if let Content::Proteins(genome) = &mut content {
            if genome.proteins.is_empty() {
                return Err(no_genes(source));
            }
            genome.proteins.sort_by(|a, b| a.id().cmp(b.id()));
        }
        Ok(content)
    }

    /// Reads any genome, with its families of the `wanted` kind if it has any.
    fn read(self, source: &Source, wanted: Option<&FamilyKind>, run: &Run) -> Result<Content> {
        match self {
            opened if opened.lists_genes() => {
                let mut content =
                    opened.read_genes(source, RepeatedIds::Refused, "a genome", run)?;
                if let Content::Proteins(genome) = &mut content {
                    keep_families(genome, wanted);
                }
                Ok(content)
            }
            Self::Table(rows, own) => annotation::read(*rows, own, wanted).map(Content::Proteins),
            Self::GenBank(_) => unreachable!("it lists genes"),
        }
    }

    /// Reads a genome that must have families.
    pub fn read_annotation(
        self,
        source: &Source,
        wanted: Option<&FamilyKind>,
        run: &Run,
    ) -> Result<Genome> {
        if self.is_fasta() {
            return Err(not_annotated(source));
        }
        let lists_genes = self.lists_genes();
        match self.read(source, wanted, run)? {
            Content::Proteins(genome) if !lists_genes || genome.has_families() => Ok(genome),
            _ => Err(not_annotated(source)),
        }
    }
}

fn no_genes(source: &Source) -> Error {
    Error::empty(source, "it lists no coding gene (CDS); give an annotated genome")
}

/// Of the families that its genes refer to, keeps those of one kind.
fn keep_families(genome: &mut Genome, wanted: Option<&FamilyKind>) {
    let is_annotated = |kind: &&FamilyKind| {
        let has = |families: &[String]| families.iter().any(|id| FamilyKind::of(id) == **kind);
        let having = genome.proteins.iter().filter(|protein| has(&protein.families)).count();
        SPARSEST_ANNOTATION * having >= genome.proteins.len()
    };
    let kinds = REFERRED;
    let mut offered = kinds.iter().filter(|kind| wanted.is_none_or(|own| own.accepts(kind)));
    let kind = offered.find(is_annotated);
    for protein in &mut genome.proteins {
        protein.families.retain(|id| Some(&FamilyKind::of(id)) == kind);
    }
    genome.family_kind = kind.or(wanted).cloned().unwrap_or_default();
}

/// Reads a genome from any file, with its families of the `wanted` kind if it has any.
pub fn read_genome(source: &Source, wanted: Option<&FamilyKind>, run: &Run) -> Result<Content> {
    Opened::new(source, run)?.read(source, wanted, run)
}

/// Reads one genome's proteins, which must have families of the `wanted` kind.
pub fn read_annotation(source: &Source, wanted: Option<&FamilyKind>, run: &Run) -> Result<Genome> {
    Opened::new(source, run)?.read_annotation(source, wanted, run)
}

/// Fails if a file on disk lists genes or sequences without families, at little cost if it does not.
pub fn ensure_annotated(source: &Source, wanted: Option<&FamilyKind>) -> Result<()> {
    let run = Run::silent();
    match source.on_disk().filter(|path| path.is_file()).map(|_| Opened::new(source, &run)) {
        Some(Ok(own)) if own.lists_genes() => own.read_annotation(source, wanted, &run).map(drop),
        _ => Ok(()),
    }
}

/// Reads the sequences of a genome, from FASTA, GenBank or a GFF3 file that ends with them.
pub fn read_sequences(source: &Source, run: &Run) -> Result<Content> {
    Opened::new(source, run)?.read_genes(source, RepeatedIds::Refused, "a file of sequences", run)
}

/// Reads where the coding genes of a genome lie.
pub fn read_genes(source: &Source, run: &Run) -> Result<Genome> {
    const EXPECTED: &str = "a GFF3 or GenBank file";
    match Opened::new(source, run)?.read_genes(source, RepeatedIds::Dropped, EXPECTED, run)? {
        Content::Proteins(genome) if genome.has_coordinates() => Ok(genome),
        Content::Proteins(_) => Err(Error::input(
            source,
            format!(
                "this looks like a FASTA file of sequences, not {EXPECTED}; give it with `proteins`"
            ),
        )),
        Content::Contigs(_) => Err(no_genes(source)),
    }
}
