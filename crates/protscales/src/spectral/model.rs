//! A fitted model.

use std::sync::Arc;

use protscales_numerics::Matrix;
use serde::{Deserialize, Serialize};

use super::count_matrix::CountMatrix;
use super::phylogeny::Phylogeny;
use super::sequences::Homologs;
use super::settings::Settings;
use crate::data::array::Array;
use crate::data::counts::{Counts, GenomeCounts};
use crate::data::family::FamilyKind;
use crate::error::require;
use crate::{Procedure, Result, Set};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Header {
    #[serde(rename = "namespace")]
    pub family_kind: FamilyKind,
    pub log_counts: bool,
    pub least_prevalence: f64,
    pub settings: Settings,
    pub calibrated: bool,
    /// Whether calibration measured where phylogeny ends, and where pathways do.
    #[serde(default)]
    pub measured_bands: [bool; 2],
    /// The version of the file that it was read from, if it was.
    #[serde(skip)]
    pub format_version: Option<u64>,
    /// The program that found its sequence profiles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub searched_with: Option<String>,
    /// A hash of the counts and of how they were decomposed.
    pub fingerprint: String,
    pub genomes: Set<String>,
    pub families: Set<String>,
}

/// The decomposition of a count matrix, with the counts themselves. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct Model {
    pub(crate) header: Arc<Header>,
    pub(crate) u: Array<f32>,
    pub(crate) v: Array<f32>,
    pub(crate) singular_values: Array<f64>,
    pub(crate) counts: CountMatrix,
    pub(crate) homologs: Homologs,
    pub(crate) phylogeny: Option<Arc<Phylogeny>>,
}

impl Model {
    /// The bands whose ends calibration measured. The others end where the defaults put them.
    pub fn measured_bands(&self) -> Vec<&'static str> {
        let bands = ["phylogeny", "pathways"].into_iter().zip(self.header.measured_bands);
        bands.filter(|band| band.1).map(|band| band.0).collect()
    }

    /// Where its families come from.
    pub fn family_kind(&self) -> &FamilyKind {
        &self.header.family_kind
    }

    /// How its spectrum is read.
    pub fn settings(&self) -> &Settings {
        &self.header.settings
    }

    /// Its own settings, or those of another preset.
    pub fn settings_of(&self, procedure: Option<Procedure>) -> Result<Settings> {
        let Some(procedure) = procedure.filter(|&other| other != self.settings().procedure) else {
            return Ok(self.settings().clone());
        };
        let (preset, rank, least) =
            (procedure.preset, self.rank(), Settings::least_rank(procedure));
        require!(
            rank >= least,
            "the {preset} preset needs {least} components, and the model has {rank}; drop `preset`"
        );
        Ok(Settings::of_kind(self.family_kind(), procedure, rank))
    }

    /// The same model, read with other settings.
    #[must_use]
    pub fn with_settings(&self, settings: Settings) -> Self {
        Self { header: Header { settings, ..(*self.header).clone() }.into(), ..self.clone() }
    }

    /// For each genome, whether it has one of these families or more.
    pub fn presence_of_any(&self, families: &[u32]) -> Vec<bool> {
        let mut has = vec![false; self.genomes().len()];
        for &family in families {
            has.iter_mut().zip(self.presence(family)).for_each(|(any, own)| *any |= own);
        }
        has
    }

    /// The share of the genomes that do.
    pub fn prevalence(&self, families: &[u32]) -> f64 {
        let has = self.presence_of_any(families);
        has.iter().filter(|&&any| any).count() as f64 / has.len() as f64
    }

    /// The scores of some genomes on the leading components, scaled to length one.
    pub(crate) fn genome_directions(&self, genomes: &[usize], components: usize) -> Matrix {
        let scores = Matrix::from_rows(genomes.len(), components.min(self.rank()), |place, row| {
            let scaled = self.u[genomes[place] * self.rank()..].iter().zip(self.singular_values());
            row.iter_mut().zip(scaled).for_each(|(x, (u, &value))| *x = u * value as f32);
        });
        scores.with_unit_rows()
    }

    /// A hash that only models of the same counts and decomposition share.
    pub fn fingerprint(&self) -> &str {
        &self.header.fingerprint
    }

    /// The genomes' names, sorted.
    pub fn genomes(&self) -> &Set<String> {
        &self.header.genomes
    }

    /// The families' ids, sorted.
    pub fn families(&self) -> &Set<String> {
        &self.header.families
    }

    /// The number of components.
    pub fn rank(&self) -> usize {
        self.singular_values.len()
    }

    /// The singular values, descending.
    pub fn singular_values(&self) -> &[f64] {
        &self.singular_values
    }

    /// The share of all variance that each component holds.
    pub fn variance_shares(&self) -> impl Iterator<Item = f64> {
        let total = ((self.genomes().len() - 1) * self.families().len()) as f64;
        self.singular_values.iter().map(move |value| value * value / total)
    }

    /// U, with a row of [`Self::rank`] values per genome.
    pub fn u(&self) -> &[f32] {
        &self.u
    }

    /// V, with a row of [`Self::rank`] values per family.
    pub fn v(&self) -> &[f32] {
        &self.v
    }

    /// The counts of some genomes.
    pub fn counts_of(&self, genomes: &[usize]) -> Counts {
        let (mut rows, mut column) =
            (vec![GenomeCounts::default(); genomes.len()], vec![0; self.genomes().len()]);
        for family in 0..self.families().len() {
            self.counts.fill(family, 0..column.len(), &mut column, |count| count as u16);
            rows.iter_mut()
                .zip(genomes)
                .for_each(|(row, &genome)| row.push(family, column[genome]));
        }
        let names = genomes.iter().map(|&genome| self.genomes()[genome].clone()).collect();
        Counts {
            family_kind: self.family_kind().clone(),
            names,
            families: self.families().clone(),
            genomes: rows,
        }
    }

    /// For each set of families, the mean of their rows of V.
    pub fn vectors(&self, family_sets: &[Vec<u32>]) -> Matrix {
        self.leading_vectors(family_sets, self.rank())
    }

    /// The same over only the first components.
    pub fn leading_vectors(&self, family_sets: &[Vec<u32>], components: usize) -> Matrix {
        Matrix::means_of(&self.v, self.rank(), components, family_sets)
    }
}
