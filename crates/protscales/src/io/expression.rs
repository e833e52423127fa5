//! An expression matrix, with genes as rows or as columns.

use super::grid::{Grid, is_numeric};
use super::row::{is_missing, parse_number};
use super::rows::{Fate, Format, Rows};
use super::source::Source;
use crate::data::expression::Expression;
use crate::data::names::Names;
use crate::text::quoted;
use crate::{Result, Run};

const FORMAT: Format<()> = Format {
    name: "expression",
    options: &[],
    recognise: |rows| rows.mostly(is_numeric),
    read: (),
};
const CORNERS: [&str; 7] = ["gene", "geneid", "id", "locustag", "protein", "sample", "name"];
/// What featureCounts and similar tools put between a gene's id and its samples.
const GENE_FACTS: [&str; 7] =
    ["chr", "start", "end", "strand", "length", "effectivelength", "genelength"];

/// Reads expression levels. The genes are on the side that has more of `names`.
pub fn read_expression(source: &Source, names: &Names, run: &Run) -> Result<Expression> {
    let mut rows = Rows::open(source, run)?;
    rows.choose([&FORMAT], "an expression matrix")?;
    let grid = Grid::take(&mut rows, &CORNERS, &GENE_FACTS)?;
    let (mut genes, mut levels) = (Vec::new(), Vec::<Vec<f32>>::new());
    rows.each(|row| {
        let level = |(cell, label): (&str, &String)| match parse_number(cell.trim()) {
            Some(level) if (level as f32).is_finite() => Ok(level as f32),
            // The logarithm of a zero is written as -Inf.
            found if found.is_some() || is_missing(cell.trim()) => Ok(f32::NAN),
            _ => Err(row.error(format!(
                "level {} in column {} is not a number; correct it, or leave the cell empty",
                quoted(cell),
                quoted(label)
            ))),
        };
        levels.push(grid.cells(row)?.zip(&grid.labels).map(level).collect::<Result<_>>()?);
        genes.push(row.get(grid.label_column).to_string());
        Ok(Fate::Used)
    })?;
    let known =
        |labels: &[String]| labels.iter().filter(|label| names.find(label).one().is_some()).count();
    if known(&grid.labels) > known(&genes) {
        levels = (0..grid.labels.len())
            .map(|gene| levels.iter().map(|sample| sample[gene]).collect())
            .collect();
        genes = grid.labels;
    }
    Ok(Expression { origin: source.to_string(), genes, levels })
}
