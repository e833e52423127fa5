//! Failures in the middle of reading, as errors that name their input.

use std::io;

use super::source::Source;
use crate::Error;
use crate::text::thousands;

/// A system error that stands for a size limit.
pub(super) fn past_limit(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

pub(super) fn too_long(what: &str, limit: usize) -> io::Error {
    past_limit(format!("{what} is longer than the limit of {} MiB", thousands(limit >> 20)))
}

pub(super) fn read_error(source: &Source, error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::FileTooLarge | io::ErrorKind::OutOfMemory => {
            Error::Limit(format!("{source}: {error}; check that this is the right file"))
        }
        _ if error.raw_os_error().is_some() => Error::file("read", source)(error),
        _ => Error::input(
            source,
            format!("it is cut off or damaged ({error}); copy or make it again"),
        ),
    }
}

/// All that is left in `reader`, for formats that cannot be read piece by piece.
pub(super) fn read_whole(source: &Source, reader: impl io::Read) -> crate::Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), crate::limits::HELD_BYTES);
    io::Read::read_to_end(&mut reader.take(limit as u64 + 1), &mut bytes)
        .and_then(|size| if size > limit { Err(too_long("its content", limit)) } else { Ok(()) })
        .map_err(|error| read_error(source, error))?;
    Ok(bytes)
}
