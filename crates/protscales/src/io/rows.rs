//! The one table reader. Every text format is a thin layer on it.

mod each;

use std::sync::Arc;

use itertools::Itertools;

use super::chunks::{Chunk, Chunks};
use super::dialect::{self, is_comment};
use super::open::{Checksum, open, peek, read_error};
use super::row::Row;
use super::source::Source;
pub(super) use super::tally::Fate;
use super::tally::Tally;
use crate::text::quoted;
use crate::{Error, Result, Run};

/// The rows that formats are recognised from, and the most chunks that they may fill.
const HEAD_ROWS: usize = 200;
const HEAD_CHUNKS: usize = 32;
const SNIFFED_BYTES: usize = 1 << 17;

/// A format that a kind of input can have.
pub(super) struct Format<R> {
    /// Its name in `--format`.
    pub name: &'static str,
    /// The source options that it reads.
    pub options: &'static [&'static str],
    pub recognise: fn(&Rows) -> bool,
    pub read: R,
}

impl<R> Format<R> {
    /// The same format with another reader.
    pub fn reading<T>(&self, read: T) -> Format<T> {
        Format { name: self.name, options: self.options, recognise: self.recognise, read }
    }
}

/// The rows of one input, without the empty ones.
pub(super) struct Rows<'a> {
    pub source: &'a Source,
    pub run: &'a Run<'a>,
    /// The first rows that are not yet read, comments among them.
    pub head: Vec<Row>,
    pub tally: Tally,
    file: Arc<str>,
    rest: Rest,
    checksum: Checksum,
    format: &'static str,
}

/// The chunks after the head.
struct Rest {
    /// The one in which the head ends.
    begun: Option<Chunk>,
    chunks: Chunks,
    garbled_line: Option<u64>,
}

impl Rest {
    fn next(&mut self, source: &Source, run: &Run) -> Result<Option<Chunk>> {
        if self.begun.is_some() {
            return Ok(self.begun.take());
        }
        run.progress.advance(0)?;
        let chunk = self.chunks.next().map_err(|error| read_error(source, error))?;
        self.garbled_line = self.garbled_line.or_else(|| chunk.as_ref()?.garbled_line());
        Ok(chunk)
    }
}

impl<'a> Rows<'a> {
    pub fn open(source: &'a Source, run: &'a Run<'a>) -> Result<Self> {
        let text = open(source)?;
        let (start, reader) =
            peek(text.reader, SNIFFED_BYTES).map_err(|error| read_error(source, error))?;
        if start.contains(&0) {
            return Err(Error::input(
                source,
                "it is not text or a workbook; check that this is the right file",
            ));
        }
        let separator = if text.is_workbook {
            b'\t'
        } else {
            dialect::separator(&String::from_utf8_lossy(&start))
        };
        let mut rest = Rest {
            begun: None,
            chunks: Chunks::new(reader, &start, separator),
            garbled_line: None,
        };
        let (file, mut head, mut chunks) = (source.to_string().into(), Vec::new(), 0);
        while (head.len() < 10 || chunks < HEAD_CHUNKS)
            && rest.begun.is_none()
            && let Some(mut chunk) = rest.next(source, run)?
        {
            chunk.rows(&file, |row| -> Result<bool> {
                head.push(row.clone());
                Ok(head.len() < HEAD_ROWS)
            })?;
            (rest.begun, chunks) = ((head.len() == HEAD_ROWS).then_some(chunk), chunks + 1);
        }
        if head.is_empty() {
            return Err(Error::input(
                source,
                "it is empty; check the step that should have made it",
            ));
        }
        Ok(Self {
            source,
            run,
            head,
            tally: Tally::default(),
            file,
            rest,
            checksum: text.checksum,
            format: "table",
        })
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(self.source, message)
    }

    /// The first rows that are not comments.
    pub fn sample(&self) -> impl Iterator<Item = &Row> + Clone {
        self.head.iter().filter(|row| !is_comment(row.get(0)))
    }

    /// Whether most of the first rows pass a test.
    pub fn mostly(&self, test: impl Fn(&Row) -> bool) -> bool {
        let passing = self.sample().filter(|row| test(row)).count();
        passing > 0 && 2 * passing >= self.sample().count()
    }

    /// Whether one of the first rows has all of these columns.
    pub fn has_columns(&self, names: &[&str]) -> bool {
        self.head.iter().take(50).any(|row| names.iter().all(|name| row.column(&[name]).is_some()))
    }

    /// The format that the source asks for, or else the first that is recognised.
    pub fn choose<'f, R>(
        &mut self,
        formats: impl IntoIterator<Item = &'f Format<R>> + Clone,
        kind: &str,
    ) -> Result<&'f R>
    where
        R: 'f,
    {
        let asked = self.source.option("format");
        let fits = |format: &&Format<R>| {
            asked.map_or_else(
                || (format.recognise)(self),
                |name| name.eq_ignore_ascii_case(format.name),
            )
        };
        let Some(format) = formats.clone().into_iter().find(fits) else {
            let names = formats.into_iter().map(|format| format.name).join(", ");
            let first = self.sample().next().unwrap_or(&self.head[0]);
            let start = quoted(&first.filled().take(8).join(" "));
            return Err(match asked {
                Some(asked) => self.error(format!(
                    "{} is no format of {kind}; choose among {names}",
                    quoted(asked)
                )),
                None => first
                    .error(format!("{start} does not look like {kind}; the formats are {names}")),
            });
        };
        self.source.allow_options(format.name, format.options)?;
        self.format = format.name;
        Ok(&format.read)
    }

    /// Takes the first row that passes `test` as the header, and drops what stands above it.
    pub fn take_header(&mut self, test: impl Fn(&Row) -> bool) -> Option<Row> {
        self.skip(self.head.iter().position(test)?);
        self.tally.header = Some(self.head.remove(0));
        self.tally.header.clone()
    }

    /// The header that has all of these columns, and where they are.
    pub fn require_header<const N: usize>(
        &mut self,
        names: [&str; N],
    ) -> Result<(Row, [usize; N])> {
        let header = self.take_header(|row| names.iter().all(|name| row.column(&[name]).is_some()));
        let missing =
            || self.error(format!("no header names the columns {}; restore it", names.join(", ")));
        let header = header.ok_or_else(missing)?;
        let columns = names.map(|name| header.column(&[name]).unwrap_or_default());
        Ok((header, columns))
    }

    /// Drops the rows above the first that passes `test`, if one does.
    pub fn skip_title(&mut self, test: impl Fn(&Row) -> bool) {
        self.skip(
            self.head.iter().position(|row| !is_comment(row.get(0)) && test(row)).unwrap_or(0),
        );
    }

    fn skip(&mut self, count: usize) {
        let titles = self.head.drain(..count).filter(|row| !is_comment(row.get(0))).count();
        if titles > 0 {
            self.tally.drop_rows("title", titles);
        }
    }
}
