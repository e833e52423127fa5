//! The tables of an integration.

use itertools::Itertools;
use protscales_numerics::stats::mean;

use super::modules::Member;
use super::{Complexes, EvidenceSource, PriorKnowledge};
use crate::Graph;
use crate::Table;
use crate::evaluate::modules::MATCH;

/// A weight whose interval is wider than this says little.
const WIDEST_INTERVAL: f64 = 0.75;

const NEARLY_ALL: f64 = 0.9;

impl Complexes<'_> {
    /// The interval of a source's weight, and whether it is narrow enough to say anything.
    pub fn interval(&self, source: usize) -> Option<((f64, f64), bool)> {
        self.tuning.as_ref()?.intervals[source]
            .map(|(low, high)| ((low, high), high - low <= WIDEST_INTERVAL))
    }

    /// Another source that reports nearly all of this one's pairs, so that the modules hardly
    /// depend on this one's weight.
    pub fn holder(&self, source: usize) -> Option<&EvidenceSource> {
        let sources = &self.evidence.sources;
        let holds = |&other: &usize| {
            other != source
                && self.shared_pairs(source, other) as f64 / sources[source].edges.len() as f64
                    >= NEARLY_ALL
        };
        (0..sources.len()).find(holds).map(|other| &sources[other])
    }

    /// The number of one source's pairs that another also reports.
    fn shared_pairs(&self, source: usize, other: usize) -> usize {
        self.evidence.places[source]
            .iter()
            .filter(|place| self.evidence.places[other].binary_search(place).is_ok())
            .count()
    }

    /// All of its tables.
    pub fn tables(&self, prior: &PriorKnowledge) -> Vec<Table> {
        let (modules, members) = (&self.modules, self.modules.members());
        let essential = |member: &Member, marks: &[Option<bool>]| {
            marks[member.protein as usize].map_or("", |is| if is { "yes" } else { "no" })
        };
        let matched: crate::Set<usize> = prior
            .overlaps(modules)
            .iter()
            .filter(|found| found.score > MATCH && found.shared > 1)
            .map(|found| found.module)
            .collect();
        let module_table = modules
            .member_table("modules", &members)
            .each(&prior.essential, |table, marks| {
                table.text("essential", |member| essential(member, marks))
            })
            .each(&prior.known, |table, _| {
                table.flag("new", |member| !matched.contains(&(member.module as usize)))
            });
        let hubs = members.iter().copied().filter(Member::is_hub).collect_vec();
        let hubs = modules
            .member_table("hubs", &hubs)
            .number("mean_degree", |hub| hub.mean_degree)
            .each(&prior.essential, |table, marks| {
                table.text("essential", |hub| essential(hub, marks))
            });

        let all = (0..self.evidence.pairs.len()).collect_vec();
        let always = [
            self.weight_table(prior),
            self.overlap_table(),
            self.network_table("network", &all, prior),
            module_table.build(),
            hubs.build(),
        ];
        let optional = [
            modules.enrichment_table(),
            prior.known_table(modules),
            prior.subunit_table(self),
            prior.unused_table(modules),
            prior.essential_table(&members),
            prior.coexpression_table(self),
        ];
        always
            .into_iter()
            .chain(self.search_tables())
            .chain(optional.into_iter().flatten())
            .collect()
    }

    fn weight_table(&self, prior: &PriorKnowledge) -> Table {
        let rows = self.evidence.sources.iter().enumerate().collect_vec();
        let status = |&(index, source): &(usize, &EvidenceSource)| match self.interval(index) {
            _ if source.fixed.is_some() => "fixed",
            None => "default",
            Some((_, true)) => "tuned",
            Some((_, false)) => "undetermined",
        };
        Table::of("weights", &rows)
            .text("source", |row| &row.1.name)
            .number("weight", |row| self.weighting.weights[row.0])
            .number("low", |row| self.interval(row.0).map_or(f64::NAN, |found| found.0.0))
            .number("high", |row| self.interval(row.0).map_or(f64::NAN, |found| found.0.1))
            .text("status", status)
            .integer("pairs", |row| row.1.edges.len())
            .integer("pairs_dropped", |row| row.1.listed - row.1.edges.len())
            .integer("ids_mapped", |row| row.1.matched.found())
            .integer("ids_ambiguous", |row| row.1.matched.ambiguous.len())
            .integer("ids_unknown", |row| row.1.matched.missing.len())
            .each(&prior.expression, |table, _| {
                table.number("mean_coexpression", |row| {
                    mean(prior.correlations(row.1.edges.iter().map(|edge| (edge.a, edge.b))))
                })
            })
            .build()
    }

    fn overlap_table(&self) -> Table {
        let sources = &self.evidence.sources;
        let rows = (0..sources.len())
            .cartesian_product(0..sources.len())
            .filter(|(a, b)| a != b)
            .map(|(a, b)| (a, b, self.shared_pairs(a, b)))
            .collect_vec();
        Table::of("overlaps", &rows)
            .text("source", |row| &sources[row.0].name)
            .text("also_in", |row| &sources[row.1].name)
            .integer("pairs", |row| row.2)
            .number("share", |row| row.2 as f64 / sources[row.0].edges.len() as f64)
            .build()
    }

    fn search_tables(&self) -> Vec<Table> {
        let Some(tuning) = &self.tuning else { return Vec::new() };
        let steps = tuning
            .trace
            .iter()
            .flat_map(|(evaluations, scores)| {
                tuning
                    .against
                    .iter()
                    .zip(scores)
                    .map(move |(against, score)| (*evaluations, *against, *score))
            })
            .collect_vec();
        let trace = Table::of("trace", &steps)
            .integer("evaluations", |step| step.0)
            .text("against", |step| step.1)
            .number("score", |step| step.2);
        let scores = Table::of("scores", &tuning.baselines)
            .text("weights", |row| &row.weights)
            .number("score", |row| row.score)
            .number("held_out", |row| row.held_out);
        vec![trace.build(), scores.build()]
    }

    /// The pairs at these places of the evidence.
    fn network_table(&self, name: &'static str, places: &[usize], prior: &PriorKnowledge) -> Table {
        let (evidence, names, none) =
            (self.evidence, self.modules.names, self.modules.clusters.len());
        let (pair, ids, genes) =
            (|&place: &usize| evidence.pairs[place], names.ids(), names.gene_names());
        let sources = |place: &usize| {
            evidence
                .sources
                .iter()
                .zip(&evidence.places)
                .filter(|own| own.1.binary_search(&(*place as u32)).is_ok())
                .map(|own| &own.0.name)
                .join(",")
        };
        Table::of(name, places)
            .label("protein_a", &ids, |place| pair(place).0)
            .label("protein_b", &ids, |place| pair(place).1)
            .label("name_a", &genes, |place| pair(place).0)
            .label("name_b", &genes, |place| pair(place).1)
            .number("confidence", |&place| self.confidences[place].weight)
            .number("strength", |&place| self.strengths[place].weight)
            .flag("clustered", |&place| self.weighting.keeps(&self.strengths[place]))
            .text("sources", sources)
            .label("module", &self.modules.ids(), |place| {
                self.modules.shared(pair(place).0, pair(place).1).next().unwrap_or(none) as u32
            })
            .each(&prior.expression, |table, levels| {
                table.number("coexpression", |place| {
                    levels.of(pair(place).0, pair(place).1).unwrap_or(f32::NAN)
                })
            })
            .build()
    }

    /// The modules' proteins, and the reported pairs within modules.
    pub fn graph(&self, prior: &PriorKnowledge) -> Graph {
        let inner = self
            .evidence
            .pairs
            .iter()
            .positions(|&(a, b)| self.modules.shared(a, b).next().is_some())
            .collect_vec();
        self.modules.graph(self.network_table("edges", &inner, prior))
    }
}
