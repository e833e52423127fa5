//! The one table reader. Every text format is a thin layer on it.

use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use rayon::prelude::*;

use super::chunks::{Chunk, Chunks};
use super::dialect::{self, is_comment};
use super::open::{Checksum, open, peek, read_error};
use super::row::Row;
use super::source::Source;
pub(super) use super::tally::Fate;
use super::tally::Tally;
use crate::run::Reading;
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

    fn read_head(&mut self, mut read: impl FnMut(&Row) -> Result<Fate>) -> Result<()> {
        // A header of unknown words cannot be told from data, unless the user says that it is there.
        if self.source.option("header") == Some("yes")
            && self.tally.header.is_none()
            && self.tally.dropped.is_empty()
        {
            self.take_header(|_| true);
        }
        std::mem::take(&mut self.head).iter().try_for_each(|row| self.tally.pass(row, &mut read))
    }

    /// Hands every remaining row to `read`, and records the input. Returns the last few comments.
    pub fn each(mut self, mut read: impl FnMut(&Row) -> Result<Fate>) -> Result<Vec<String>> {
        self.read_head(&mut read)?;
        while let Some(mut chunk) = self.rest.next(self.source, self.run)? {
            chunk.rows(&self.file, |row| self.tally.pass(row, &mut read).map(|()| true))?;
        }
        let comments = std::mem::take(&mut self.tally.closing_comments);
        self.finish().map(|()| comments)
    }

    /// As [`Self::each`], but threads share out the rows, and each gathers its own in a state.
    pub fn each_in_parallel<S: Send>(
        mut self,
        start: impl Fn() -> S + Sync,
        read: impl Fn(&mut S, &Row) -> Result<Fate> + Sync,
    ) -> Result<Vec<S>> {
        let mut first = start();
        self.read_head(|row| read(&mut first, row))?;
        let threads = if self.rest.chunks.is_done() { 1 } else { rayon::current_num_threads() };
        let mut states: Vec<S> = [first].into_iter().chain((1..threads).map(|_| start())).collect();
        // Chunks are numbered as they are handed out, so that the earliest fault is the one reported.
        let shared = Mutex::new((&mut self.rest, 0));
        let turn = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |mut state: S| {
            let mut tally = self.tally.fresh();
            loop {
                let mut own = turn();
                own.1 += 1;
                let (number, next) = (own.1, own.0.next(self.source, self.run));
                drop(own);
                let outcome = match next {
                    Ok(None) => return Ok((state, tally)),
                    Ok(Some(mut chunk)) => chunk.rows(&self.file, |row| {
                        tally.pass(row, |row| read(&mut state, row)).map(|()| true)
                    }),
                    Err(error) => Err(error),
                };
                if let Err(error) = outcome {
                    turn().0.chunks.stop();
                    return Err((number, error));
                }
            }
        };
        let outcomes: Vec<_> = states.par_drain(..).with_max_len(1).map(work).collect();
        let (done, faults): (Vec<_>, Vec<_>) = outcomes.into_iter().partition_result();
        if let Some((_, error)) = faults.into_iter().min_by_key(|fault| fault.0) {
            return Err(error);
        }
        for (state, tally) in done {
            states.push(state);
            self.tally.absorb(tally);
        }
        self.finish().map(|()| states)
    }

    fn finish(self) -> Result<()> {
        let (source, format, Tally { used, dropped, .. }) = (self.source, self.format, self.tally);
        if used == 0 {
            let dropped = dropped
                .iter()
                .map(|(reason, count)| format!("; {count} dropped: {reason}"))
                .join("");
            let message = format!(
                "it has no usable row when read as {format}{dropped}; check the file and its options"
            );
            return Err(Error::input(source, message));
        }
        if let Some(line) = self.rest.garbled_line {
            self.run.note(format!("{source}, line {line}: letters that are not UTF-8 are shown as \u{FFFD}; save the file as UTF-8 to keep them"));
        }
        self.run.record(Reading {
            file: source.to_string(),
            format: format.into(),
            options: source.options.clone(),
            sha256: self.checksum.hex(),
            rows_used: used,
            rows_dropped: dropped,
            path: source.on_disk().map(Into::into),
        });
        Ok(())
    }
}
