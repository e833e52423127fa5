//! From counts to a model: the truncated singular value decomposition of the standardised
//! genome-by-family matrix (Zaydman et al. 2022).

mod core_genome;

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use protscales_numerics::svd::{self, Columns};
use rayon::prelude::*;
use serde::Serialize;

use super::count_matrix::CountMatrix;
use super::model::{Header, Model};
use super::sequences::Homologs;
use super::settings::{PAPER_COMPONENTS, Settings};
use crate::data::array::Array;
use crate::data::counts::{Counts, GenomeCounts};
use crate::data::family::FamilyKind;
use crate::error::require;
use crate::text::{examples, share, thousands};
use crate::{Error, Procedure, Result, Run, Set, limits};

/// A genome with less than this share of the median number of families is nearly empty.
const NEARLY_EMPTY: f64 = 0.1;

/// How a model is fitted.
#[derive(Debug, Clone, Serialize)]
pub struct FitOptions {
    /// Whether counts are logged and filtered, and how the model will be read.
    #[serde(rename = "preset")]
    pub procedure: Procedure,
    /// The most components to keep.
    pub components: usize,
    /// The least share of genomes that must have a family.
    #[serde(rename = "min_prevalence")]
    pub least_prevalence: f64,
}

impl Default for FitOptions {
    fn default() -> Self {
        Self {
            procedure: Procedure::default(),
            components: PAPER_COMPONENTS,
            least_prevalence: 0.01,
        }
    }
}

/// Filters, standardises and decomposes counts. The order of genomes and families does not matter.
pub fn fit(counts: Counts, options: &FitOptions, run: &Run) -> Result<Model> {
    let &FitOptions { procedure, components, least_prevalence } = options;
    // Sequence profiles are scores, of genomes that have been chosen already.
    let are_counts = counts.family_kind != FamilyKind::Sequence;
    let (preset, log_counts) = (procedure.preset, procedure.log_counts && are_counts);
    let filters_artefacts = procedure.filters_artefacts && are_counts;
    let least_rank = Settings::least_rank(procedure);
    require!(
        components >= least_rank,
        "{components} components are too few; keep at least {least_rank}"
    );
    require!(
        (0.0..1.0).contains(&least_prevalence),
        "prevalence {least_prevalence} is out of range; give a share of genomes, such as 0.01"
    );

    let rows = choose_genomes(&counts, filters_artefacts, run);
    let genomes: Vec<&GenomeCounts> = rows.iter().map(|&row| &counts.genomes[row]).collect();
    let mut columns = choose_families(&counts, &genomes, least_prevalence);
    if filters_artefacts {
        let is_core = core_genome::find(&genomes, counts.families.len());
        let varying = columns.len();
        columns.retain(|&family| !is_core[family]);
        if columns.len() < varying {
            run.note(format!(
                "these genomes share most of their genes, as strains of one species do; {} core \
                 families are left out, since gaps of assembly or annotation explain how they vary",
                thousands(varying - columns.len())
            ));
        }
    }
    let shape = format!(
        "{} genomes and {} families that vary",
        thousands(rows.len()),
        thousands(columns.len())
    );
    let too_few = |rank: usize| {
        let other = if procedure.scales_to_rank { "" } else { ", or drop `preset=paper`" };
        Error::Data(format!(
            "{shape} give {rank} components, and the {preset} preset needs {least_rank}; add more varied \
             genomes (300 or more work well){other}, or use the built-in model"
        ))
    };
    let most = columns.len().min(rows.len().saturating_sub(1));
    if most < least_rank {
        return Err(too_few(most));
    }
    let bytes = svd::memory(rows.len(), columns.len(), components) + rows.len() * columns.len();
    limits::ensure_memory(
        &format!("fitting {shape}"),
        bytes,
        "raise `min_prevalence`, or keep fewer genomes",
    )?;

    let mut index = vec![None; counts.families.len()];
    columns.iter().zip(0..).for_each(|(&family, column)| index[family] = Some(column));
    let matrix = CountMatrix::new(&genomes, &index);
    let genomes: Set<String> = rows.iter().map(|&row| counts.names[row].clone()).collect();
    let families: Set<String> =
        columns.iter().map(|&column| counts.families[column].clone()).collect();
    let family_kind = counts.family_kind.clone();
    drop(counts);

    let svd = svd::svd(
        &Scaled::new(&matrix, genomes.len(), families.len(), log_counts),
        components,
        run.progress,
    )?;
    let rank = svd.values.len();
    if rank < least_rank {
        return Err(too_few(rank));
    }
    let fingerprint = matrix.fingerprint(log_counts, rank, &families);
    let settings = Settings::of_kind(&family_kind, procedure, rank);
    Ok(Model {
        u: Array::new(svd.u.into_values(), &[genomes.len(), rank]),
        v: Array::new(svd.v.into_values(), &[families.len(), rank]),
        singular_values: Array::new(svd.values, &[rank]),
        counts: matrix,
        homologs: Homologs::default(),
        phylogeny: None,
        header: Arc::new(Header {
            family_kind,
            log_counts,
            least_prevalence,
            settings,
            calibrated: false,
            measured_bands: [false; 2],
            format_version: None,
            searched_with: None,
            fingerprint,
            genomes,
            families,
        }),
    })
}

