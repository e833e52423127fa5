//! The file of a model.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::data::array::Array;
use crate::data::family::FamilyKind;
use crate::io::source::Source;
use crate::io::store::Store;
use crate::spectral::count_matrix::CountMatrix;
use crate::spectral::model::{Header, Model};
use crate::spectral::phylogeny::Phylogeny;
use crate::spectral::sequences::Homologs;
use crate::{Reading, Result, Run};

const KIND: &str = "model";
/// The version of the files that are written.
pub const FORMAT_VERSION: u64 = 2;
/// How far the squared length of a stored singular vector can lie from one.
const LENGTH_TOLERANCE: f32 = 1e-3;

impl Model {
    /// Records the model as an input of a job.
    pub fn record(&self, source: &Source, run: &Run) -> Result<()> {
        let (sha256, rows_used) = (self.fingerprint().into(), self.genomes().len());
        run.record(Reading { format: KIND.into(), sha256, rows_used, ..source.reading() })
    }

    /// The model in a stored file.
    pub fn from_store(store: &Store) -> Result<Self> {
        let header = Header {
            format_version: Some(store.version()),
            ..store.content(KIND, FORMAT_VERSION)?
        };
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
        let homologs = match header.family_kind {
            FamilyKind::Sequence => {
                Homologs::from_array(&store.array("homologs", &[None, Some(3)])?, families)
            }
            _ => Some(Homologs::default()),
        };
        let model = Self {
            phylogeny: Phylogeny::load(store, genomes)?.map(Arc::new),
            homologs: homologs.ok_or_else(|| store.damaged("its homologs"))?,
            u: store.array("u", &[Some(genomes), Some(rank)])?,
            v: store.array("v", &[Some(families), Some(rank)])?,
            counts: CountMatrix {
                genomes,
                bytes: store.array("counts", &[Some(families), Some(genomes)])?,
                large: store.array("large_counts", &[None, Some(3)])?,
            },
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
        self.phylogeny()
            .into_iter()
            .fold(store, |store, own| own.save(store))
            .with("u", &self.u)
            .with("v", &self.v)
            .with("singular_values", &self.singular_values)
            .with("counts", &self.counts.bytes)
            .with("large_counts", &self.counts.large)
            .with("homologs", &self.homologs.to_array())
    }

    /// What `scales info` shows.
    pub fn describe(&self) -> Value {
        let Header { family_kind, settings, .. } = &*self.header;
        let counts = match () {
            () if self.is_of_sequences() => "bit scores",
            () if self.header.log_counts => "log(1 + count)",
            () => "raw",
        };
        json!({
            "kind": KIND,
            "format_version": self.header.format_version.unwrap_or(FORMAT_VERSION),
            "namespace": family_kind.to_string(),
            "genomes": self.genomes().len(),
            "families": self.families().len(),
            "components": self.rank(),
            "variance_kept": (self.variance_shares().sum::<f64>() * 1e4).round() / 1e4,
            "preset": settings.procedure,
            "calibrated": self.header.calibrated,
            "counts": counts,
            "min_prevalence": self.header.least_prevalence,
            "neighbour_window": settings.neighbours.to_string(),
            "first_window": settings.slide.start.to_string(),
            "threshold": settings.slide.threshold,
            "depths": settings.cuts,
            "bands": settings.bands.map(|band| band.to_string()),
            "bands_measured": self.measured_bands(),
            "taxa": self.phylogeny().map(|own| own.origin),
            "fingerprint": self.fingerprint(),
        })
    }
}
