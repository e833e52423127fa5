//! The annotated proteins of one genome.

use itertools::Itertools;

use super::family::FamilyKind;
use super::names::{Names, Rank, accession};
use super::sets::{Members, Sets};
use crate::table::{Builder, Levels};
use crate::{Result, Run, Set, Table};

/// One protein.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Protein {
    /// The id as the input spells it.
    pub full_id: String,
    /// The gene name, or nothing.
    pub name: String,
    /// What it does, or nothing.
    pub description: String,
    /// Its distinct families, sorted.
    pub families: Vec<String>,
    /// Indices into [`Genome::terms`].
    pub terms: Vec<u32>,
    /// Other names that it goes by.
    pub aliases: Vec<String>,
}

impl Protein {
    /// The id that tables show.
    pub fn id(&self) -> &str {
        accession(&self.full_id)
    }

    /// The gene name, or else the id.
    pub fn display(&self) -> &str {
        if self.name.is_empty() { self.id() } else { &self.name }
    }

    /// Whether its description says nothing of a function.
    pub fn is_uncharacterised(&self) -> bool {
        const VAGUE: [&str; 8] = [
            "unknown function",
            "function unknown",
            "uncharacteri",
            "hypothetical",
            "conserved in bacteria",
            "conserved protein",
            "psort location",
            "non supervised orthologous group",
        ];
        let description = self.description.to_lowercase();
        // Bacterial genes keep a provisional name such as `yahB` until a function is found.
        let name = self.name.as_bytes();
        let is_unnamed = matches!(name, [] | [b'y' | b'Y', _, _, _]);
        is_unnamed
            && (description.is_empty() || VAGUE.iter().any(|words| description.contains(words)))
    }
}

/// The proteins of one genome, in the order of their ids.
#[derive(Debug, Clone, PartialEq)]
pub struct Genome {
    /// The genome's name.
    pub name: String,
    /// The input that it came from.
    pub origin: String,
    /// Where its families come from.
    pub family_kind: FamilyKind,
    /// The proteins.
    pub proteins: Vec<Protein>,
    /// The GO and KEGG ids that the annotation gave.
    pub terms: Set<String>,
}

impl Genome {
    /// The ids that tables show.
    pub fn ids(&self) -> Levels {
        self.proteins.iter().map(|protein| protein.id().into()).collect()
    }

    /// The gene names, empty where there is none.
    pub fn gene_names(&self) -> Levels {
        self.proteins.iter().map(|protein| protein.name.clone()).collect()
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
        for protein in &self.proteins {
            let index = names.add(protein.id());
            names.describe(index, &protein.description);
            names.alias(index, &protein.name, Rank::Primary);
            let entry_name = protein.full_id.rsplit('|').next();
            for alias in protein.aliases.iter().map(String::as_str).chain(entry_name) {
                names.alias(index, alias, Rank::Synonym);
            }
        }
        names
    }

    /// The proteins of each term that the annotation gave.
    pub fn term_sets(&self) -> Sets {
        let mut sets: Sets = self.terms.iter().map(|id| (id.clone(), Members::default())).collect();
        for (index, protein) in self.proteins.iter().enumerate() {
            protein.terms.iter().for_each(|&term| sets[term as usize].proteins.push(index as u32));
        }
        sets
    }

    /// The same sets, of the proteins of `names`.
    pub fn term_sets_among(&self, names: &Names) -> Sets {
        let places =
            self.proteins.iter().map(|protein| names.find(protein.id()).one()).collect_vec();
        let mut sets = self.term_sets();
        for set in sets.values_mut() {
            set.proteins = set
                .proteins
                .iter()
                .filter_map(|&protein| places[protein as usize])
                .sorted()
                .dedup()
                .collect();
        }
        sets
    }

    /// Takes ids, gene names, descriptions and aliases from a name table.
    pub fn adopt(&mut self, table: &Names, run: &Run) -> Result<()> {
        let rows =
            table.match_all(&self.origin, self.ids().iter())?.noted(&self.origin, table, run);
        let claims = rows.iter().flatten().counts();
        for (protein, row) in self.proteins.iter_mut().zip(&rows) {
            let Some(row) = row else { continue };
            let entry = table.entry(*row);
            protein.aliases.extend(
                entry.aliases.iter().cloned().chain([protein.id().into(), protein.name.clone()]),
            );
            // The table names this organism's gene; an annotator names a relative's.
            for (own, theirs) in
                [(&mut protein.name, &entry.name), (&mut protein.description, &entry.description)]
            {
                if !theirs.is_empty() {
                    own.clone_from(theirs);
                }
            }
            if claims[row] == 1 {
                protein.full_id = table.id(*row).into();
            }
        }
        self.proteins.sort_by(|a, b| a.id().cmp(b.id()));
        Ok(())
    }
}