/// The rows to fit, in the order of their names.
fn choose_genomes(counts: &Counts, drops_empty: bool, run: &Run) -> Vec<usize> {
    let size = |row: usize| counts.genomes[row].families.len();
    let mut rows: Vec<usize> =
        (0..counts.genomes.len()).sorted_by_key(|&row| &counts.names[row]).collect();
    let median = rows.iter().map(|&row| size(row)).sorted().nth(rows.len() / 2).unwrap_or(0);
    let least = ((NEARLY_EMPTY * median as f64).ceil() as usize).max(1);
    let empty: Vec<&String> =
        rows.iter().filter(|&&row| size(row) < least).map(|&row| &counts.names[row]).collect();
    if !empty.is_empty() {
        let fate = if drops_empty { "they are left out" } else { "the paper preset keeps them" };
        let (share, names) = (share(empty.len(), rows.len()), examples(&empty));
        run.note(format!(
            "{share} genomes are nearly empty, with under {least} families where the \
             median is {median} ({names}); {fate}"
        ));
    }
    rows.retain(|&row| !drops_empty || size(row) >= least);
    rows
}

/// The families that are common enough and not constant, in the order of their ids.
fn choose_families(
    counts: &Counts,
    genomes: &[&GenomeCounts],
    least_prevalence: f64,
) -> Vec<usize> {
    // The genomes that have the family, and its least and greatest count among them.
    let mut seen = vec![(0, u16::MAX, 0); counts.families.len()];
    for (family, count) in genomes.iter().flat_map(|genome| genome.iter()) {
        let (present, least, most) = seen[family];
        seen[family] = (present + 1, least.min(count), most.max(count));
    }
    let is_kept = |&family: &usize| {
        let (present, least, most) = seen[family];
        present > 0
            && present as f64 / genomes.len() as f64 >= least_prevalence
            && (present < genomes.len() || least < most)
    };
    (0..seen.len()).filter(is_kept).sorted_by_key(|&family| &counts.families[family]).collect()
}

/// The counts with each family at sample standard deviation 1. The decomposition centres them, so
/// each family may be shifted to have its commonest count at zero, where it costs no time.
struct Scaled<'a> {
    counts: &'a CountMatrix,
    genomes: usize,
    /// The transform of every possible count.
    values: Vec<f64>,
    /// Each family's commonest value and inverse deviation.
    scales: Vec<(f64, f64)>,
}

impl<'a> Scaled<'a> {
    fn new(counts: &'a CountMatrix, genomes: usize, families: usize, log: bool) -> Self {
        let values: Vec<f64> = (0..=u16::MAX)
            .map(f64::from)
            .map(|count| if log { count.ln_1p() } else { count })
            .collect();
        let scales = (0..families).into_par_iter().map(|family| {
            let (mut column, mut tally) = (vec![0.0; genomes], [0; 256]);
            counts.fill(family, 0..genomes, &mut column, |count| values[count as usize]);
            counts.capped(family).iter().for_each(|&count| tally[usize::from(count)] += 1);
            let mean = column.iter().sum::<f64>() / genomes as f64;
            let squares: f64 = column.iter().map(|x| (x - mean).powi(2)).sum();
            (
                values[tally.iter().position_max().unwrap_or(0)],
                ((genomes - 1) as f64 / squares).sqrt(),
            )
        });
        Self { counts, genomes, scales: scales.collect(), values }
    }
}

impl Columns for Scaled<'_> {
    fn shape(&self) -> (usize, usize) {
        (self.genomes, self.scales.len())
    }

    fn needs_centring(&self) -> bool {
        true
    }

    fn fill(&self, family: usize, genomes: Range<usize>, target: &mut [f64]) {
        let (commonest, scale) = self.scales[family];
        self.counts.fill(family, genomes, target, |count| {
            (self.values[count as usize] - commonest) * scale
        });
    }
}
