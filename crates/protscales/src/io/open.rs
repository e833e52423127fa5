//! The one opener: from a file, a pipe or a workbook, compressed or not, to UTF-8 text.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use encoding_rs_io::DecodeReaderBytesBuilder;
use sha2::{Digest, Sha256};

use super::source::Source;
use super::workbook;
use crate::text::{hex, thousands};
use crate::{Error, Result, limits};

pub(super) type Reader = Box<dyn Read + Send>;

/// The text of an input.
pub(super) struct Text {
    pub reader: Reader,
    pub checksum: Checksum,
    pub is_workbook: bool,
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

pub(super) fn too_long(what: &str, limit: usize) -> io::Error {
    let message = format!("{what} is longer than the limit of {} MiB", thousands(limit >> 20));
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// Explains a failure in the middle of reading.
pub(super) fn read_error(source: &Source, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::FileTooLarge => {
            Error::Limit(format!("{source}: {error}; check that this is the right file"))
        }
        _ if error.raw_os_error().is_some() => Error::file("read", source)(error),
        _ => Error::input(
            source,
            format!("it is cut off or damaged ({error}); copy or make it again"),
        ),
    }
}

/// Up to `size` bytes from the start, and a reader that still begins with them.
pub(super) fn peek(mut reader: Reader, size: usize) -> io::Result<(Vec<u8>, Reader)> {
    let mut start = Vec::new();
    reader.by_ref().take(size as u64).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

pub(super) fn open(source: &Source) -> Result<Text> {
    let failed = |error| read_error(source, error);
    let raw: Reader = match &source.bytes {
        Some(bytes) => Box::new(Cursor::new(bytes.clone())),
        None if source.is_stdin() => Box::new(io::stdin()),
        None => Box::new(File::open(&source.path).map_err(Error::file("open", source))?),
    };
    let checksum = Checksum::default();
    let (magic, mut reader) = peek(Box::new(Hashed(raw, checksum.clone())), 5).map_err(failed)?;
    // niffler rejects anything shorter than its longest magic number.
    if magic.len() == 5 {
        reader =
            niffler::send::get_reader(reader).map_err(|error| failed(io::Error::other(error)))?.0;
    }
    let (magic, mut reader) = peek(reader, 4).map_err(failed)?;
    let is_workbook = workbook::has_magic(&magic);
    if is_workbook {
        reader = Box::new(Cursor::new(workbook::as_text(source, reader)?));
    }
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(reader);
    Ok(Text { reader: Box::new(Bounded { inner: decoded, total: 0 }), checksum, is_workbook })
}
