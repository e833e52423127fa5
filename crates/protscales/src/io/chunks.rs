//! Text in pieces of whole rows, which threads can take apart side by side.

use std::io::{self, Read};
use std::sync::Arc;

use csv::{ByteRecord, Terminator};
use memchr::{memchr, memchr_iter, memrchr};
use wide::u8x32;

use super::failure::{past_limit, too_long};
use super::open::Reader;
use super::row::Row;
use crate::limits;
use crate::text::thousands;

const CHUNK_BYTES: usize = 1 << 17;
/// Parts the cells of a chunk whose quotes were taken off.
const UNIT_SEPARATOR: u8 = 0x1F;

/// Whole lines, none with a separator or a line end inside a cell.
#[derive(Clone)]
pub(super) struct TextChunk {
    text: Arc<String>,
    separator: u8,
    /// Whether any run of blanks parts two cells.
    is_spaced: bool,
    /// The first byte that is not yet read, and its line.
    start: usize,
    line: u64,
}

/// The rest of an input.
pub(super) struct Chunks {
    reader: Reader,
    separator: u8,
    ends_lines_with_return: bool,
    /// The start of a row whose end is still to come, and its line.
    unfinished: Vec<u8>,
    line: u64,
    is_done: bool,
}

impl Chunks {
    /// `start` is a copy of the first bytes of `reader`.
    pub fn new(reader: Reader, start: &[u8], separator: u8) -> Self {
        let ends_lines_with_return = start.contains(&b'\r') && !start.contains(&b'\n');
        Self {
            reader,
            separator,
            ends_lines_with_return,
            unfinished: Vec::new(),
            line: 1,
            is_done: false,
        }
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// The lines that were read so far.
    pub fn lines(&self) -> usize {
        self.line as usize - 1
    }

    pub fn next(&mut self) -> io::Result<Option<TextChunk>> {
        while !self.is_done {
            if self.unfinished.len() > limits::LINE_BYTES {
                return Err(too_long(&format!("line {}", self.line), limits::LINE_BYTES));
            }
            let mut bytes = std::mem::take(&mut self.unfinished);
            self.extend(&mut bytes)?;
            let Some(last_end) = memrchr(b'\n', &bytes) else {
                self.unfinished = bytes;
                continue;
            };
            self.check_columns(&bytes)?;
            // Annotators write lone quotes into tab-separated descriptions.
            let is_quoted = self.separator != b'\t' && memchr(b'"', &bytes).is_some();
            let (text, separator) = if is_quoted {
                let (text, used) = self.without_quotes(&bytes)?;
                self.unfinished = bytes.split_off(used);
                (text, UNIT_SEPARATOR)
            } else {
                self.unfinished = bytes.split_off(last_end + 1);
                (bytes, self.separator)
            };
            if !text.is_empty() {
                let line = self.line;
                self.line += memchr_iter(b'\n', &text).count() as u64;
                let text = Arc::new(String::from_utf8(text).map_err(io::Error::other)?);
                return Ok(Some(TextChunk {
                    text,
                    separator,
                    is_spaced: self.separator == b' ',
                    start: 0,
                    line,
                }));
            }
        }
        Ok(None)
    }

    /// Refuses a first line with more cells than a matrix can have families, before it is split.
    fn check_columns(&self, bytes: &[u8]) -> io::Result<()> {
        if bytes.len() <= limits::FAMILIES {
            return Ok(());
        }
        let first_line = &bytes[..memchr(b'\n', bytes).unwrap_or(0)];
        if memchr_iter(self.separator, first_line).count() <= limits::FAMILIES {
            return Ok(());
        }
        Err(past_limit(format!(
            "line {} has more columns than the limit of {} families",
            self.line,
            thousands(limits::FAMILIES)
        )))
    }

    /// Reads on. A long row doubles the amount, so that its time stays linear, but is never read
    /// beyond the limit of a line.
    fn extend(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let known = bytes.len();
        let wanted = known.max(CHUNK_BYTES).min(limits::LINE_BYTES + 1 - known);
        bytes.try_reserve_exact(wanted + 1).map_err(|_| {
            past_limit(format!("line {} is too long for the memory that is available", self.line))
        })?;
        self.is_done = self.reader.by_ref().take(wanted as u64).read_to_end(bytes)? < wanted;
        if self.ends_lines_with_return {
            bytes[known..].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        if self.is_done {
            bytes.push(b'\n');
        }
        Ok(())
    }

    /// The whole records of `bytes`, each on the line where it ends, and the bytes that they took.
    fn without_quotes(&self, bytes: &[u8]) -> io::Result<(Vec<u8>, usize)> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .terminator(Terminator::Any(b'\n'))
            .from_reader(bytes);
        let (mut text, mut record) = (Vec::with_capacity(bytes.len()), ByteRecord::new());
        let (mut used, mut line) = (0, 1);
        while reader.read_byte_record(&mut record)? {
            let end = reader.position();
            if end.byte() as usize == bytes.len() && !self.is_done {
                break;
            }
            text.extend((line + 1..end.line()).map(|_| b'\n'));
            for cell in &record {
                text.extend(cell.iter().map(|&byte| if byte == b'\n' { b' ' } else { byte }));
                text.push(UNIT_SEPARATOR);
            }
            text.pop();
            text.push(b'\n');
            (used, line) = (end.byte() as usize, end.line());
        }
        Ok((text, used))
    }
}

impl TextChunk {
    /// The line of the first letter that was not UTF-8.
    pub fn garbled_line(&self) -> Option<u64> {
        let rest = &self.text.as_bytes()[self.start..];
        let place = memchr::memmem::find(rest, "\u{FFFD}".as_bytes())?;
        Some(self.line + memchr_iter(b'\n', &rest[..place]).count() as u64)
    }

