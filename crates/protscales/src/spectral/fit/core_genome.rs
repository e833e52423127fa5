//! The core genome of closely related strains.
//!
//! A core family varies only where an assembly or its annotation has a gap. Standardising makes
//! such a gap as loud as a real gain or loss, so families that are missing from the same strain by
//! chance would correlate, and pass for a module.

use itertools::Itertools;

use crate::data::counts::GenomeCounts;

/// A family is conserved if this share of the genomes have just the same number of copies.
const CONSERVED: f64 = 0.75;
/// Genomes are closely related if conserved families make up this share of the mean genome.
const CLOSELY_RELATED: f64 = 0.5;
/// The usual soft core: families that differ in no more than this share of the genomes.
const SOFT_CORE: f64 = 0.05;
/// Standard deviations by which chance may exceed the usual rate of gaps.
const DEVIATIONS: f64 = 4.0;
/// Larger numbers of copies are never conserved.
const MOST_COPIES: usize = 3;

/// Whether each family belongs to the core. None does unless the genomes are closely related.
pub(super) fn find(genomes: &[&GenomeCounts], families: usize) -> Vec<bool> {
    let mut having = vec![[0_u32; MOST_COPIES]; families];
    for (family, copies) in genomes.iter().flat_map(|genome| genome.iter()) {
        if let Some(genomes) = having[family].get_mut(usize::from(copies).wrapping_sub(1)) {
            *genomes += 1;
        }
    }
    let count = genomes.len() as f64;
    let differing = |having: &[u32; MOST_COPIES]| {
        1.0 - f64::from(having.iter().copied().fold(0, u32::max)) / count
    };
    let conserved = having.iter().map(differing).filter(|&share| share <= 1.0 - CONSERVED);
    let conserved = conserved.sorted_by(f64::total_cmp).collect_vec();
    let mean_genome =
        genomes.iter().map(|genome| genome.families.len()).sum::<usize>() as f64 / count;
    if conserved.is_empty() || (conserved.len() as f64) < CLOSELY_RELATED * mean_genome {
        return vec![false; families];
    }
    // Gaps are binomial, at the rate of the median conserved family.
    let rate = conserved[conserved.len() / 2];
    let by_chance = rate + DEVIATIONS * (rate * (1.0 - rate) / count).sqrt();
    having.iter().map(|having| differing(having) <= by_chance.max(SOFT_CORE)).collect()
}
