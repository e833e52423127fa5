//! Reading a genome from all of its files.

use std::path::PathBuf;

use super::inputs::{ReadOptions, StoredInput, read_names};
use crate::data::family::FamilyKind;
use crate::data::names::Names;
use crate::error::require;
use crate::homology::{assign_kos, call_genes};
use crate::io::{self, Companions, Content, Role, Source};
use crate::spectral::Queries;
use crate::{Error, Genome, Result, Run, builtin};

/// How a genome is read, and what it is compared with.
#[derive(Debug, Clone, Default)]
pub struct GenomeInputs {
    /// The model; by default the built-in one.
    pub model: Option<StoredInput>,
    /// Proteomes to compare the genome's sequences with: FASTA or GenBank files, folders or archives.
    pub references: Vec<Source>,
    /// The sequences of an annotation's proteins. For many genomes, as `gff`.
    pub proteins: Vec<Source>,
    /// CheckM2's DIAMOND database, which gives bare sequences their KEGG orthologs.
    pub ko_database: Option<PathBuf>,
    /// Where the genes lie: a GFF3 or GenBank file. For many genomes, files or folders of files
    /// that are named like the annotations.
    pub gff: Vec<Source>,
    /// Tables of ids and names. The ids of the first are used in the results.
    pub names: Vec<Source>,
    /// The genome to take from a table of many.
    pub genome: Option<String>,
    /// How its main file is read.
    pub reading: ReadOptions,
}

impl GenomeInputs {
    /// A genome's main file with these options.
    pub(super) fn apply(&self, source: &Source) -> Source {
        self.reading.apply(source).with("genome", self.genome.as_deref())
    }

    /// Whether any option is set that means nothing without a genome.
    pub(super) fn needs_genome(&self) -> bool {
        let options = [&self.genome, &self.reading.format, &self.reading.sheet];
        options.iter().any(|option| option.is_some())
            || self.names_sequence_route()
            || !self.proteins.is_empty()
    }

    /// Whether something is given that makes use of bare sequences.
    pub(super) fn names_sequence_route(&self) -> bool {
        !self.references.is_empty() || self.ko_database.is_some()
    }

    /// Reads what all genomes of a request share.
    pub(super) fn reader(&self, is_batch: bool, run: &Run) -> Result<GenomeReader<'_>> {
        Ok(GenomeReader {
            inputs: self,
            names: read_names(&self.names, run)?,
            genes: Companions::new(Role::GENES, &self.gff, is_batch)?,
            proteins: Companions::new(Role::PROTEINS, &self.proteins, is_batch)?,
        })
    }
}

/// What a genome must have.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Needs<'a> {
    /// The families to read, where a file offers several kinds.
    pub families: Option<&'a FamilyKind>,
    /// Whether sequences will do in their place.
    pub accepts_sequences: bool,
    /// What is asked of it, so that a mistyped name does not wait for a search.
    pub queries: Option<&'a Queries>,
}

/// Reads genomes, and gives them their sequences, their coordinates, and the ids and names of a table.
pub(super) struct GenomeReader<'a> {
    inputs: &'a GenomeInputs,
    genes: Companions,
    proteins: Companions,
    pub names: Option<Names>,
}

fn proteins_of(content: Content, run: &Run) -> Result<Genome> {
    match content {
        Content::Proteins(genome) => Ok(genome),
        Content::Contigs(assembly) => call_genes(&assembly, run),
    }
}

impl GenomeReader<'_> {
    /// The same for results that people read, where a family's name is better than none.
    pub fn read_named(&self, source: &Source, needs: Needs, run: &Run) -> Result<Genome> {
        let mut genome = self.read(source, needs, run)?;
        if !genome.has_names() && genome.has_families() {
            builtin::GLOSSARY.lend_names(&mut genome);
        }
        Ok(genome)
    }

    pub fn read(&self, source: &Source, needs: Needs, run: &Run) -> Result<Genome> {
        let (source, database) = (self.inputs.apply(source), self.inputs.ko_database.as_deref());
        let genes = self.genes.of(&source)?.cloned().or_else(|| builtin::genes_of(&source));
        let read_main = || match needs.accepts_sequences || database.is_some() {
            true => io::read_genome(&source, needs.families, run),
            false => io::read_annotation(&source, needs.families, run).map(Content::Proteins),
        };
        // Each reader keeps a journal of its own, so that the order of the record is always the same.
        let second = Run::new(run.progress);
        let (content, genes) = rayon::join(read_main, || {
            genes.map(|genes| io::read_genes(&genes, &second)).transpose()
        });
        let (content, genes) = (content?, genes?);
        second.journal().inputs.into_iter().try_for_each(|reading| run.record(reading))?;
        if matches!(content, Content::Contigs(_)) && genes.is_some() {
            let remedy = "give its protein FASTA or GenBank file in its place, or drop `gff` to have its genes called anew";
            return Err(Error::input(
                &source,
                format!("it holds contigs, whose genes `gff` cannot name; {remedy}"),
            ));
        }
        let mut genome = proteins_of(content, run)?;
        self.names.iter().try_for_each(|names| genome.adopt_names(names, run))?;
        genes.into_iter().try_for_each(|genes| genome.join(genes, self.names.as_ref()))?;
        if let Some(file) = self.proteins.of(&source)? {
            genome.add_sequences(
                proteins_of(io::read_sequences(file, run)?, run)?,
                self.names.as_ref(),
            )?;
        }
        // A genome without names may yet borrow those of its families.
        let may_borrow = !genome.has_names() && (genome.has_families() || database.is_some());
        if self.inputs.names_sequence_route() && !may_borrow {
            needs.queries.into_iter().try_for_each(|queries| queries.check(&genome))?;
        }
        if let Some(database) = database {
            require!(
                needs.families.is_none_or(|kind| *kind == FamilyKind::Ko),
                "`ko_database` gives KEGG orthologs, and the model has other families; drop one of the two"
            );
            if !genome.has_sequences() {
                return Err(Error::input(
                    &source,
                    "it has no sequences to search `ko_database` with; give them with `proteins`",
                ));
            }
            assign_kos(&mut genome, database, run)?;
        }
        Ok(genome)
    }
}
