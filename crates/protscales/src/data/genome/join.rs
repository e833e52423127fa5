//! The one place where the proteins of one file are matched with those of another.

use itertools::Itertools;

use super::{Genome, Protein};
use crate::data::names::Names;
use crate::data::sets::Sets;
use crate::text::{examples, share};
use crate::{Error, Result, Run};

impl Protein {
    /// The protein of `names` that this is, by its id or else by an alias.
    fn find_in(&self, names: &Names) -> Option<u32> {
        let aliases = self.aliases.iter().map(String::as_str).filter(|&alias| alias != self.name);
        // A gene name is the weakest link, since annotators take it from a relative.
        [self.id()]
            .into_iter()
            .chain(aliases)
            .chain([self.name.as_str()])
            .find_map(|name| names.find(name).one())
    }
}

impl Genome {
    /// For each protein, the one of `names` that it is.
    pub fn indices_in(&self, names: &Names) -> Vec<Option<u32>> {
        self.proteins.iter().map(|protein| protein.find_in(names)).collect()
    }

    /// The proteins of each term that the annotation gave, as indices of `names`.
    pub fn term_sets_among(&self, names: &Names) -> Sets {
        let places =
            self.proteins.iter().map(|protein| names.find(protein.id()).one()).collect_vec();
        let mut sets = self.term_sets();
        for set in sets.values_mut() {
            let proteins = set.proteins.iter().filter_map(|&protein| places[protein as usize]);
            set.proteins = proteins.sorted().dedup().collect();
        }
        sets
    }

    /// Takes ids, gene names, descriptions and aliases from a table of names, and sorts by the new ids.
    pub fn adopt_names(&mut self, table: &Names, run: &Run) -> Result<()> {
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

    /// Adds the places, sequences and names that another file of the same genome has, and the
    /// proteins that only it lists, as those without a family often are. Fails unless most match.
    pub fn join(&mut self, other: Self) -> Result<()> {
        let found = other.indices_in(&self.names());
        let matched = found.iter().flatten().count();
        if 2 * matched < self.proteins.len().min(found.len()) {
            let (theirs, ours) = (examples(other.ids().iter()), examples(self.ids().iter()));
            return Err(Error::input(
                &other.origin,
                format!(
                    "only {} of its proteins are known: it has {theirs}, and {} has {ours}; give \
                     files of the same assembly, or a table that links their ids with `names`",
                    share(matched, found.len()),
                    self.origin
                ),
            ));
        }
        if !other.contigs.is_empty() {
            self.proteins.iter_mut().for_each(|protein| protein.loci.clear());
            self.contigs = other.contigs;
        }
        for (theirs, known) in other.proteins.into_iter().zip(found) {
            match known {
                Some(known) => self.proteins[known as usize].absorb(theirs),
                None => self.proteins.push(Protein {
                    families: Vec::new(),
                    terms: Vec::new(),
                    ..theirs
                }),
            }
        }
        Ok(())
    }
}

impl Protein {
    fn absorb(&mut self, other: Self) {
        self.aliases.extend([other.id().into(), other.name.clone()]);
        self.aliases.extend(other.aliases);
        self.loci.extend(other.loci);
        for (own, theirs) in
            [(&mut self.name, other.name), (&mut self.description, other.description)]
        {
            if own.is_empty() {
                *own = theirs;
            }
        }
        if self.sequence.is_empty() {
            self.sequence = other.sequence;
        }
    }
}
