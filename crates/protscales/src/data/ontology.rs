//! The names of terms, and which terms imply which.

use crate::Set;

/// One term.
#[derive(Debug, Clone, Default)]
pub struct Term {
    /// Its readable name.
    pub name: String,
    /// The terms that it is a kind of or a part of.
    pub parents: Vec<u32>,
    /// The term that stands for it, if this is an alternative id or was replaced.
    pub successor: Option<u32>,
    /// Whether it was withdrawn.
    pub obsolete: bool,
}

/// Terms by id.
#[derive(Debug, Clone, Default)]
pub struct Ontology {
    ids: Set<String>,
    terms: Vec<Term>,
}

impl Ontology {
    /// The index of a term, which is added if new.
    pub fn intern(&mut self, id: &str) -> u32 {
        let index = crate::intern(&mut self.ids, id);
        self.terms.resize_with(self.ids.len(), Term::default);
        index
    }

    /// A term, to fill in.
    pub fn term_mut(&mut self, index: u32) -> &mut Term {
        &mut self.terms[index as usize]
    }

    /// The name of a term, if it has one.
    pub fn name(&self, id: &str) -> Option<&str> {
        Some(self.terms[self.ids.get_index_of(id)?].name.as_str()).filter(|name| !name.is_empty())
    }

    /// The current term for `id` and all that it implies. An unknown id implies only itself, and
    /// a withdrawn one nothing.
    pub fn implied<'a>(&'a self, id: &'a str) -> Vec<&'a str> {
        let Some(start) = self.ids.get_index_of(id) else { return vec![id] };
        // Room for the usual number of ancestors spares the set its growth.
        let mut reached = Set::with_capacity_and_hasher(28, Default::default());
        reached.insert(start);
        let mut next = 0;
        while let Some(&index) = reached.get_index(next) {
            let term = &self.terms[index];
            reached.extend(term.parents.iter().chain(&term.successor).map(|&other| other as usize));
            next += 1;
        }
        reached
            .retain(|&index| !self.terms[index].obsolete && self.terms[index].successor.is_none());
        reached.into_iter().map(|index| self.ids[index].as_str()).collect()
    }
}
