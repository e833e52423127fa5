//! The container of models and classifiers: a safetensors file with one JSON header.
//!
//! Its last four bytes are the CRC-32 of all before them, except in files of format 1.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, Write};

use bytemuck::Pod;
use bytes::Bytes;
use rayon::prelude::*;
use safetensors::tensor::{Metadata, TensorInfo};
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde::de::DeserializeOwned;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::source::Source;
use crate::data::array::Array;
use crate::{Error, Reading, Result, Run};

const HEADER_KEY: &str = "protscales";
/// The name of the array that holds the CRC-32.
const CHECKSUM: &str = "checksum";
const CHECKSUM_BYTES: usize = 4;
const FIRST_VERSION_WITH_CHECKSUM: u64 = 2;
/// A sector of a disk. No array of real numbers that we store has this many bytes of zeros in a row.
const SECTOR_BYTES: usize = 512;

/// A type that arrays can hold.
pub(crate) trait Element: Pod + Send + Sync {
    const DTYPE: Dtype;
}

impl Element for u8 {
    const DTYPE: Dtype = Dtype::U8;
}
impl Element for u32 {
    const DTYPE: Dtype = Dtype::U32;
}
impl Element for f32 {
    const DTYPE: Dtype = Dtype::F32;
}
impl Element for f64 {
    const DTYPE: Dtype = Dtype::F64;
}

#[derive(Debug, Clone)]
struct Raw {
    dtype: Dtype,
    shape: Vec<usize>,
    bytes: Bytes,
}

impl<T: Element> From<&Array<T>> for Raw {
    fn from(array: &Array<T>) -> Self {
        Self { dtype: T::DTYPE, shape: array.shape.clone(), bytes: array.bytes().clone() }
    }
}

/// A header and named arrays.
#[derive(Debug, Clone)]
pub struct Store {
    name: String,
    header: Value,
    arrays: BTreeMap<String, Raw>,
    /// All bytes of its file, if it was read from one.
    file: Option<Bytes>,
}

impl Store {
    pub(crate) fn new(kind: &str, version: u64, content: impl serde::Serialize) -> Self {
        let written_by = env!("CARGO_PKG_VERSION");
        let header = serde_json::json!({
            "kind": kind,
            "format_version": version,
            "written_by": written_by,
            "content": content,
        });
        Self { name: kind.into(), header, arrays: BTreeMap::new(), file: None }
    }

    pub(crate) fn with<T: Element>(mut self, name: &str, array: &Array<T>) -> Self {
        self.arrays.insert(name.into(), array.into());
        self
    }

    /// Maps a stored file into memory.
    pub fn open(source: &Source) -> Result<Self> {
        let bytes = source.rereadable()?.bytes.map_or_else(|| map(source), Ok)?;
        let foreign = || {
            Error::Stored(format!(
                "{source} is not a protscales model or classifier; make one with `scales \
                 fit` or `scales train`"
            ))
        };
        let (size, metadata) = SafeTensors::read_metadata(&bytes).map_err(|error| match error {
            SafeTensorError::InvalidHeaderLength | SafeTensorError::MetadataIncompleteBuffer
                if bytes.get(8) == Some(&b'{') =>
            {
                Error::Stored(format!(
                    "{source} is cut off at {} bytes; copy or make it again",
                    bytes.len()
                ))
            }
            _ if has_our_header(&bytes) => {
                Error::Stored(format!("{source} is damaged (its header); copy or make it again"))
            }
            _ => foreign(),
        })?;
        let header = metadata
            .metadata()
            .as_ref()
            .and_then(|keys| serde_json::from_str(keys.get(HEADER_KEY)?).ok());
        let arrays = metadata.tensors().into_iter().map(|(name, info)| {
            let (start, end) = info.data_offsets;
            (
                name,
                Raw {
                    dtype: info.dtype,
                    shape: info.shape.clone(),
                    bytes: bytes.slice(8 + size + start..8 + size + end),
                },
            )
        });
        Ok(Self {
            name: source.to_string(),
            header: header.ok_or_else(foreign)?,
            arrays: arrays.collect(),
            file: Some(bytes),
        })
    }