    /// Hands each row that is not empty to `read`, until that returns false.
    #[inline]
    pub fn rows<E>(
        &mut self,
        file: &Arc<str>,
        mut read: impl FnMut(&Row) -> Result<bool, E>,
    ) -> Result<(), E> {
        let (text, first) = (self.text.as_bytes(), self.start);
        let has_blanks =
            self.is_spaced && memchr::memchr2(b'\t', "\u{A0}".as_bytes()[1], text).is_some();
        let has_quotes = self.separator == b'\t' && memchr(b'"', text).is_some();
        let mut row = Row::new(file.clone(), self.text.clone());
        let mut cell_start = first;
        for (index, block) in text[first..].chunks(32).enumerate() {
            let mut ends = places_of([self.separator, b'\n'], block);
            while ends != 0 {
                let end = first + 32 * index + ends.trailing_zeros() as usize;
                ends &= ends - 1;
                let cell = std::mem::replace(&mut cell_start, end + 1)..end;
                if text[end] != b'\n' {
                    row.push(cell);
                    continue;
                }
                row.push(cell.start..end - usize::from(text[cell].ends_with(b"\r")));
                row.line = self.line;
                let mended = if self.is_spaced && (has_blanks || row.raw().any(str::is_empty)) {
                    let cells = row.raw().flat_map(|cell| cell.split(['\t', '\u{A0}']));
                    Some(row.with_cells(cells.filter(|cell| !cell.trim().is_empty())))
                } else if has_quotes && text[self.start..end].contains(&b'"') {
                    let mut unquoted = row.with_cells(row.raw().map(unquote));
                    unquoted.starts_quoted = text[self.start] == b'"';
                    Some(unquoted)
                } else {
                    None
                };
                (self.start, self.line) = (end + 1, self.line + 1);
                let whole = mended.as_ref().unwrap_or(&row);
                if whole.filled().next().is_some() && !read(whole)? {
                    return Ok(());
                }
                row.clear();
            }
        }
        Ok(())
    }
}

/// A bit for each of up to 32 bytes, set where it is one of `wanted`.
#[inline]
fn places_of(wanted: [u8; 2], block: &[u8]) -> u32 {
    let block = u8x32::from_array(
        block.try_into().unwrap_or_else(|_| std::array::from_fn(|i| *block.get(i).unwrap_or(&0))),
    );
    (block.simd_eq(u8x32::splat(wanted[0])) | block.simd_eq(u8x32::splat(wanted[1]))).to_bitmask()
}

/// Removes the quotes that R and spreadsheets put around a whole cell.
fn unquote(cell: &str) -> std::borrow::Cow<'_, str> {
    match cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if inner.contains('"') => inner.replace("\"\"", "\"").into(),
        inner => inner.unwrap_or(cell).into(),
    }
}
