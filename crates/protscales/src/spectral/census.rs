//! One module across many genomes: which of its families each has, and how often.

use itertools::Itertools;

use super::hierarchy::hubs::Correlations;
use super::{Model, Profiles, Queries, Settings};
use crate::data::counts::GenomeCounts;
use crate::data::genome::Genome;
use crate::{Map, Table};

/// A family is part of a query's module if it correlates with it, and at least this share of the
/// model's genomes that have the query have it too. So the module does not depend on which genomes
/// are compared, and lacks what only one lineage adds.
const LEAST_COMPANY: f64 = 0.5;

/// The families of some genomes, gathered one genome at a time.
#[derive(Debug)]
pub struct Census<'a> {
    model: &'a Model,
    settings: Settings,
    queries: &'a Queries,
    /// For each query, its families, from the first genome that told.
    asked: Vec<Vec<u32>>,
    /// For each family, the first name of a gene that has no other family.
    names: Vec<String>,
    genomes: Vec<(String, GenomeCounts)>,
}

impl<'a> Census<'a> {
    /// One that has no genome yet.
    pub fn new(model: &'a Model, settings: Settings, queries: &'a Queries) -> Self {
        let (asked, names) =
            (vec![Vec::new(); queries.names.len()], vec![String::new(); model.families().len()]);
        Self { model, settings, queries, asked, names, genomes: Vec::new() }
    }

    /// Counts a genome.
    pub fn add(&mut self, name: &str, genome: &Genome) {
        let model = self.model;
        let families = |protein: u32| {
            let own = genome.proteins[protein as usize].families.iter();
            own.filter_map(|id| model.families().get_index_of(id))
        };
        if self.asked.iter().any(Vec::is_empty) {
            let found = self.queries.find(model, genome).unwrap_or_default();
            for (asked, query) in self.asked.iter_mut().zip(found).filter(|own| own.0.is_empty()) {
                let own = query
                    .proteins
                    .iter()
                    .flat_map(|&protein| families(protein))
                    .map(|own| own as u32);
                *asked = query.family.map_or_else(|| own.unique().collect(), |family| vec![family]);
            }
        }
        let mut copies = vec![0_u16; self.names.len()];
        for (protein, index) in genome.proteins.iter().zip(0..) {
            for family in families(index) {
                copies[family] = copies[family].saturating_add(1);
                if self.names[family].is_empty() && protein.families.len() == 1 {
                    self.names[family].clone_from(&protein.name);
                }
            }
        }
        self.genomes.push((name.into(), GenomeCounts::of_dense(&copies)));
    }

    /// The queries that mean no family in any genome.
    pub fn unknown(&self) -> impl Iterator<Item = &String> {
        self.queries.names.iter().zip(&self.asked).filter(|own| own.1.is_empty()).map(|own| own.0)
    }

    /// The families of the module with their correlations, the queries first.
    fn module(&self) -> Vec<(u32, f32)> {
        let (model, settings) = (self.model, &self.settings);
        let (all, mut module) = (
            Correlations::new(model, &Profiles::of_families(model), settings),
            Map::<u32, f32>::default(),
        );
        for &query in self.asked.iter().flatten() {
            let has = model.presence_of_any(&[query]);
            let company = |other: u32| {
                model.presence(other).zip(&has).filter(|own| own.0 && *own.1).count() as f64
            };
            for other in 0..self.names.len() as u32 {
                let r = if other == query { 1.0 } else { all.between(query, other).min(0.999) };
                if f64::from(r) > settings.slide.threshold
                    && company(other) >= LEAST_COMPANY * company(query)
                {
                    module.entry(other).and_modify(|best| *best = best.max(r)).or_insert(r);
                }
            }
        }
        module.into_iter().sorted_by_key(|&(family, r)| (!r.to_bits(), family)).collect()
    }

    /// The copies of each family of the module in each genome, and how complete each genome's module is.
    pub fn tables(&self) -> [Table; 2] {
        let (module, asked) = (self.module(), self.asked.concat());
        let id = |family: u32| self.model.families()[family as usize].as_str();
        let copies = |counts: &GenomeCounts, family: u32| {
            counts.families.binary_search(&family).map_or(0, |place| counts.counts[place])
        };
        let cells = self.genomes.iter().cartesian_product(&module).collect_vec();
        let comparison = Table::of("comparison", &cells)
            .text("genome", |cell| &cell.0.0)
            .text("family", |cell| id(cell.1.0))
            .integer("copies", |cell| copies(&cell.0.1, cell.1.0))
            .text("name", |cell| &self.names[cell.1.0 as usize])
            .flag("is_query", |cell| asked.contains(&cell.1.0))
            .number("correlation", |cell| cell.1.1);
        let missing = |counts: &GenomeCounts| {
            module.iter().map(|own| own.0).filter(|&own| copies(counts, own) == 0).collect_vec()
        };
        let display = |family: u32| {
            Some(&self.names[family as usize][..])
                .filter(|own| !own.is_empty())
                .unwrap_or(id(family))
        };
        let completeness = Table::of("completeness", &self.genomes)
            .text("genome", |row| &row.0)
            .integer("query_copies", |row| {
                asked.iter().map(|&own| copies(&row.1, own)).max().unwrap_or(0)
            })
            .integer("families_present", |row| module.len() - missing(&row.1).len())
            .number("completeness", |row| 1.0 - missing(&row.1).len() as f64 / module.len() as f64)
            .text("missing", |row| missing(&row.1).into_iter().map(display).join(" "));
        [comparison.build(), completeness.build()]
    }
}
