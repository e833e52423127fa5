//! Which taxa have some proteins, and how many gains and losses those share.

use itertools::Itertools;

use super::{Phylogeny, SharedEvents, TaxaOrigin};
use crate::Table;
use crate::data::genome::Genome;
use crate::data::taxonomy::RANKS;
use crate::spectral::labels::Pair;
use crate::spectral::{Model, Profiles};

impl Phylogeny {
    /// For each of some proteins and each taxon, the share of its genomes that have the protein.
    pub fn taxa_table(
        &self,
        model: &Model,
        genome: &Genome,
        covered: &Profiles,
        proteins: &[u32],
    ) -> Table {
        let tally = |has: &[bool]| {
            let mut counts = self.taxa.each_ref().map(|names| vec![0; names.len()]);
            for (lineage, _) in self.lineages.iter().zip(has).filter(|own| *own.1) {
                counts
                    .iter_mut()
                    .zip(lineage)
                    .for_each(|(own, &taxon)| own[taxon as usize] += 1_usize);
            }
            counts
        };
        let sizes = tally(&vec![true; self.lineages.len()]);
        let of_rank = |rank: usize| {
            (1..sizes[rank].len())
                .sorted_by_key(|&own| !sizes[rank][own])
                .map(move |own| (rank, own))
        };
        let taxa = (0..RANKS.len()).flat_map(of_rank).collect_vec();
        let rows = proteins
            .iter()
            .filter_map(|&own| Some((own, covered.families_of(own)?)))
            .flat_map(|(protein, families)| {
                let having = tally(&model.presence_of_any(families));
                taxa.iter().zip(0..).map(move |(&(rank, taxon), place)| {
                    (protein, place, rank, taxon, having[rank][taxon])
                })
            });
        let rows: Vec<(u32, u32, _, _, _)> = rows.collect();
        let ranks = RANKS.map(|rank| {
            if self.origin == TaxaOrigin::Unknown { "clade" } else { rank }.to_string()
        });
        Table::of("taxa", &rows)
            .label("rank", &ranks.into(), |row| row.2 as u32)
            .label(
                "taxon",
                &taxa.iter().map(|&(rank, own)| self.taxa[rank][own].clone()).collect(),
                |row| row.1,
            )
            .integer("genomes", |row| sizes[row.2][row.3])
            .label("protein", &genome.ids(), |row| row.0)
            .label("name", &genome.gene_names(), |row| row.0)
            .number("share", |row| row.4 as f64 / sizes[row.2][row.3] as f64)
            .build()
    }

    /// For each pair of a query and a partner that have profiles, their gains and losses.
    pub fn events_table(
        &self,
        model: &Model,
        genome: &Genome,
        covered: &Profiles,
        pairs: &[Pair],
    ) -> Table {
        let profile = |own: u32| covered.of_protein[own as usize];
        let profiles = pairs
            .iter()
            .flat_map(|&(a, b)| [a, b])
            .filter_map(profile)
            .sorted()
            .dedup()
            .collect_vec();
        let histories = self.histories(model, &covered.select(&profiles).families);
        let histories: crate::Map<_, _> = profiles.into_iter().zip(histories).collect();
        let phyla = self.phyla();
        let row = |&pair: &Pair| {
            let both = [&histories[&profile(pair.0)?], &histories[&profile(pair.1)?]];
            let events = both.map(|own| own.iter().filter(|change| change.node > 0).count());
            Some((pair, events, SharedEvents::of(both[0], both[1], &phyla)))
        };
        let rows =
            pairs.iter().filter(|&&pair| covered.can_score(pair)).filter_map(row).collect_vec();
        let (ids, names) = (genome.ids(), genome.gene_names());
        Table::of("events", &rows)
            .label("query", &ids, |row| row.0.0)
            .label("protein", &ids, |row| row.0.1)
            .label("name", &names, |row| row.0.1)
            .integer("shared_gains", |row| row.2.gains)
            .integer("shared_losses", |row| row.2.losses)
            .integer("phyla", |row| row.2.phyla)
            .integer("query_events", |row| row.1[0])
            .integer("protein_events", |row| row.1[1])
            .build()
    }
}
