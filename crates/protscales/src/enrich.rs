//! Which terms are over-represented in a module, and what to call it.
//!
//! Terms are tested by the hypergeometric distribution, and the false discovery rate is controlled
//! by the method of Benjamini and Hochberg (1995).

mod functions;
mod informative;
mod label;
mod phrases;

use std::borrow::Cow;

use itertools::Itertools;
use protscales_numerics::stats::{benjamini_hochberg, hypergeometric_tail};
use rayon::prelude::*;

pub use self::label::gene_label;
use self::phrases::Phrases;
pub(crate) use self::phrases::is_filler;
use crate::data::names::Names;
use crate::data::ontology::Ontology;
use crate::data::sets::Sets;
use crate::table::Levels;
use crate::{Map, Table};

/// The false discovery rate at which terms are reported.
const FALSE_DISCOVERY_RATE: f64 = 0.05;
/// The most terms reported for one module.
const MOST_TERMS: usize = 25;

/// Sets of proteins to test, and what their terms are called.
#[derive(Debug, Clone, Default)]
pub struct Vocabulary<'a> {
    /// The sets of each source.
    pub sets: Vec<Sets>,
    /// Names and relations of terms.
    pub ontology: Cow<'a, Ontology>,
}

/// The terms of the background, which is the proteins that could have been in a module.
#[derive(Debug, Clone)]
pub struct Terms {
    ids: Levels,
    names: Levels,
    /// Each term's proteins in the background.
    members: Vec<Vec<u32>>,
    /// The terms that each implies, its own among them.
    implied: Vec<Vec<u32>>,
    /// Whether each is informative, and so may name a module.
    informative: Vec<bool>,
    phrases: Phrases,
    of_protein: Vec<Vec<u32>>,
    background: usize,
}

/// A term that is over-represented in a module.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    /// An index of the terms.
    pub term: u32,
    /// The module's proteins that have it.
    pub proteins: usize,
    /// The hypergeometric p-value.
    pub p: f64,
    /// The Benjamini-Hochberg q-value, over all terms that two proteins or more have.
    pub q: f64,
}

impl Terms {
    /// Unites sets of terms, adds what each term implies, and keeps the proteins of `background`.
    pub fn new<'a>(
        sources: &'a [Sets],
        ontology: &'a Ontology,
        proteins: &Names,
        background: &[bool],
    ) -> Self {
        let given: Vec<_> = sources.iter().flatten().collect();
        let implied: Vec<Vec<&str>> =
            given.par_iter().map(|(id, _)| ontology.implied(id)).collect();
        let mut parts = Map::<&str, Vec<usize>>::default();
        for (part, ids) in implied.iter().enumerate() {
            ids.iter().for_each(|id| parts.entry(id).or_default().push(part));
        }
        parts.sort_unstable_keys();
        let unite = |(&id, parts): (&&'a str, &Vec<usize>)| {
            let mut unseen = background.to_vec();
            let proteins = parts.iter().flat_map(|&part| &given[part].1.proteins);
            let members: Vec<u32> = proteins
                .copied()
                .filter(|&protein| std::mem::take(&mut unseen[protein as usize]))
                .collect();
            let own = || parts.iter().copied().filter(|&part| given[part].0 == id);
            let named = own().map(|part| &given[part].1.name[..]).find(|name| !name.is_empty());
            let name = ontology.name(id).or(named).unwrap_or(id);
            let implied = || match own().next() {
                Some(part) => Cow::Borrowed(&implied[part]),
                None => Cow::Owned(ontology.implied(id)),
            };
            (members.len() > 1).then(|| (id, name.to_string(), members, implied()))
        };
        let (terms, phrases) = rayon::join(
            || parts.iter().collect_vec().into_par_iter().filter_map(unite).collect::<Vec<_>>(),
            || Phrases::new(proteins, background),
        );
        let (ids, names, members, implied): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
            terms.into_iter().multiunzip();
        let places: crate::Set<&str> = ids.iter().copied().collect();
        let index = |id: &&str| places.get_index_of(id).map(|index| index as u32);
        let implied =
            implied.par_iter().map(|ids| ids.iter().filter_map(index).collect()).collect();
        let mut of_protein = vec![Vec::new(); background.len()];
        for (members, term) in members.iter().zip(0..) {
            members.iter().for_each(|&protein| of_protein[protein as usize].push(term));
        }
        let background = background.iter().filter(|&&inside| inside).count();
        let terms = Self {
            ids: ids.into_iter().map(String::from).collect(),
            names: names.into(),
            members,
            implied,
            informative: Vec::new(),
            phrases,
            of_protein,
            background,
        };
        Self { informative: terms.informative_terms(), ..terms }
    }

    /// The proteins of each term.
    pub fn members(&self) -> &[Vec<u32>] {
        &self.members
    }

    /// The significant terms of a module within the background, best first.
    pub fn enrich(&self, module: &[u32]) -> Vec<Hit> {
        let terms =
            module.iter().flat_map(|&protein| &self.of_protein[protein as usize]).sorted_unstable();
        let test = |(proteins, &term): (usize, &u32)| {
            let p = hypergeometric_tail(
                proteins,
                module.len(),
                self.members[term as usize].len(),
                self.background,
            );
            Hit { term, proteins, p, q: 1.0 }
        };
        let mut hits: Vec<Hit> =
            terms.dedup_with_count().filter(|found| found.0 > 1).map(test).collect();
        let specificity = |hit: &Hit| self.implied[hit.term as usize].len();
        hits.sort_by(|a, b| a.p.total_cmp(&b.p).then(specificity(b).cmp(&specificity(a))));
        let adjusted =
            benjamini_hochberg(&hits.iter().map(|hit| hit.p).collect_vec(), self.ids.len());
        hits.iter_mut().zip(adjusted).for_each(|(hit, q)| hit.q = q);
        hits.retain(|hit| hit.q <= FALSE_DISCOVERY_RATE);
        hits.truncate(MOST_TERMS);
        hits
    }

    /// The table of the hits of modules, each given with its id and its proteins.
    pub fn table<'a>(
        &self,
        modules: impl Iterator<Item = (String, &'a [u32], &'a [Hit])>,
        names: &Names,
    ) -> Table {
        let rows = modules
            .flat_map(|(id, proteins, hits)| {
                hits.iter().map(move |hit| (id.clone(), proteins, hit))
            })
            .collect_vec();
        let size = |hit: &Hit| self.members[hit.term as usize].len();
        let genes = |proteins: &[u32], hit: &Hit| {
            let having = proteins.iter().filter(|&&protein| {
                self.of_protein[protein as usize].binary_search(&hit.term).is_ok()
            });
            having.map(|&protein| names.display(protein)).join(" ")
        };
        Table::of("enrichment", &rows)
            .text("module", |row| &row.0)
            .label("term", &self.ids, |row| row.2.term)
            .label("term_name", &self.names, |row| row.2.term)
            .integer("in_module", |row| row.2.proteins)
            .integer("module_size", |row| row.1.len())
            .integer("in_background", |row| size(row.2))
            .integer("background_size", |_| self.background)
            .number("fold", |row| {
                (row.2.proteins * self.background) as f64 / (row.1.len() * size(row.2)) as f64
            })
            .number("p", |row| row.2.p)
            .number("q", |row| row.2.q)
            .text("genes", |row| genes(row.1, row.2))
            .build()
    }
}
