//! The modules beside what else is known: curated complexes, essential genes and co-expression.

use itertools::Itertools;
use protscales_numerics::random::{random_pairs, stream};
use protscales_numerics::stats::{hypergeometric_tail, quantiles};

use super::modules::{Member, Modules};
use super::{Complexes, EvidenceSource};
use crate::Table;
use crate::data::expression::CoExpression;
use crate::data::sets::{Sets, lists, module_id};
use crate::evaluate::modules::{MATCH, Overlap, overlaps};

/// Pairs are co-expressed above the correlation that this share of co-complex pairs passes.
const PASSING: f64 = 0.7;
/// Without known complexes, above the correlation that this share of random pairs passes.
const PASSING_BY_CHANCE: f64 = 0.05;
const RANDOM_PAIRS: usize = 20_000;
const HISTOGRAM_BINS: usize = 20;

/// Data that describe the modules and had no part in finding them, unless they were also a source
/// or the objective.
#[derive(Debug, Default)]
pub struct PriorKnowledge {
    /// Expression levels.
    pub expression: Option<CoExpression>,
    /// Curated complexes.
    pub known: Option<Sets>,
    /// Whether each protein is essential.
    pub essential: Option<Vec<Option<bool>>>,
    /// Sources that were not used.
    pub unused: Vec<EvidenceSource>,
}

impl PriorKnowledge {
    pub(super) fn correlations(&self, pairs: impl Iterator<Item = (u32, u32)>) -> Vec<f64> {
        self.expression.as_ref().map_or(Vec::new(), |levels| {
            pairs.filter_map(|(a, b)| levels.of(a, b)).map(f64::from).collect()
        })
    }

    /// The correlations of random pairs of the genes that have levels.
    fn random_correlations(&self) -> Vec<f64> {
        let proteins = self.expression.as_ref().map_or(&[][..], |levels| &levels.proteins);
        let mut random = stream(0, 0);
        let pairs = random_pairs(proteins.len(), &mut random).take(RANDOM_PAIRS);
        self.correlations(pairs.map(|(a, b)| (proteins[a], proteins[b])))
    }

    /// The correlation above which a pair counts as co-expressed: the paper's, which most pairs of
    /// the known complexes pass, or else one that few random pairs do. It is never negative.
    pub fn coexpression_threshold(&self) -> Option<f64> {
        self.expression.as_ref()?;
        let sets = self.known.iter().flat_map(lists);
        let within =
            self.correlations(sets.flat_map(|set| set.iter().copied().tuple_combinations()));
        let [threshold] = match within.is_empty() {
            true => quantiles(self.random_correlations(), [1.0 - PASSING_BY_CHANCE]),
            false => quantiles(within, [1.0 - PASSING]),
        };
        Some(threshold.max(0.0))
    }

    pub(super) fn overlaps(&self, modules: &Modules) -> Vec<Overlap> {
        let Some(known) = &self.known else { return Vec::new() };
        // Subunits that no source has seen count against a complex too.
        let of_whole = |found: Overlap| {
            let set = &known[found.known];
            Overlap { score: found.score * set.proteins.len() as f64 / set.size() as f64, ..found }
        };
        overlaps(&lists(known), &modules.lists(), modules.names.len())
            .into_iter()
            .map(of_whole)
            .collect()
    }

    /// What became of each known complex.
    pub(super) fn known_table(&self, modules: &Modules) -> Option<Table> {
        let mut own = self.overlaps(modules).into_iter().into_group_map_by(|found| found.known);
        let rows = self.known.as_ref()?.iter().enumerate().filter(|set| set.1.1.size() > 1).map(
            |(index, (id, set))| {
                let own = own.remove(&index).unwrap_or_default();
                let best = own
                    .iter()
                    .copied()
                    .filter(|found| found.shared > 1)
                    .max_by(|a, b| a.score.total_cmp(&b.score));
                let fate = match best {
                    None => "missed",
                    Some(_) if own.iter().filter(|found| found.shared > 1).count() > 1 => "split",
                    Some(best) if best.shared == set.size() && best.score < 1.0 => "extended",
                    Some(best) if best.score > MATCH && 2 * best.shared > set.size() => "recovered",
                    Some(_) => "partial",
                };
                (id, set, fate, best)
            },
        );
        let rows = rows.collect_vec();
        let added = |set: &[u32], best: Overlap| {
            modules.clusters[best.module]
                .nodes
                .iter()
                .filter(|protein| !set.contains(protein))
                .map(|&protein| modules.names.display(protein))
                .join(" ")
        };
        let table = Table::of("known", &rows)
            .text("complex", |row| row.0)
            .text("name", |row| &row.1.name)
            .integer("size", |row| row.1.size())
            .text("fate", |row| row.2)
            .text("module", |row| row.3.map_or(String::new(), |best| module_id(best.module)))
            .integer("shared", |row| row.3.map_or(0, |best| best.shared))
            .number("overlap", |row| row.3.map_or(0.0, |best| best.score))
            .text("added", |row| row.3.map_or(String::new(), |best| added(&row.1.proteins, best)));
        Some(table.build())
    }

