//! The one table reader. Every text format is a thin layer on it.

use std::collections::BTreeMap;
use std::io::Read;

use csv::{StringRecord, Terminator};
use itertools::Itertools;

use super::dialect::{self, is_comment};
use super::open::{Checksum, open, peek, read_error};
use super::row::Row;
use super::source::Source;
use crate::run::Reading;
use crate::text::quoted;
use crate::{Error, Result, Run};

/// The rows that formats are recognised from, and the most bytes that they may fill.
const HEAD_ROWS: usize = 200;
const HEAD_BYTES: u64 = 4 << 20;
const SNIFFED_BYTES: usize = 1 << 17;

/// What a reader did with a row.
pub(super) enum Fate {
    Used,
    /// The format has such rows, but they hold nothing of use.
    Irrelevant,
    Dropped(&'static str),
}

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
    /// Whether rows that start like a comment may hold data.
    pub comments_are_data: bool,
    header: Option<Row>,
    reader: csv::Reader<Box<dyn Read>>,
    separator: u8,
    blank: Row,
    checksum: Checksum,
    format: &'static str,
    dropped: BTreeMap<&'static str, usize>,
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
        // With one fixed terminator the reader's line count is exact; cells shed a stray CR.
        let end: &[u8] =
            if start.contains(&b'\r') && !start.contains(&b'\n') { b"\r" } else { b"\n" };
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .terminator(Terminator::Any(end[0]))
            // Annotators write lone quotes into tab-separated descriptions.
            .quoting(separator != b'\t')
            .buffer_capacity(1 << 16)
            .from_reader(Box::new(reader.chain(end)) as Box<dyn Read>);
        let blank = Row { file: source.to_string().into(), line: 0, cells: StringRecord::new() };
        let mut rows = Self {
            source,
            run,
            head: Vec::new(),
            comments_are_data: false,
            header: None,
            reader,
            separator,
            blank,
            checksum: text.checksum,
            format: "table",
            dropped: BTreeMap::new(),
        };
        let mut row = rows.blank.clone();
        while rows.head.len() < HEAD_ROWS
            && (rows.head.len() < 10 || rows.reader.position().byte() < HEAD_BYTES)
            && rows.fetch(&mut row)?
        {
            rows.head.push(row.clone());
        }
        if rows.head.is_empty() {
            return Err(rows.error("it is empty; check the step that should have made it"));
        }
        Ok(rows)
    }

    /// Reads the next row that is not empty.
    fn fetch(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            let more = self.reader.read_record(&mut row.cells).map_err(|error| {
                match error.into_kind() {
                    csv::ErrorKind::Io(error) => read_error(self.source, error),
                    _ => self.error("it is not text; check that this is the right file"),
                }
            })?;
            if !more {
                return Ok(false);
            }
            let position = self.reader.position();
            row.line = (position.line() - 1).max(position.record());
            if self.separator == b' '
                && row.cells.iter().any(|cell| cell.is_empty() || cell == "\r")
                    | row.cells.as_slice().contains(['\t', '\u{A0}'])
            {
                row.cells = row
                    .cells
                    .iter()
                    .flat_map(|cell| cell.split(['\t', '\u{A0}']))
                    .filter(|cell| !cell.trim().is_empty())
                    .collect();
            } else if self.separator == b'\t' && row.cells.as_slice().contains('"') {
                row.cells = row.cells.iter().map(unquote).collect();
            }
            if row.filled().next().is_some() {
                return Ok(true);
            }
        }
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
        self.header = Some(self.head.remove(0));
        self.header.clone()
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
            *self.dropped.entry("title").or_default() += titles;
        }
    }

    /// Hands every remaining row to `read`, and records the input. Returns the last few comments.
    pub fn each(mut self, mut read: impl FnMut(&Row) -> Result<Fate>) -> Result<Vec<String>> {
        // A header of unknown words cannot be told from data, unless the user says that it is there.
        if self.source.option("header") == Some("yes")
            && self.header.is_none()
            && self.dropped.is_empty()
        {
            self.take_header(|_| true);
        }
        let (mut used, mut garbled, mut comments) = (0, None, Vec::new());
        let mut head = std::mem::take(&mut self.head).into_iter();
        let (mut row, mut checked_at) = (self.blank.clone(), 0);
        while head.next().map(|first| row = first).is_some() || self.fetch(&mut row)? {
            if self.reader.position().byte() > checked_at + (1 << 20) {
                checked_at = self.reader.position().byte();
                self.run.progress.advance(0)?;
            }
            let fate = if self.header.as_ref().is_some_and(|header| header.iter().eq(row.iter())) {
                Fate::Dropped("repeated header")
            } else if is_comment(row.get(0)) && !(self.comments_are_data && row.width() > 2) {
                comments.drain(..comments.len().saturating_sub(10));
                comments.push(row.filled().join(" "));
                continue;
            } else {
                comments.clear();
                read(&row)?
            };
            match fate {
                Fate::Used => used += 1,
                Fate::Irrelevant => {}
                Fate::Dropped(reason) => *self.dropped.entry(reason).or_default() += 1,
            }
            if garbled.is_none()
                && !row.cells.as_slice().is_ascii()
                && row.cells.as_slice().contains('\u{FFFD}')
            {
                garbled = Some(row.line);
            }
        }
        if used == 0 {
            let dropped: String = self
                .dropped
                .iter()
                .map(|(reason, count)| format!("; {count} dropped: {reason}"))
                .collect();
            return Err(self.error(format!(
                "it has no usable row when read as {}{dropped}; check the file and its options",
                self.format
            )));
        }
        if let Some(line) = garbled {
            let source = self.source;
            self.run.note(format!("{source}, line {line}: letters that are not UTF-8 are shown as \u{FFFD}; save the file as UTF-8 to keep them"));
        }
        self.run.record(Reading {
            file: self.source.to_string(),
            format: self.format.into(),
            sha256: self.checksum.hex(),
            rows_used: used,
            rows_dropped: self.dropped,
            path: self.source.on_disk().map(Into::into),
        });
        Ok(comments)
    }
}

/// Removes the quotes that R and spreadsheets put around a whole cell.
fn unquote(cell: &str) -> String {
    let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or_else(|| cell.into(), |inner| inner.replace("\"\"", "\""))
}
