//! The one opener: from a file, a pipe, a zip archive or a workbook, compressed or not, to UTF-8 text.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use encoding_rs_io::DecodeReaderBytesBuilder;
use sha2::{Digest, Sha256};

use super::failure::{read_error, read_whole, too_long};
use super::source::Source;
use super::{archive, workbook};
use crate::text::hex;
use crate::{Error, Result, limits};

pub(super) type Reader = Box<dyn Read + Send>;

/// The text of an input.
pub(super) struct Text {
    pub reader: Reader,
    pub checksum: Checksum,
    /// Whether the separator is known, since the text was made from another format.
    pub is_tab_separated: bool,
}

/// The SHA-256 of the bytes that were read so far.
#[derive(Clone, Default)]
pub(super) struct Checksum(Arc<Mutex<Sha256>>);

impl Checksum {
    pub fn hex(&self) -> String {
        hex(&self.state().clone().finalize())
    }

    fn state(&self) -> MutexGuard<'_, Sha256> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Hashed(Reader, Checksum);

impl Read for Hashed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.0.read(buffer)?;
        self.1.state().update(&buffer[..size]);
        Ok(size)
    }
}

/// Fails once the text passes its limit.
struct Bounded<R> {
    inner: R,
    total: usize,
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.inner.read(buffer)?;
        self.total += size;
        if self.total > limits::FILE_BYTES {
            Err(too_long("the text", limits::FILE_BYTES))
        } else {
            Ok(size)
        }
    }
}

/// Up to `size` bytes from the start, and a reader that still begins with them.
pub(super) fn peek(mut reader: Reader, size: usize) -> io::Result<(Vec<u8>, Reader)> {
    let mut start = Vec::new();
    reader.by_ref().take(size as u64).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

fn open_raw(source: &Source) -> Result<Reader> {
    Ok(match (&source.bytes, &source.member) {
        (Some(bytes), _) => Box::new(Cursor::new(bytes.clone())),
        (None, Some(member)) => Box::new(Cursor::new(member.read(source)?)),
        (None, None) if source.is_stdin() => Box::new(io::stdin()),
        (None, None) => Box::new(File::open(&source.path).map_err(Error::file("open", source))?),
    })
}

/// The SHA-256 of an input as it is stored, without unpacking it.
pub(super) fn checksum(source: &Source) -> Result<String> {
    let stored = match &source.member {
        Some(member) => Box::new(Cursor::new(member.read_packed(source)?)),
        None => open_raw(source)?,
    };
    let checksum = Checksum::default();
    let mut hashed = io::BufReader::with_capacity(1 << 16, Hashed(stored, checksum.clone()));
    io::copy(&mut hashed, &mut io::sink()).map_err(|error| read_error(source, error))?;
    Ok(checksum.hex())
}

fn decompressed(reader: Reader) -> io::Result<Reader> {
    match peek(reader, 5)? {
        // niffler rejects anything shorter than its longest magic number.
        (magic, reader) if magic.len() < 5 => Ok(reader),
        (_, reader) => Ok(niffler::send::get_reader(reader).map_err(io::Error::other)?.0),
    }
}

pub(super) fn open(source: &Source) -> Result<Text> {
    let failed = |error| read_error(source, error);
    let checksum = Checksum::default();
    let reader =
        decompressed(Box::new(Hashed(open_raw(source)?, checksum.clone()))).map_err(failed)?;
    let (magic, mut reader) = peek(reader, 4).map_err(failed)?;
    let mut is_workbook = false;
    if workbook::has_magic(&magic) {
        let mut bytes = read_whole(source, reader)?;
        bytes = archive::unpack(source, &bytes)?.unwrap_or(bytes);
        is_workbook = workbook::has_magic(&bytes);
        if is_workbook {
            bytes = workbook::as_text(source, &bytes)?.into_bytes();
        }
        reader = decompressed(Box::new(Cursor::new(bytes))).map_err(failed)?;
    }
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(reader);
    Ok(Text {
        reader: Box::new(Bounded { inner: decoded, total: 0 }),
        checksum,
        is_tab_separated: is_workbook,
    })
}