    /// Where each subunit of the known complexes went, and with how many others any source saw it.
    pub(super) fn subunit_table(&self, found: &Complexes) -> Option<Table> {
        let (modules, pairs) = (&found.modules, &found.evidence.pairs);
        let known = self.known.as_ref()?.iter().filter(|set| set.1.size() > 1);
        let rows = known
            .flat_map(|(id, set)| set.proteins.iter().map(move |&own| (id, set, own)))
            .collect_vec();
        let reported: crate::Set<&(u32, u32)> = pairs.iter().collect();
        let seen: crate::Set<u32> = pairs.iter().flat_map(|&(a, b)| [a, b]).collect();
        let table = Table::of("subunits", &rows)
            .text("complex", |row| row.0)
            .label("protein", &modules.names.ids(), |row| row.2)
            .label("name", &modules.names.gene_names(), |row| row.2)
            .text("modules", |row| modules.shared(row.2, row.2).map(module_id).join(" "))
            .flag("in_sources", |row| seen.contains(&row.2))
            .integer("linked_subunits", |&(_, set, own)| {
                set.proteins
                    .iter()
                    .filter(|&&other| reported.contains(&(own.min(other), own.max(other))))
                    .count()
            });
        Some(table.build())
    }

    /// How many pairs of each unused source lie within a module.
    pub(super) fn unused_table(&self, modules: &Modules) -> Option<Table> {
        let pairs = |count: usize| (count * count.saturating_sub(1) / 2) as f64;
        let rows = self.unused.iter().map(|source| {
            let proteins: crate::Set<u32> =
                source.edges.iter().flat_map(|edge| [edge.a, edge.b]).collect();
            let possible: f64 = modules
                .lists()
                .iter()
                .map(|list| {
                    pairs(list.iter().filter(|&protein| proteins.contains(protein)).count())
                })
                .sum();
            (
                source,
                source
                    .edges
                    .iter()
                    .filter(|edge| modules.shared(edge.a, edge.b).next().is_some())
                    .count(),
                possible / pairs(proteins.len()),
            )
        });
        let rows = rows.collect_vec();
        let table = Table::of("unused", &rows)
            .text("source", |row| &row.0.name)
            .integer("pairs", |row| row.0.edges.len())
            .integer("within_modules", |row| row.1)
            .number("share", |row| row.1 as f64 / row.0.edges.len() as f64)
            .number("share_by_chance", |row| row.2);
        (!rows.is_empty()).then(|| table.build())
    }

    /// The essential share of hubs and of other members.
    pub(super) fn essential_table(&self, members: &[Member]) -> Option<Table> {
        let marks = self.essential.as_ref()?;
        let count = |hubs: bool| {
            members
                .iter()
                .filter(|member| member.is_hub() == hubs)
                .filter_map(|member| marks[member.protein as usize])
                .fold((0, 0), |(all, marked), is| (all + 1, marked + usize::from(is)))
        };
        let (hubs, others) = (count(true), count(false));
        let rows = [
            (
                "hubs",
                hubs,
                hypergeometric_tail(hubs.1, hubs.0, hubs.1 + others.1, hubs.0 + others.0),
            ),
            ("other members", others, f64::NAN),
        ];
        let table = Table::of("essentiality", &rows)
            .text("group", |row| row.0)
            .integer("with_answer", |row| row.1.0)
            .integer("essential", |row| row.1.1);
        Some(
            table
                .number("share", |row| row.1.1 as f64 / row.1.0 as f64)
                .number("p", |row| row.2)
                .build(),
        )
    }

    /// Histograms of the co-expression of each source's pairs, of the modules' and of random ones.
    pub(super) fn coexpression_table(&self, found: &Complexes) -> Option<Table> {
        self.expression.as_ref()?;
        let of_source = |source: &EvidenceSource| {
            (
                source.name.clone(),
                self.correlations(source.edges.iter().map(|edge| (edge.a, edge.b))),
            )
        };
        let within = self.correlations(
            found
                .modules
                .lists()
                .into_iter()
                .flat_map(|set| set.iter().copied().tuple_combinations()),
        );
        let random = self.random_correlations();
        let kinds = found
            .evidence
            .sources
            .iter()
            .map(of_source)
            .chain([("within modules".into(), within), ("random pairs".into(), random)]);
        let histogram = |(name, correlations): (String, Vec<f64>)| {
            let counts = correlations
                .iter()
                .map(|r| {
                    (((r + 1.0) / 2.0 * HISTOGRAM_BINS as f64) as usize).min(HISTOGRAM_BINS - 1)
                })
                .counts();
            (0..HISTOGRAM_BINS).map(move |bin| {
                (
                    name.clone(),
                    bin,
                    *counts.get(&bin).unwrap_or(&0) as f64 / correlations.len() as f64,
                )
            })
        };
        let rows = kinds.flat_map(histogram).collect_vec();
        Some(
            Table::of("coexpression", &rows)
                .text("group", |row| &row.0)
                .number("correlation", |row| (2 * row.1 + 1) as f64 / HISTOGRAM_BINS as f64 - 1.0)
                .number("share", |row| row.2)
                .build(),
        )
    }
}
