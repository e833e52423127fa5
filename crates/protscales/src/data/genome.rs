//! One genome: its proteins, each with its names and perhaps its families, place and sequence.
//!
//! Each reader fills in the part that its format has, and [`Genome::join`] puts the parts together.

mod join;
mod order;
mod protein;
pub mod sequence;

pub use self::order::{CodingSequence, Contig, Gene, GeneOrder};
pub(crate) use self::protein::says_function;
pub use self::protein::{Locus, Protein};
pub use self::sequence::Assembly;
use super::family::FamilyKind;
use super::names::{Names, Rank};
use super::sets::{Members, Sets};
use crate::table::{Builder, Levels};
use crate::{Map, Set, Table};

/// The proteins of one genome.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Genome {
    /// The genome's name.
    pub name: String,
    /// The input that it came from.
    pub origin: String,
    /// The organism that its file names, or nothing.
    pub organism: String,
    /// The taxa that its file lists, from the domain down.
    pub lineage: Vec<String>,
    /// Where its families come from.
    pub family_kind: FamilyKind,
    /// The program that found its genes on bare contigs, if one did.
    pub gene_caller: Option<String>,
    /// Whether its names and descriptions are only those of its families.
    pub has_borrowed_names: bool,
    /// The proteins.
    pub proteins: Vec<Protein>,
    /// The GO and KEGG ids that the annotation gave.
    pub terms: Set<String>,
    /// The chromosomes, plasmids or contigs that its loci lie on.
    pub contigs: Vec<Contig>,
    /// The broken genes that its files list, and sequences that lie nowhere. They make no protein.
    pub pseudogenes: Vec<Protein>,
}

impl Genome {
    /// Whether it is known where its genes lie, and with that, which coding genes there are.
    pub fn has_coordinates(&self) -> bool {
        !self.contigs.is_empty()
    }

    /// Whether any protein has a family.
    pub fn has_families(&self) -> bool {
        self.proteins.iter().any(|protein| !protein.families.is_empty())
    }

    /// Whether any protein has a gene name or a description.
    pub fn has_names(&self) -> bool {
        self.proteins.iter().any(|own| !own.name.is_empty() || !own.description.is_empty())
    }

    /// Whether any protein has a sequence.
    pub fn has_sequences(&self) -> bool {
        self.proteins.iter().any(|protein| !protein.sequence.is_empty())
    }

    /// The ids that tables show.
    pub fn ids(&self) -> Levels {
        self.proteins.iter().map(|protein| protein.id().into()).collect()
    }

    /// The gene names, empty where there is none.
    pub fn gene_names(&self) -> Levels {
        self.proteins.iter().map(|protein| protein.name.clone()).collect()
    }

    /// The descriptions, empty where there is none.
    pub fn descriptions(&self) -> Levels {
        self.proteins.iter().map(|protein| protein.description.clone()).collect()
    }

    /// Starts a table that describes these proteins.
    pub fn table<'a>(&'a self, name: &'static str, proteins: &'a [u32]) -> Builder<'a, u32> {
        let protein = |index: &u32| &self.proteins[*index as usize];
        Table::of(name, proteins)
            .text("protein", |index| protein(index).id())
            .text("name", |index| &protein(index).name)
            .text("families", |index| protein(index).families.join(","))
            .text("description", |index| &protein(index).description)
    }

    /// Finds proteins by id, gene name or alias.
    pub fn names(&self) -> Names {
        let mut names = Names::default();
        // All ids come first, so that no protein takes another's id as an alias.
        self.proteins.iter().for_each(|protein| _ = names.add(protein.id()));
        for (protein, index) in self.proteins.iter().zip(0..) {
            names.describe(index, &protein.description);
            names.alias(index, &protein.name, Rank::Primary);
            let entry_name = protein.full_id.rsplit('|').next();
            for alias in protein.aliases.iter().map(String::as_str).chain(entry_name) {
                names.alias(index, alias, Rank::Synonym);
            }
        }
        names
    }

    /// The proteins of each family.
    pub(crate) fn proteins_by_family(&self) -> Map<&str, Vec<u32>> {
        let mut holders = Map::<&str, Vec<u32>>::default();
        for (protein, index) in self.proteins.iter().zip(0..) {
            protein
                .families
                .iter()
                .for_each(|family| holders.entry(family).or_default().push(index));
        }
        holders
    }

    /// The proteins of each term that the annotation gave.
    pub fn term_sets(&self) -> Sets {
        let mut sets: Sets = self.terms.iter().map(|id| (id.clone(), Members::default())).collect();
        for (index, protein) in self.proteins.iter().enumerate() {
            protein.terms.iter().for_each(|&term| sets[term as usize].proteins.push(index as u32));
        }
        sets
    }
}
