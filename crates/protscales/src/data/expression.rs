//! Expression levels, and which genes rise and fall together.

use protscales_numerics::Matrix;
use protscales_numerics::window::{Window, standardise};

use super::names::Names;
use crate::text::examples;
use crate::{Error, Result, Run};

/// A gene needs this many values for its correlations to mean anything.
const FEWEST_SAMPLES: usize = 4;

/// A gene-by-sample table as a file lists it.
#[derive(Debug, Clone, Default)]
pub struct Expression {
    /// The input that it came from.
    pub origin: String,
    /// The genes' labels.
    pub genes: Vec<String>,
    /// Each gene's levels; NaN is a missing one.
    pub levels: Vec<Vec<f32>>,
}

/// The Pearson correlations of the proteins that have usable levels.
#[derive(Debug, Clone)]
pub struct CoExpression {
    /// Those proteins, ascending.
    pub proteins: Vec<u32>,
    /// A standardised row for each of them.
    pub rows: Matrix,
}

impl Expression {
    /// Leaves out, with a note, genes that are unknown, constant or mostly missing. Other missing
    /// values count as the gene's mean, and the rows of one protein are averaged.
    pub fn resolve(&self, names: &Names, run: &Run) -> Result<CoExpression> {
        let origin = &self.origin;
        let matched = names.match_all(origin, &self.genes)?.noted(origin, names, run);
        let samples = self.levels.first().map_or(0, Vec::len);
        let (mut usable, mut flat) =
            (std::collections::BTreeMap::<u32, Vec<&[f32]>>::new(), Vec::new());
        for ((gene, levels), protein) in self.genes.iter().zip(&self.levels).zip(matched) {
            let Some(protein) = protein else { continue };
            let known: Vec<f32> = levels.iter().copied().filter(|level| !level.is_nan()).collect();
            if known.len() < FEWEST_SAMPLES.max(samples / 2)
                || known.iter().all(|&level| level == known[0])
            {
                flat.push(gene);
            } else {
                usable.entry(protein).or_default().push(levels);
            }
        }
        if usable.len() < 2 {
            let message = format!(
                "no two genes vary over {FEWEST_SAMPLES} samples or more; give a table \
                 with a row per gene and a column per sample"
            );
            return Err(Error::input(origin, message));
        }
        if !flat.is_empty() {
            run.note(format!(
                "{origin}: left out {} genes that are constant or mostly missing ({})",
                flat.len(),
                examples(&flat)
            ));
        }
        let (proteins, rows): (Vec<u32>, Vec<_>) = usable.into_iter().unzip();
        let centred = Matrix::from_rows(rows.len(), samples, |i, row| {
            for levels in &rows[i] {
                let mean = protscales_numerics::stats::mean(
                    levels.iter().filter(|level| !level.is_nan()).map(|&level| level.into()),
                ) as f32;
                row.iter_mut()
                    .zip(*levels)
                    .filter(|pair| !pair.1.is_nan())
                    .for_each(|(sum, level)| *sum += level - mean);
            }
        });
        Ok(CoExpression { proteins, rows: standardise(&centred, Window::new(1, samples)) })
    }
}

impl CoExpression {
    /// The correlation of two proteins, if both have levels.
    pub fn of(&self, a: u32, b: u32) -> Option<f32> {
        Some(
            self.rows
                .dot(self.proteins.binary_search(&a).ok()?, self.proteins.binary_search(&b).ok()?),
        )
    }
}
