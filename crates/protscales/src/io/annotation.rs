//! The annotation of one genome, in any format.

mod bakta;
mod emapper;
mod interproscan;
mod kofamscan;
mod table;

use super::rows::{Format, Rows};
use super::source::Source;
use super::{fasta, pangenome};
use crate::data::family::{Namespace, canonical};
use crate::data::names::accession;
use crate::data::proteome::{Protein, Proteome};
use crate::{Error, Map, Result, Run, Set, limits};

/// Reads rows into a collector, and says which families it found.
pub(super) type Reader = fn(Rows, &mut Collector) -> Result<Namespace>;

/// Formats that their content gives away.
pub(super) const DISTINCTIVE: [Format<Reader>; 4] =
    [emapper::FORMAT, kofamscan::FORMAT, interproscan::FORMAT, bakta::FORMAT];
/// The format of last resort.
pub(super) const TABLE: Format<Reader> = table::FORMAT;

/// Gathers the proteins of one genome, whose rows may repeat.
pub(super) struct Collector<'a> {
    /// The families to read, if the format offers a choice.
    pub wanted: Option<&'a Namespace>,
    /// Whether terms and descriptions are needed, which counting can do without.
    pub details: bool,
    pub genome: String,
    proteins: Map<String, Protein>,
    terms: Set<String>,
}

impl<'a> Collector<'a> {
    pub fn new(source: &Source, wanted: Option<&'a Namespace>, details: bool) -> Self {
        Self {
            wanted,
            details,
            genome: source.stem(),
            proteins: Map::default(),
            terms: Set::default(),
        }
    }

    /// Adds families to a protein, which is made if new, and returns its index.
    pub fn add<'f>(&mut self, id: &str, families: impl IntoIterator<Item = &'f str>) -> usize {
        let entry = self.proteins.entry(accession(id).into());
        let index = entry.index();
        let protein = entry.or_insert_with(|| Protein { full_id: id.into(), ..Protein::default() });
        protein.families.extend(families.into_iter().map(|family| canonical(family).into_owned()));
        index
    }

    /// Adds details to a protein. The first name and description stay.
    pub fn describe<T: AsRef<str>>(
        &mut self,
        index: usize,
        name: &str,
        description: &str,
        terms: impl IntoIterator<Item = T>,
    ) {
        if !self.details {
            return;
        }
        let protein = &mut self.proteins[index];
        for (own, given) in [(&mut protein.name, name), (&mut protein.description, description)] {
            if own.is_empty() {
                own.push_str(given);
            }
        }
        protein
            .terms
            .extend(terms.into_iter().map(|term| crate::intern(&mut self.terms, term.as_ref())));
    }

    /// The wanted namespace if the format offers it, or else its first.
    pub fn pick(&self, rows: &Rows, offered: &[Namespace]) -> Result<Namespace> {
        match self.wanted {
            None => Ok(offered[0].clone()),
            Some(wanted) => {
                offered.iter().find(|found| wanted.accepts(found)).cloned().ok_or_else(|| {
                    let offered: Vec<String> = offered.iter().map(Namespace::to_string).collect();
                    mismatch(rows.source, wanted, &offered.join(" or "))
                })
            }
        }
    }

    pub fn finish(self, source: &Source, namespace: Namespace) -> Result<Proteome> {
        limits::at_most(limits::PROTEINS, self.proteins.len(), "proteins", &source.to_string())?;
        let mut proteins: Vec<Protein> =
            self.proteins.sorted_unstable_by(|a, _, b, _| a.cmp(b)).map(|entry| entry.1).collect();
        for protein in &mut proteins {
            protein.families.sort_unstable();
            protein.families.dedup();
            protein.terms.sort_unstable();
            protein.terms.dedup();
        }
        Ok(Proteome {
            genome: self.genome,
            origin: source.to_string(),
            namespace,
            proteins,
            terms: self.terms,
        })
    }
}

/// The error for a file that lacks the families that the model or `--families` asks for.
pub(super) fn mismatch(source: &Source, wanted: &Namespace, found: &str) -> Error {
    let remedy = "annotate it as the model's genomes were, or fit a model of its own families \
         with `scales fit`";
    Error::input(source, format!("it holds {found}, but {wanted} are needed; {remedy}"))
}

/// Stops at sequences, which users often give in place of their annotation.
pub(super) fn refuse_sequences(rows: &Rows) -> Result<()> {
    let is_genbank = rows.head[0].get(0).starts_with("LOCUS");
    if fasta::recognise(rows) || is_genbank {
        return Err(rows.head[0].error(
            "this is a sequence file, not an annotation; annotate its proteins first, with \
             `emapper.py -i proteins.faa -o genome` or KofamScan, and give the result \
             (genome.emapper.annotations)",
        ));
    }
    Ok(())
}

/// Reads one genome's proteins, with their families of the `wanted` namespace.
pub fn read_proteome(source: &Source, wanted: Option<&Namespace>, run: &Run) -> Result<Proteome> {
    let mut rows = Rows::open(source, run)?;
    refuse_sequences(&rows)?;
    if source.option("format").is_none()
        && !DISTINCTIVE.iter().any(|format| (format.recognise)(&rows))
        && super::counts::is_matrix(&rows)
    {
        return Err(rows.error(
            "this is a count matrix, which names no proteins; give one genome's \
             annotation, and the matrix to `scales fit`",
        ));
    }
    let formats = DISTINCTIVE.iter().chain([&pangenome::PROTEOME, &TABLE]);
    let read = rows.choose(formats, "a genome's annotation")?;
    let mut collector = Collector::new(source, wanted, true);
    let namespace = read(rows, &mut collector)?;
    collector.finish(source, namespace)
}
