//! The simulation as inputs for every command.

use std::ops::Range;

use itertools::Itertools;

use super::Simulation;
use super::experiments::{Pair, SAMPLES, SCREENS};
use crate::Table;

/// One family in this many has a second protein.
const PARALOG_EVERY: usize = 25;
const GENE_LENGTH: usize = 900;

fn pair_table(name: &'static str, pairs: &[Pair]) -> Table {
    let table = Table::of(name, pairs).text("protein_a", |pair| Simulation::protein(pair.0));
    table.text("protein_b", |pair| Simulation::protein(pair.1)).build()
}

fn set_table(name: &'static str, kind: &str, sets: impl Iterator<Item = Range<usize>>) -> Table {
    let rows = sets
        .enumerate()
        .flat_map(|(set, proteins)| proteins.map(move |protein| (set, protein)))
        .collect_vec();
    let table = Table::of(name, &rows).text(kind, |row| format!("simulated {kind} {}", row.0 + 1));
    table.text("protein", |row| Simulation::protein(row.1)).build()
}

impl Simulation {
    /// Everything but the counts and the gene positions.
    pub fn tables(&self) -> Vec<Table> {
        let families = self.counts.families.len();
        let proteins =
            (0..families).chain((0..families).step_by(PARALOG_EVERY)).enumerate().collect_vec();
        let genomes = self.counts.names.iter().zip(&self.clades).collect_vec();
        let ranks = crate::data::taxonomy::RANKS.into_iter().enumerate();
        let levels = self.expression().into_iter().enumerate().collect_vec();
        let mut tables = vec![
            Table::of("proteome", &proteins)
                .text("protein", |row| Self::protein(row.0))
                .text("family", |row| &self.counts.families[row.1])
                .build(),
            Table::of("taxonomy", &genomes)
                .text("genome", |row| row.0)
                .each(ranks, |table, (rank, name)| {
                    table.text(name, |row| format!("{name}{}", row.1[rank]))
                })
                .build(),
            Table::of("expression", &levels)
                .text("gene", |row| Self::protein(row.0))
                .each(0..SAMPLES, |table, sample| {
                    table.number(&format!("sample{}", sample + 1), |row| row.1[sample])
                })
                .build(),
            pair_table("direct", &self.direct_pairs()),
            pair_table("indirect", &self.indirect_pairs()),
            set_table("complexes", "complex", self.complexes.iter().cloned()),
            set_table(
                "pathways",
                "pathway",
                self.pathways.iter().map(|pathway| self.pathway_families(pathway)),
            ),
        ];
        tables.extend(
            SCREENS
                .iter()
                .enumerate()
                .map(|(number, screen)| pair_table(screen.0, &self.screen(number))),
        );
        tables
    }

    /// The gene positions, as GFF3.
    pub fn gff(&self) -> String {
        let feature = |(protein, (start, forward)): (usize, (usize, bool))| {
            let (id, end, strand) =
                (Self::protein(protein), start + GENE_LENGTH - 1, if forward { '+' } else { '-' });
            format!(
                "simulated\tprotscales\tCDS\t{start}\t{end}\t.\t{strand}\t0\tID={id};locus_tag={id}\n"
            )
        };
        let features: String =
            self.gene_positions(GENE_LENGTH).into_iter().enumerate().map(feature).collect();
        format!("##gff-version 3\n{features}")
    }
}