    /// Records the file as an input of a job.
    pub fn record(&self, source: &Source, run: &Run) -> Result<()> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map_err(Error::file("read", source))?;
        let sha256 = crate::text::hex(&Sha256::digest(&bytes));
        run.record(Reading { format: self.kind().into(), sha256, ..source.reading() })
    }

    /// The kind that a stored file claims to be, even if it is cut off or damaged further on.
    pub(super) fn kind_of(source: &Source) -> Option<&'static str> {
        let bytes = map(source).ok().filter(|bytes| has_our_header(bytes))?;
        let start = &bytes[..bytes.len().min(100)];
        ["model", "classifier"]
            .into_iter()
            .find(|kind| memchr::memmem::find(start, kind.as_bytes()).is_some())
    }

    /// `model` or `classifier`.
    pub fn kind(&self) -> &str {
        self.header["kind"].as_str().unwrap_or("file of unknown kind")
    }

    pub(crate) fn damaged(&self, what: impl std::fmt::Display) -> Error {
        Error::Stored(format!("{} is damaged ({what}); copy or make it again", self.name))
    }

    pub(crate) fn too_new(&self, what: impl std::fmt::Display) -> Error {
        Error::Stored(format!(
            "{} has {what}, which this protscales lacks; upgrade protscales",
            self.name
        ))
    }

    /// The header's content, if the file is of this kind and no newer than this version.
    pub(crate) fn content<T: DeserializeOwned>(&self, kind: &str, newest: u64) -> Result<T> {
        let name = &self.name;
        if self.kind() != kind {
            return Err(Error::Stored(format!(
                "{name} is a {}, not a {kind}; check the order of the files",
                crate::text::clip(self.kind(), 40)
            )));
        }
        let version = self.header["format_version"]
            .as_u64()
            .ok_or_else(|| self.damaged("no format version"))?;
        if version > newest {
            return Err(Error::Stored(format!(
                "{name} has format version {version}, and this protscales reads up to \
                 {newest}; upgrade protscales"
            )));
        }
        self.verify()?;
        T::deserialize(&self.header["content"]).map_err(|error| self.damaged(error))
    }

    /// The version of its format.
    pub(crate) fn version(&self) -> u64 {
        self.header["format_version"].as_u64().unwrap_or_default()
    }

    /// Whether a checksum vouches for its content.
    pub(crate) fn has_checksum(&self) -> bool {
        self.version() >= FIRST_VERSION_WITH_CHECKSUM || self.arrays.contains_key(CHECKSUM)
    }

    fn verify(&self) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        if self.has_checksum() {
            let (content, stored) = file.split_at(file.len() - CHECKSUM_BYTES);
            let is_whole = stored == crc32(content).finalize().to_le_bytes();
            return if is_whole {
                Ok(())
            } else {
                Err(self.damaged("its checksum does not match"))
            };
        }
        // Any lost sector covers one of these halves.
        let has_hole = |raw: &Raw| {
            let halves = raw.bytes.par_chunks_exact(SECTOR_BYTES / 2);
            raw.dtype != Dtype::U8
                && raw.dtype != Dtype::U32
                && halves.any(|half| half.iter().all(|&byte| byte == 0))
        };
        match self.arrays.iter().find(|(_, raw)| has_hole(raw)) {
            Some((name, _)) => Err(self.damaged(format_args!("array {name} has a block of zeros"))),
            None => Ok(()),
        }
    }

    /// An array of this shape, where `None` stands for any length.
    pub(crate) fn array<T: Element>(
        &self,
        name: &str,
        shape: &[Option<usize>],
    ) -> Result<Array<T>> {
        let fits = |raw: &&Raw| {
            raw.dtype == T::DTYPE
                && raw.shape.len() == shape.len()
                && raw
                    .shape
                    .iter()
                    .zip(shape)
                    .all(|(&found, wanted)| wanted.is_none_or(|wanted| wanted == found))
        };
        let raw = self
            .arrays
            .get(name)
            .filter(fits)
            .ok_or_else(|| self.damaged(format_args!("array {name}")))?;
        Ok(Array::of_bytes(&raw.bytes, &raw.shape))
    }

    /// Writes the file without copying its arrays.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(file) = &self.file {
            return out.write_all(file);
        }
        // Wide elements go first, which keeps every array aligned.
        let mut arrays: Vec<(&String, &Raw)> = self.arrays.iter().collect();
        arrays.sort_by_key(|(_, raw)| std::cmp::Reverse(raw.dtype.bitsize()));
        let checksum = (CHECKSUM.to_string(), Raw::from(&Array::flat(vec![0_u8; CHECKSUM_BYTES])));
        let mut end = 0;
        let describe = |(name, raw): &(&String, &Raw)| {
            end += raw.bytes.len();
            let data_offsets = (end - raw.bytes.len(), end);
            (
                name.to_string(),
                TensorInfo { dtype: raw.dtype, shape: raw.shape.clone(), data_offsets },
            )
        };
        let keys = HashMap::from([(HEADER_KEY.into(), self.header.to_string())]);
        let metadata = Metadata::new(
            Some(keys),
            arrays.iter().chain([&(&checksum.0, &checksum.1)]).map(describe).collect(),
        )
        .map_err(io::Error::other)?;
        let mut header = serde_json::to_vec(&metadata)?;
        header.resize(header.len().next_multiple_of(8), b' ');
        let (length, mut checksum) =
            ((header.len() as u64).to_le_bytes(), crc32fast::Hasher::new());
        for part in
            [&length[..], &header].into_iter().chain(arrays.iter().map(|own| &own.1.bytes[..]))
        {
            checksum.combine(&crc32(part));
            out.write_all(part)?;
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    }
}

fn has_our_header(bytes: &[u8]) -> bool {
    bytes.get(8..).is_some_and(|header| header.starts_with(br#"{"__metadata__":{"protscales""#))
}

/// The CRC-32 of some bytes, on all threads.
fn crc32(bytes: &[u8]) -> crc32fast::Hasher {
    let of_part = |part: &[u8]| {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(part);
        hasher
    };
    let combine = |mut first: crc32fast::Hasher, second| {
        first.combine(&second);
        first
    };
    bytes.par_chunks(1 << 21).map(of_part).reduce(crc32fast::Hasher::new, combine)
}

#[expect(unsafe_code, reason = "mapping a file cannot be done safely")]
fn map(source: &Source) -> Result<Bytes> {
    let file = File::open(&source.path).map_err(Error::file("open", source))?;
    if !file.metadata().is_ok_and(|found| found.is_file()) {
        return Err(Error::Stored(format!(
            "{source} is a folder; give the path of the stored file itself"
        )));
    }
    // SAFETY: stored files are replaced by renaming and never changed in place, so the mapped
    // bytes stay as they are.
    let mapped = unsafe { memmap2::Mmap::map(&file) };
    mapped.map(Bytes::from_owner).map_err(Error::file("read", source))
}
