//! An expression matrix, with genes as rows or as columns.

use protscales_numerics::stats::{mean, quantiles};

use super::format::{Format, Test, choose};
use super::grid::{Grid, is_numeric, is_total};
use super::row::{is_missing, key, parse_number};
use super::rows::{Fate, Rows};
use super::source::Source;
use crate::data::expression::Expression;
use crate::data::names::{Names, is_gene_name};
use crate::text::quoted;
use crate::{Error, Result, Run};

const FORMAT: Format<()> = Format {
    name: "expression",
    options: &["scale"],
    test: Test::Shape(|rows| rows.mostly(is_numeric)),
    read: (),
};
const CORNERS: [&str; 7] = ["gene", "geneid", "id", "locustag", "protein", "sample", "name"];
/// What featureCounts and similar tools put between a gene's id and its samples.
const GENE_FACTS: [&str; 14] = [
    "chr",
    "start",
    "end",
    "strand",
    "length",
    "effectivelength",
    "genelength",
    "width",
    "left",
    "right",
    "stop",
    "entrez",
    "entrezid",
    "gccontent",
];

/// The columns that DESeq2, edgeR, limma, Cuffdiff and sleuth write, and the ends of their names.
const STATISTICS: [&str; 14] = [
    "basemean",
    "lfcse",
    "pvalue",
    "pval",
    "padj",
    "qvalue",
    "qval",
    "fdr",
    "aveexpr",
    "teststat",
    "logcpm",
    "waldstat",
    "tstat",
    "tstatistic",
];
/// No logarithm of an expression level is larger than this.
const LARGEST_LOGARITHM: f32 = 40.0;

/// A gene may be called like a statistic, as fdrA is.
fn refuse_statistics(grid: &Grid, names: &Names) -> Result<()> {
    let is_statistic = |label: &&String| {
        let name = key(label);
        name == "stat" || STATISTICS.iter().any(|own| name.ends_with(own) || name.starts_with(own))
    };
    let mut others = grid.labels.iter().filter(is_statistic).filter(|label| !is_gene_name(label));
    let Some(label) = others.find(|label| names.find(label).one().is_none()) else { return Ok(()) };
    Err(grid.header.error(format!(
        "column {} holds a test statistic, so this looks like a table of differential expression; \
         give the levels that were tested, with a row per gene and a column per sample",
        quoted(label)
    )))
}

/// A column of lengths, positions or ids among the samples would make all genes correlate.
fn refuse_outlying_sample(levels: &[Vec<f32>], samples: &[String], source: &Source) -> Result<()> {
    const MOST_TIMES_USUAL: f64 = 20.0;
    let size = |sample: usize| {
        mean(
            levels.iter().map(|gene| f64::from(gene[sample].abs())).filter(|level| !level.is_nan()),
        )
    };
    let sizes: Vec<f64> = (0..samples.len()).map(size).collect();
    let [usual] = quantiles(sizes.iter().copied().filter(|size| !size.is_nan()).collect(), [0.5]);
    let Some(sample) = sizes.iter().position(|&size| size > MOST_TIMES_USUAL * usual.max(1.0))
    else {
        return Ok(());
    };
    let message = format!(
        "{} has values around {:.0}, where the other samples have {usual:.1}, so it does not seem to be \
         a sample; remove it, or normalise the samples",
        quoted(&samples[sample]),
        sizes[sample]
    );
    Err(Error::input(source, message))
}

/// Takes logarithms of counts or TPM, whose correlations the few highest samples would set.
fn take_logarithms(levels: &mut [Vec<f32>], source: &Source, run: &Run) -> Result<()> {
    let all = || levels.iter().flatten().copied();
    let largest = all().fold(0.0, f32::max);
    let is_linear = match source.option("scale") {
        None => largest > LARGEST_LOGARITHM,
        Some("linear") => true,
        Some("log") => false,
        Some(other) => {
            let message = format!("::scale={} is not known; choose log or linear", quoted(other));
            return Err(Error::input(source, message));
        }
    };
    if !is_linear {
        return Ok(());
    }
    if all().any(|level| level < 0.0) {
        return Err(Error::input(
            source,
            format!(
                "its levels reach {largest} and some are negative, so they are neither logarithms \
                 nor counts; give either, or add {source}::scale=log to use them as they are"
            ),
        ));
    }
    levels.iter_mut().flatten().for_each(|level| *level = (1.0 + *level).log2());
    run.note(format!(
        "{source}: its levels reach {largest}, so log2(1 + level) is used; they should already be \
         normalised for sequencing depth"
    ));
    Ok(())
}

/// Reads expression levels, as logarithms. The genes are on the side that has more of `names`.
pub fn read_expression(source: &Source, names: &Names, run: &Run) -> Result<Expression> {
    let mut rows = Rows::open(source, run)?;
    choose(&mut rows, [&FORMAT], "an expression matrix")?;
    let grid = Grid::take(&mut rows, &CORNERS, &GENE_FACTS)?;
    refuse_statistics(&grid, names)?;
    let (mut genes, mut levels) = (Vec::new(), Vec::<Vec<f32>>::new());
    rows.pass(|row| {
        if is_total(row, grid.label_column) {
            return Ok(Fate::Dropped("total"));
        }
        if is_missing(row.get(grid.label_column)) {
            return Ok(Fate::Dropped("no id"));
        }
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
    let has_gene_columns = known(&grid.labels) > known(&genes);
    rows.reading
        .columns
        .insert("genes", vec![if has_gene_columns { "columns" } else { "rows" }.into()]);
    rows.finish()?;
    let mut samples = grid.labels;
    if has_gene_columns {
        levels = (0..samples.len())
            .map(|gene| levels.iter().map(|sample| sample[gene]).collect())
            .collect();
        std::mem::swap(&mut genes, &mut samples);
    }
    refuse_outlying_sample(&levels, &samples, source)?;
    take_logarithms(&mut levels, source, run)?;
    Ok(Expression { origin: source.to_string(), genes, levels })
}
