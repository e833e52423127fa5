//! A fitted model, and its file.

use std::sync::Arc;

use protscales_numerics::Matrix;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::count_matrix::CountMatrix;
use super::settings::Settings;
use crate::data::counts::{Counts, GenomeCounts};
use crate::data::family::FamilyKind;
use crate::error::require;
use crate::io::Source;
use crate::io::store::{Array, Store};
use crate::{Preset, Reading, Result, Run, Set};

const KIND: &str = "model";
/// The version of the files that are written.
pub const FORMAT_VERSION: u64 = 2;
/// How far the squared length of a stored singular vector can lie from one.
const LENGTH_TOLERANCE: f32 = 1e-3;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Header {
    #[serde(rename = "namespace")]
    pub family_kind: FamilyKind,
    pub log_counts: bool,
    pub least_prevalence: f64,
    pub settings: Settings,
    pub calibrated: bool,
    /// Whether calibration measured where phylogeny ends, and where pathways do.
    #[serde(default)]
    pub measured_bands: [bool; 2],
    /// The version of the file that it was read from.
    #[serde(skip)]
    pub format_version: u64,
    /// A hash of the counts and of how they were decomposed.
    pub fingerprint: String,
    pub genomes: Set<String>,
    pub families: Set<String>,
}

/// The decomposition of a count matrix, with the counts themselves. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct Model {
    pub(super) header: Arc<Header>,
    pub(super) u: Array<f32>,
    pub(super) v: Array<f32>,
    pub(super) singular_values: Array<f64>,
    pub(super) counts: CountMatrix,
}

impl Model {
    /// Records the model as an input of a job.
    pub fn record(&self, source: &Source, run: &Run) -> Result<()> {
        let (sha256, rows_used) = (self.fingerprint().into(), self.genomes().len());
        run.record(Reading { format: KIND.into(), sha256, rows_used, ..source.reading() })
    }

    /// The model in a stored file.
    pub fn from_store(store: &Store) -> Result<Self> {
        let header =
            Header { format_version: store.version(), ..store.content(KIND, FORMAT_VERSION)? };
        let singular_values: Array<f64> = store.array("singular_values", &[None])?;
        let (genomes, families, rank) =
            (header.genomes.len(), header.families.len(), singular_values.len());
        header.settings.check(rank).map_err(|error| store.damaged(error))?;
        if rank >= genomes
            || rank > families
            || !singular_values.iter().all(|value| value.is_normal() && *value > 0.0)
        {
            return Err(store.damaged("singular values"));
        }
        let model = Self {
            u: store.array("u", &[Some(genomes), Some(rank)])?,
            v: store.array("v", &[Some(families), Some(rank)])?,
            counts: CountMatrix::load(store, families, genomes)?,
            header: Arc::new(header),
            singular_values,
        };
        if !store.has_checksum() && !model.is_consistent() {
            return Err(store.damaged("its counts or vectors are not those that were fitted"));
        }
        Ok(model)
    }

    /// What vouches for a file without a checksum: the fingerprint covers the counts, and each
    /// singular vector has length one.
    fn is_consistent(&self) -> bool {
        let has_unit_columns = |vectors: &[f32]| {
            let mut lengths = vec![0.0_f32; self.rank()];
            for row in vectors.chunks(self.rank()) {
                lengths.iter_mut().zip(row).for_each(|(sum, x)| *sum += x * x);
            }
            lengths.iter().all(|length| (length - 1.0).abs() < LENGTH_TOLERANCE)
        };
        let (fingerprint, are_unit) = rayon::join(
            || self.counts.fingerprint(self.header.log_counts, self.rank(), self.families()),
            || has_unit_columns(&self.v) && has_unit_columns(&self.u),
        );
        are_unit && fingerprint == self.fingerprint()
    }

    /// The model, ready to be written.
    pub fn to_store(&self) -> Store {
        let store = Store::new(KIND, FORMAT_VERSION, &*self.header);
        self.counts.save(
            store
                .with("u", &self.u)
                .with("v", &self.v)
                .with("singular_values", &self.singular_values),
        )
    }

    /// What `scales info` shows.
    pub fn describe(&self) -> Value {
        let Header { family_kind, settings, .. } = &*self.header;
        json!({
            "kind": KIND,
            "format_version": self.header.format_version,
            "namespace": family_kind.to_string(),
            "genomes": self.genomes().len(),
            "families": self.families().len(),
            "components": self.rank(),
            "variance_kept": (self.variance_shares().sum::<f64>() * 1e4).round() / 1e4,
            "preset": settings.preset,
            "calibrated": self.header.calibrated,
            "counts": if self.header.log_counts { "log(1 + count)" } else { "raw" },
            "min_prevalence": self.header.least_prevalence,
            "neighbour_window": settings.neighbours.to_string(),
            "first_window": settings.slide.start.to_string(),
            "threshold": settings.slide.threshold,
            "depths": settings.cuts,
            "bands": settings.bands.map(|band| band.to_string()),
            "bands_measured": self.measured_bands(),
            "fingerprint": self.fingerprint(),
        })
    }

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
    pub fn settings_of(&self, preset: Option<Preset>) -> Result<Settings> {
        let Some(preset) = preset.filter(|&preset| preset != self.settings().preset) else {
            return Ok(self.settings().clone());
        };
        let (rank, least) = (self.rank(), Settings::least_rank(preset));
        require!(
            rank >= least,
            "the {preset} preset needs {least} components, and the model has {rank}; drop --preset"
        );
        Ok(Settings::new(preset, rank))
    }

    /// The same model, read with other settings.
    #[must_use]
    pub fn with_settings(&self, settings: Settings) -> Self {
        Self { header: Header { settings, ..(*self.header).clone() }.into(), ..self.clone() }
    }

    /// The share of the genomes that have one of these families or more.
    pub fn prevalence(&self, families: &[u32]) -> f64 {
        let mut counts = vec![0; self.genomes().len()];
        for &family in families {
            counts
                .iter_mut()
                .zip(self.counts.capped(family as usize))
                .for_each(|(any, count)| *any |= count);
        }
        counts.iter().filter(|&&any| any > 0).count() as f64 / counts.len() as f64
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
