//! The one table reader. Every text format is a thin layer on it.

mod chunk;
mod each;
mod rest;

use std::sync::Arc;

use itertools::Itertools;

use self::rest::Rest;
use super::chunks::Chunks;
use super::dialect;
use super::failure::read_error;
use super::ids::is_title;
use super::open::{Checksum, Text, open, peek};
use super::row::{Row, key};
use super::source::Source;
pub(super) use super::tally::Fate;
use super::tally::Tally;
use crate::run::{COMMENT, Reading};
use crate::text::{clip, quoted};
use crate::{Error, Result, Run, Set};

/// The rows that formats are recognised from, and the most chunks that they may fill.
const HEAD_ROWS: usize = 200;
const HEAD_CHUNKS: usize = 32;
/// A header has no more titles above it than this.
pub(super) const TOP_ROWS: usize = 10;
const SNIFFED_BYTES: usize = 1 << 17;
/// Rows with fewer cells than this take less memory as text than once they are read.
const NARROW_CELLS: usize = 20;
const TITLE: &str = "title";

/// The rows of one input, without the empty ones.
pub(super) struct Rows<'a> {
    pub source: &'a Source,
    pub run: &'a Run<'a>,
    /// The first rows that are not yet read, comments among them.
    pub head: Vec<Row>,
    pub tally: Tally,
    /// How the input is read, for the journal.
    pub reading: Reading,
    /// The columns that have a role.
    assigned: Set<usize>,
    file: Arc<str>,
    rest: Rest,
    checksum: Checksum,
}

impl<'a> Rows<'a> {
    pub fn open(source: &'a Source, run: &'a Run<'a>) -> Result<Self> {
        match &source.frame {
            Some(frame) => Self::new(Rest::of_frame(frame), Checksum::default(), source, run),
            None => Self::of_text(open(source)?, source, run),
        }
    }

    pub fn of_text(text: Text, source: &'a Source, run: &'a Run<'a>) -> Result<Self> {
        let (start, reader) =
            peek(text.reader, SNIFFED_BYTES).map_err(|error| read_error(source, error))?;
        if start.contains(&0) {
            return Err(Error::input(
                source,
                "it is not text or a workbook; check that this is the right file",
            ));
        }
        let separator = if text.is_tab_separated {
            b'\t'
        } else {
            dialect::separator(&String::from_utf8_lossy(&start))
        };
        Self::new(Rest::of_text(Chunks::new(reader, &start, separator)), text.checksum, source, run)
    }

    fn new(
        mut rest: Rest,
        checksum: Checksum,
        source: &'a Source,
        run: &'a Run<'a>,
    ) -> Result<Self> {
        let (file, mut head, mut chunks) = (source.to_string().into(), Vec::new(), 0);
        while (head.len() < TOP_ROWS || chunks < HEAD_CHUNKS)
            && head.len() < HEAD_ROWS
            && let Some(mut chunk) = rest.next(source, run)?
        {
            chunk.rows(&file, |row| -> Result<bool> {
                head.push(row.clone());
                Ok(head.len() < HEAD_ROWS)
            })?;
            if head.len() == HEAD_ROWS {
                rest.waiting.push_front(chunk);
            }
            chunks += 1;
        }
        if head.is_empty() {
            return Err(Error::empty(
                source,
                "it is empty; check the step that should have made it",
            ));
        }
        Ok(Self {
            source,
            run,
            head,
            tally: Tally::default(),
            reading: source.reading(),
            assigned: Set::default(),
            file,
            rest,
            checksum,
        })
    }

    /// Takes all rows into the head, so that what is decided from it holds in any row order.
    pub fn load_all(&mut self) -> Result<()> {
        while let Some(mut chunk) = self.rest.next(self.source, self.run)? {
            chunk.rows(&self.file, |row| -> Result<bool> {
                self.head.push(row.clone());
                Ok(true)
            })?;
        }
        Ok(())
    }

    /// Refuses more than `limit` rows. Narrow rows are counted before any is taken apart.
    pub fn limit(&mut self, limit: usize, what: &'static str) -> Result<()> {
        self.rest.limit = Some((limit, what));
        if self.head.iter().all(|row| row.len() < NARROW_CELLS) {
            self.rest.read_ahead(self.source, self.run)?;
        }
        Ok(())
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(self.source, message)
    }

    /// The rows of the head that hold data.
    pub fn sample(&self) -> impl Iterator<Item = &Row> + Clone {
        self.head.iter().filter(|row| !row.is_comment() && !self.tally.repeats_header(row))
    }

    /// Whether at least half of the sample passes a test.
    pub fn mostly(&self, test: impl Fn(&Row) -> bool) -> bool {
        let rows = self.sample().count();
        rows > 0 && self.sample().filter(|row| !test(row)).nth(rows / 2).is_none()
    }

