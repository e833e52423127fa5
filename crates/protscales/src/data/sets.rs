//! Named sets of proteins: gene sets, complexes, regulons or modules.

use itertools::Itertools;

use super::names::Names;
use crate::table::Levels;
use crate::{Map, Result, Run, Set};

/// One set.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Members {
    /// A readable name, or nothing if the id is all there is.
    pub name: String,
    /// Its distinct members, ascending.
    pub proteins: Vec<u32>,
    /// Further members, whose ids did not match.
    pub unmatched: usize,
    /// Its level, if it is a module of a hierarchy.
    pub depth: Option<u32>,
}

impl Members {
    /// Its members, whether they matched or not.
    pub fn size(&self) -> usize {
        self.proteins.len() + self.unmatched
    }
}

/// Sets by id.
pub type Sets = Map<String, Members>;

/// The id in tables of the module at this index.
pub fn module_id(index: usize) -> String {
    format!("M{}", index + 1)
}

/// The ids of this many modules, followed by an empty one for no module.
pub fn module_ids(modules: usize) -> Levels {
    (0..modules).map(module_id).chain([String::new()]).collect()
}

/// The members of each set.
pub fn lists(sets: &Sets) -> Vec<&[u32]> {
    sets.values().map(|set| &set.proteins[..]).collect()
}

/// For each of `proteins` proteins, the sets that hold it.
pub fn holders(sets: &[&[u32]], proteins: usize) -> Vec<Vec<usize>> {
    let mut holders = vec![Vec::new(); proteins];
    for (index, set) in sets.iter().enumerate() {
        set.iter().for_each(|&protein| holders[protein as usize].push(index));
    }
    holders
}

/// For each protein, the smallest set of two or more that holds it.
pub fn partition(sets: &[&[u32]], proteins: usize) -> Vec<Option<u32>> {
    let smallest = |own: Vec<usize>| {
        own.into_iter()
            .filter(|&set| sets[set].len() > 1)
            .min_by_key(|&set| (sets[set].len(), sets[set]))
    };
    holders(sets, proteins).into_iter().map(|own| Some(smallest(own)? as u32)).collect()
}

/// Sets as a file lists them, with members that are still labels.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct LabelledSets {
    /// The input that they came from.
    pub origin: String,
    /// The labels that members index.
    pub labels: Set<String>,
    /// The sets.
    pub sets: Sets,
}

impl LabelledSets {
    /// Adds a member to a set, making both as needed.
    pub fn add(&mut self, set: &str, label: &str) {
        let member = crate::intern(&mut self.labels, label);
        self.sets.entry(set.into()).or_default().proteins.push(member);
    }

    /// Gives a set that has members a readable name.
    pub fn name(&mut self, set: &str, name: &str) {
        if let Some(set) = self.sets.get_mut(set) {
            set.name = name.into();
        }
    }

    /// The sets with members as indices of `names`. Members that do not match are noted and left out.
    pub fn resolve(&self, names: &Names, run: &Run) -> Result<Sets> {
        let indices = names.match_all(&self.origin, &self.labels)?.noted(&self.origin, names, run);
        let mut sets = self.sets.clone();
        for set in sets.values_mut() {
            set.unmatched = set
                .proteins
                .iter()
                .filter(|&&label| indices[label as usize].is_none())
                .unique()
                .count();
            set.proteins =
                set.proteins.iter().filter_map(|&label| indices[label as usize]).collect();
            set.proteins.sort_unstable();
            set.proteins.dedup();
        }
        sets.retain(|_, set| !set.proteins.is_empty());
        sets.sort_keys();
        Ok(sets)
    }
}
