//! The tables of a spectrum.

use itertools::Itertools;

use super::{Curve, Spectrum};
use crate::Table;
use crate::data::taxonomy::RANKS;

const GENOME_COMPONENTS: usize = 6;

fn genomes(curve: &Curve) -> &'static str {
    if curve.subsampled { "subsample" } else { "all" }
}

impl Spectrum<'_> {
    /// All of its tables.
    pub fn tables(&self) -> Vec<Table> {
        let nulls = Table::of("null", &self.nulls)
            .integer("width", |null| null.window.width())
            .integer("first", |null| null.window.first)
            .number("deviation", |null| null.deviation)
            .number("threshold", |null| null.threshold)
            .number("share_passing", |null| null.passing);
        let quartile = |curve: &Curve, share| {
            curve.reaches(share).map_or(f64::NAN, |component| component as f64)
        };
        let placement = Table::of("placement", &self.curves)
            .text("benchmark", |curve| &curve.name)
            .text("genomes", genomes)
            .integer("pairs", |curve| curve.pairs)
            .each(
                [("first_quartile", 0.25), ("median", 0.5), ("third_quartile", 0.75)],
                |table, (name, share)| table.number(name, |curve| quartile(curve, share)),
            );
        let mut tables = vec![
            self.variance_table(),
            self.genome_table(),
            self.information_table(),
            placement.build(),
            nulls.build(),
        ];
        tables.retain(|table| table.rows > 0);
        tables
    }

    fn variance_table(&self) -> Table {
        let sums =
            self.model.variance_shares().zip(1_u32..).scan(0.0, |sum, (share, component)| {
                *sum += share;
                Some((component, share, *sum))
            });
        let rows = sums.collect_vec();
        Table::of("variance", &rows)
            .integer("component", |row| row.0)
            .number("share", |row| row.1)
            .number("cumulative", |row| row.2)
            .number("power_law", |row| {
                self.power_law.intercept.exp() * f64::from(row.0).powf(self.power_law.slope)
            })
            .build()
    }

    fn genome_table(&self) -> Table {
        let (model, rows) = (self.model, self.model.genomes().iter().enumerate().collect_vec());
        let ranks = self.lineages.iter().cartesian_product(RANKS.into_iter().enumerate());
        Table::of("genomes", &rows)
            .text("genome", |row| row.1)
            .each(ranks, |table, (lineages, (rank, name))| {
                table.text(name, |row| lineages.taxon(row.0, rank))
            })
            .each(0..GENOME_COMPONENTS, |table, k| {
                table.number(&format!("component_{}", k + 1), |row| {
                    f64::from(model.u()[row.0 * model.rank() + k]) * model.singular_values()[k]
                })
            })
            .build()
    }

    fn information_table(&self) -> Table {
        let rows = self
            .curves
            .iter()
            .flat_map(|curve| (0..curve.observed.len()).map(move |window| (curve, window)))
            .collect_vec();
        Table::of("information", &rows)
            .text("benchmark", |row| &row.0.name)
            .text("genomes", |row| genomes(row.0))
            .integer("component", |row| Curve::centre(row.1))
            .number("bits", |row| row.0.observed[row.1].mean)
            .number("low", |row| row.0.observed[row.1].low)
            .number("high", |row| row.0.observed[row.1].high)
            .number("null_bits", |row| row.0.null[row.1].mean)
            .number("null_low", |row| row.0.null[row.1].low)
            .number("null_high", |row| row.0.null[row.1].high)
            .number("cumulative", |row| row.0.cumulative[row.1])
            .build()
    }
}
