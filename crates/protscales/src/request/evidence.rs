//! The evidence around some queries, which `hierarchy` and `predict` both give.

use itertools::Itertools;
use serde_json::Value;

use super::summary::query_warning;
use crate::report::Page;
use crate::spectral::labels::Pair;
use crate::spectral::query::proteins_of;
use crate::spectral::{Model, Profiles, Query};
use crate::text::{clip, counted};
use crate::{Genome, Table};

pub(super) const OUTPUTS: [&str; 3] = ["taxa", "events", "neighbours"];
/// The proteins whose taxa are listed.
const MOST_PROTEINS: usize = 300;

/// The taxa that have the queries and their partners, the events that they share, and the genes
/// beside the queries. `pairs` have their query first, and the best partners come first.
pub(super) fn tables(
    genome: &Genome,
    model: &Model,
    covered: &Profiles,
    queries: &[u32],
    pairs: &[Pair],
) -> Vec<Table> {
    let proteins = queries.iter().copied().chain(pairs.iter().map(|pair| pair.1)).unique();
    let proteins = proteins.take(MOST_PROTEINS).collect_vec();
    let of_tree = model.phylogeny().into_iter().flat_map(|tree| {
        [
            tree.taxa_table(model, genome, covered, &proteins),
            tree.events_table(model, genome, covered, pairs),
        ]
    });
    of_tree.chain([genome.neighbour_table(queries)]).collect()
}

/// What a reader should know of the queries themselves.
pub(super) fn remarks(
    queries: &[Query],
    genome: &Genome,
    covered: &[(&Model, &Profiles)],
) -> Vec<String> {
    let remarks = queries.iter().flat_map(|Query { name, proteins, .. }| {
        let mut ids = proteins.iter().map(|&own| clip(genome.proteins[own as usize].id(), 60));
        let copies = match proteins.len() {
            0 => Some(format!("This genome has no {name}.")),
            1 => None,
            count => Some(format!(
                "This genome has {} of {name}: {}.",
                counted(count, "protein"),
                clip(&ids.join(", "), 200)
            )),
        };
        let warning = proteins.first().and_then(|&own| query_warning(own, covered));
        copies.into_iter().chain(
            warning.map(|own| if queries.len() > 1 { format!("{name}: {own}") } else { own }),
        )
    });
    remarks.collect()
}

/// Tells a page what was asked.
pub(super) fn add_queries(page: &mut Page, queries: &[Query], genome: &Genome, remarks: &[String]) {
    let proteins = proteins_of(queries).into_iter();
    let ids: Value = proteins.map(|own| genome.proteins[own as usize].id()).collect();
    page.facts["queries"] = if queries.is_empty() { Value::Null } else { ids };
    page.facts["remarks"] = remarks.into();
}