    /// The rows that could be a header: the first few, and the comments among them.
    pub fn top(&self) -> impl Iterator<Item = &Row> + Clone {
        let last = self.sample().nth(TOP_ROWS).map_or(u64::MAX, |row| row.line);
        self.head.iter().take_while(move |row| row.line < last)
    }

    /// Whether a row at the top has all of these columns.
    pub fn has_columns(&self, names: &[&str]) -> bool {
        self.top().any(|row| names.iter().all(|name| row.column(&[name]).is_some()))
    }

    /// Takes the first row that passes `test` as the header, and drops what stands above it.
    pub fn take_header(&mut self, test: impl Fn(&Row) -> bool) -> Option<Row> {
        if self.source.option("header") == Some("no") {
            return None;
        }
        self.skip(self.head.iter().take(HEAD_ROWS).position(test)?);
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

    /// The header, with an empty first cell added if R wrote none above its row numbers.
    pub fn aligned_header(&mut self) -> Option<Row> {
        let header = self.tally.header.as_ref()?;
        let cells = header.len() + 1;
        if self.sample().all(|row| row.len() == cells)
            && self.sample().any(|row| row.width() == cells)
        {
            self.tally.header = Some(header.with_cells([""].into_iter().chain(header.raw())));
        }
        self.tally.header.clone()
    }

    /// Drops the `0, 1, 2` of pandas or the `V1, V2, V3` of R, which name nothing, and the row
    /// numbers that come with them. What is left is the table as it was without a header.
    pub fn drop_placeholder_header(&mut self) {
        let titles = self.top().take_while(|row| row.filled().count() < 2 || is_title(row)).count();
        let [header, rows @ ..] = &self.head[titles..] else { return };
        let names = header.filled().collect_vec();
        let counts_from = |(prefix, first): (&str, usize)| {
            names.iter().zip(first..).all(|(name, number)| *name == format!("{prefix}{number}"))
        };
        let is_numbered =
            header.get(0).is_empty() || rows.iter().all(|row| row.len() > header.len());
        let has_ids = |column| rows.iter().any(|row| !row.has_number(column));
        let is_placeholder = names.len() > 1
            && [("", 0), ("V", 1), ("X", 1)].into_iter().any(counts_from)
            && has_ids(usize::from(is_numbered))
            && !(is_numbered && has_ids(0))
            && !rows
                .iter()
                .any(|row| row.iter().skip(usize::from(is_numbered)).take(2).contains(&names[0]));
        if is_placeholder && self.source.option("header") != Some("no") {
            self.skip(titles + 1);
            self.rest.is_numbered = is_numbered;
            self.head
                .iter_mut()
                .filter(|_| is_numbered)
                .for_each(|row| *row = row.without_first_cell());
        }
    }

    /// Whether the user says that there is a header, and no row was taken for it yet.
    pub fn awaits_declared_header(&self) -> bool {
        self.source.option("header") == Some("yes")
            && self.tally.header.is_none()
            && !self.tally.dropped.contains_key(TITLE)
    }

    /// Drops the rows above the first that passes `test`, if one near the top does.
    pub fn skip_title(&mut self, test: impl Fn(&Row) -> bool) {
        let first = self.top().position(|row| !row.is_comment() && test(row));
        self.skip(first.unwrap_or(0));
    }

    fn skip(&mut self, count: usize) {
        for row in self.head.drain(..count) {
            self.tally.drop_rows(if row.is_comment() { COMMENT } else { TITLE }, 1);
            self.tally.last_comment = row.is_comment().then_some(row);
        }
    }

    /// The column that an option gives by its name or its number.
    pub fn asked_column(&self, asked: &str) -> Result<usize> {
        let named = self.tally.header.as_ref().and_then(|header| header.column(&[&key(asked)]));
        let numbered = asked.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        named.or(numbered.filter(|&column| column < self.columns())).ok_or_else(|| {
            let asked = quoted(asked);
            self.error(format!(
                "it has no column {asked}; give a name from its header, or a number"
            ))
        })
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        let widest = || self.sample().map(Row::width).max().unwrap_or(0);
        self.tally.header.as_ref().map_or_else(widest, Row::width)
    }

    /// What the header calls a column, or else its number.
    pub fn column_name(&self, column: usize) -> String {
        match self.tally.header.as_ref().map_or("", |header| header.get(column)) {
            "" => format!("column {}", column + 1),
            name => clip(name, 60),
        }
    }

    /// Records what some columns are read as. Those that get no role are listed as ignored.
    pub fn assign(&mut self, role: &'static str, columns: impl IntoIterator<Item = usize>) {
        let columns = columns.into_iter().collect_vec();
        if !columns.is_empty() {
            let names = columns.iter().map(|&column| self.column_name(column)).collect();
            self.reading.columns.insert(role, names);
        }
        self.assigned.extend(columns);
        let ignored = (0..self.columns()).filter(|column| !self.assigned.contains(column));
        self.reading.columns_ignored = ignored.map(|column| self.column_name(column)).collect();
    }
}
