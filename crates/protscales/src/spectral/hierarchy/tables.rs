//! The tables of a hierarchy.

use itertools::Itertools;
use rayon::prelude::*;

use super::Hierarchy;
use crate::Table;
use crate::data::sets::{module_id, module_ids};
use crate::table::Levels;

impl Hierarchy<'_> {
    /// All of its tables.
    pub fn tables(&self) -> Vec<Table> {
        let modules = self
            .modules
            .iter()
            .enumerate()
            .map(|(index, module)| (module_id(index), &module.proteins[..], &module.hits[..]));
        let (depths, enrichment) =
            rayon::join(|| self.depth_table(), || self.terms.table(modules, &self.names));
        let mut tables = vec![
            self.protein_table("proteins", self.proteins()),
            depths,
            self.module_table(),
            enrichment,
            self.suggestion_table(),
        ];
        tables.extend(
            self.query.iter().filter(|_| self.settings.procedure.separates_anticorrelated).map(
                |query| {
                    let anticorrelated = query
                        .anticorrelated
                        .iter()
                        .flat_map(|&profile| &self.covered.members[profile as usize]);
                    self.protein_table("anticorrelated", anticorrelated.copied().collect())
                },
            ),
        );
        let uncovered = self
            .covered
            .of_protein
            .iter()
            .positions(Option::is_none)
            .map(|protein| protein as u32)
            .collect_vec();
        tables.push(self.proteome.table("uncovered", &uncovered).build());
        tables
    }

    /// The proteins of the hierarchy, ascending.
    pub fn proteins(&self) -> Vec<u32> {
        self.profiles.members.iter().flatten().copied().sorted().collect()
    }

    /// With a query, the most correlated come first.
    fn protein_table(&self, name: &'static str, mut proteins: Vec<u32>) -> Table {
        let profile =
            |protein: u32| self.covered.of_protein[protein as usize].unwrap_or_default() as usize;
        let asked = self.query.as_ref().map(|query| query.proteins()).unwrap_or_default();
        if let Some(query) = &self.query {
            let strength = |protein: u32| {
                if asked.contains(&protein) {
                    2.0
                } else {
                    query.correlations[profile(protein)].abs()
                }
            };
            proteins.sort_by(|&a, &b| strength(b).total_cmp(&strength(a)).then(a.cmp(&b)));
        }
        let table = self.proteome.table(name, &proteins).each(&self.query, |table, query| {
            table
                .number("correlation", |&protein| {
                    query.correlations[profile(protein)].clamp(-1.0, 1.0)
                })
                .flag("shared_family", |&protein| {
                    asked.iter().any(|&own| {
                        self.covered
                            .of_pair((own, protein))
                            .is_some_and(|(a, b)| self.covered.share_family(a, b))
                    })
                })
        });
        table.build()
    }

    /// All pairs for a query; for a whole proteome, those that outlast the first window.
    fn depth_table(&self) -> Table {
        let profiles = self.profiles.len() as u32;
        let mut pairs: Vec<(u32, u32, u32)> =
            self.pairs.iter().map(|pair| (pair.a, pair.b, pair.depth)).collect();
        if self.query.is_some() {
            let failed = |&(a, b): &(u32, u32)| {
                self.pairs.binary_search_by_key(&(a, b), |pair| (pair.a, pair.b)).is_err()
            };
            pairs.extend(
                (0..profiles)
                    .tuple_combinations()
                    .filter(failed)
                    .map(|(a, b)| (a, b, self.settings.floor())),
            );
        }
        pairs.extend((0..profiles).map(|profile| (profile, profile, self.last_centre)));
        let expand = |&(a, b, depth): &(u32, u32, u32)| {
            let shared = self.profiles.share_family(a as usize, b as usize);
            self.profiles.protein_pairs(a, b).map(move |pair| (pair, depth, shared))
        };
        let mut rows: Vec<_> = pairs.iter().flat_map(expand).collect();
        rows.par_sort_unstable_by_key(|&((a, b), ..)| u64::from(a) << 32 | u64::from(b));
        let (ids, names) = (self.proteome.ids(), self.proteome.gene_names());
        Table::of("depths", &rows)
            .label("protein_a", &ids, |row| row.0.0)
            .label("protein_b", &ids, |row| row.0.1)
            .label("name_a", &names, |row| row.0.0)
            .label("name_b", &names, |row| row.0.1)
            .integer("depth", |row| row.1)
            .flag("shared_family", |row| row.2)
            .build()
    }

    /// The modules' ids and labels, each followed by an empty one for no module.
    pub(super) fn module_levels(&self) -> (Levels, Levels) {
        let labels = self.modules.iter().map(|module| module.label.clone()).chain([String::new()]);
        (module_ids(self.modules.len()), labels.collect())
    }

    fn module_table(&self) -> Table {
        let rows = self.modules.iter().zip(0_u32..).flat_map(|(module, index)| {
            module.proteins.iter().map(move |&protein| (index, module, protein))
        });
        let (rows, (ids, labels)) = (rows.collect_vec(), self.module_levels());
        let has_support = self.modules.iter().any(|module| module.support.is_some());
        Table::of("modules", &rows)
            .label("module", &ids, |row| row.0)
            .label("protein", &self.proteome.ids(), |row| row.2)
            .label("name", &self.proteome.gene_names(), |row| row.2)
            .integer("depth", |row| row.1.depth)
            .label("parent", &ids, |row| row.1.parent.unwrap_or(self.modules.len()) as u32)
            .label("label", &labels, |row| row.0)
            .flag("only_paralogs", |row| row.1.only_paralogs)
            .each(has_support.then_some(()), |table, ()| {
                table.number("support", |row| row.1.support.unwrap_or(f64::NAN))
            })
            .text("copy", |row| {
                let copy = row.1.copies.iter().position(|copy| copy.contains(&row.2));
                copy.map_or(String::new(), |copy| format!("C{}", copy + 1))
            })
            .label("description", &self.proteome.descriptions(), |row| row.2)
            .build()
    }
}
