//! One row of a table, and the header that names its cells.

use std::ops::Range;
use std::sync::Arc;

use crate::text::quoted;
use crate::{Error, Result};

/// The cells of one line.
#[derive(Debug, Clone)]
pub(super) struct Row {
    file: Arc<str>,
    pub line: u64,
    /// Whether its first cell was quoted, and so is data even if it starts like a comment.
    pub starts_quoted: bool,
    /// Shared with the rows around it, so that cells are never copied.
    text: Arc<String>,
    cells: Vec<Range<u32>>,
}

/// What R, pandas, databases and spreadsheets write where there is no value.
const MISSING: [&str; 19] = [
    "", "-", "--", ".", "?", "NA", "N/A", "n.a.", "<NA>", "NaN", "null", "None", "#N/A", "#NV",
    "#REF!", "#NAME?", "#VALUE!", "#NUM!", "#DIV/0!",
];

/// A cell without padding, or the apostrophe that keeps a spreadsheet from running it.
#[inline(always)]
fn clean(cell: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_some_and(|byte| (b'('..=b'~').contains(byte));
    if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) {
        cell
    } else {
        clean_slowly(cell)
    }
}

fn clean_slowly(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'')
        .filter(|rest| needs_apostrophe(rest) || names_a_total(rest))
        .unwrap_or(cell)
}

/// Whether a spreadsheet would run this text as a formula. Text that only starts like an escaped
/// formula needs the apostrophe too, so that it reads back unchanged.
pub(super) fn needs_apostrophe(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@'])
}

/// Whether a label is one of those that sums have.
pub(super) fn names_a_total(label: &str) -> bool {
    const TOTALS: [&str; 5] = ["all", "total", "totals", "grandtotal", "sum"];
    label.len() < 16 && TOTALS.iter().any(|total| letters(label).eq(total.chars()))
}

/// Whether a cell says that there is no value.
#[inline]
pub(super) fn is_missing(cell: &str) -> bool {
    // Nearly all ids have a digit at their end, and none of these words does.
    let could_be = cell.len() < 8 && !cell.ends_with(|c: char| c.is_ascii_digit());
    could_be && MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

/// Whether a line or its first cell opens a comment.
#[inline]
pub(super) fn opens_comment(start: &str) -> bool {
    start.starts_with(['#', '!'])
}

/// A number as people write it: with a decimal comma, a typographic minus or a percent sign too.
#[inline]
pub(super) fn parse_number(cell: &str) -> Option<f64> {
    fast_float2::parse(cell).ok().or_else(|| parse_unusual(cell))
}

/// A yes or a no, as R, pandas and spreadsheets write them.
pub(super) fn parse_answer(cell: &str) -> Option<bool> {
    let is = |words: [&str; 2]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
    is(["true", "yes"]).then_some(true).or(is(["false", "no"]).then_some(false))
}

/// Whether a cell is a number that is not whole, and so a measurement and no id.
pub(super) fn is_fraction(cell: &str) -> bool {
    parse_number(cell).is_some_and(|number| number.is_finite() && number.fract() != 0.0)
}

fn parse_unusual(cell: &str) -> Option<f64> {
    if cell.starts_with(char::is_alphabetic) {
        return None;
    }
    let (digits, scale) =
        cell.strip_suffix('%').map_or((cell, 1.0), |digits| (digits.trim_end(), 100.0));
    Some(digits.replace(',', ".").replace('−', "-").parse::<f64>().ok()? / scale)
}

impl Row {
    /// A row that has no cell yet.
    pub fn new(file: Arc<str>, text: Arc<String>) -> Self {
        Self { file, line: 0, starts_quoted: false, text, cells: Vec::new() }
    }

    /// Adds these bytes of its text as a cell.
    #[inline]
    pub fn push(&mut self, cell: Range<usize>) {
        self.cells.push(cell.start as u32..cell.end as u32);
    }

    pub fn clear(&mut self) {
        self.cells.clear();
    }

    /// The same line with other cells.
    pub fn with_cells(&self, cells: impl Iterator<Item = impl AsRef<str>>) -> Self {
        let (mut text, mut spans) = (String::new(), Vec::with_capacity(self.len()));
        for cell in cells {
            let start = text.len() as u32;
            text.push_str(cell.as_ref());
            spans.push(start..text.len() as u32);
        }
        Self { file: self.file.clone(), text: text.into(), cells: spans, ..*self }
    }

    pub fn without_first_cell(&self) -> Self {
        self.with_cells(self.raw().skip(1))
    }

    #[inline(always)]
    fn text_of(&self, cell: &Range<u32>) -> &str {
        &self.text[cell.start as usize..cell.end as usize]
    }

    /// The cells with their padding, which is faster.
    #[inline]
    pub fn raw(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(|cell| self.text_of(cell))
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// One cell, empty past the end.
    #[inline(always)]
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| clean(self.text_of(cell)))
    }

    /// One cell, empty if the table lacks the column or the value is missing.
    pub fn optional(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().map(|column| self.get(column)).filter(|cell| !is_missing(cell)).unwrap_or("")
    }

    /// Whether an apostrophe marks a cell as plain text.
    pub fn is_escaped(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| self.text_of(cell).starts_with('\''))
    }

    /// Whether it is a comment. A spreadsheet's `#N/A` is a missing value, and opens none.
    #[inline]
    pub fn is_comment(&self) -> bool {
        let first = self.get(0);
        opens_comment(first) && !is_missing(first) && !(self.starts_quoted && self.width() > 1)
    }

    /// Whether one column holds a number.
    pub fn has_number(&self, column: usize) -> bool {
        parse_number(self.get(column)).is_some()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.raw().map(clean)
    }

    /// The cells that are not empty.
    #[inline]
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.iter().filter(|cell| !cell.is_empty())
    }

    /// The number of cells up to the last one that is not empty.
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.get(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// A finite number, or an error that says what was expected.
    #[inline]
    pub fn number(&self, column: usize, what: &str) -> Result<f64> {
        let number = parse_number(self.get(column)).filter(|number| number.is_finite());
        number.ok_or_else(|| self.not_a_number(column, what))
    }

    #[cold]
    fn not_a_number(&self, column: usize, what: &str) -> Error {
        let (cell, column) = (quoted(self.get(column)), column + 1);
        self.error(format!(
            "{what} {cell} in column {column} is not a number; correct it or remove the row"
        ))
    }

    /// Fails unless the row has `cells` cells or more.
    #[inline]
    pub fn require(&self, cells: usize) -> Result<()> {
        if self.len() >= cells {
            return Ok(());
        }
        let (found, first) = (self.len(), quoted(self.get(0)));
        Err(self.error(format!(
            "row {first} has {found} of {cells} columns; the file is cut off or its rows differ in length, \
             so copy or make it again"
        )))
    }

    /// The input that it is from.
    pub fn file(&self) -> &str {
        &self.file
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::input(format_args!("{}, line {}", self.file, self.line), message)
    }

    /// The first column with one of these names, which are lower-case letters and digits alone.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.iter().position(|cell| letters(cell).eq(name.chars())))
    }
}

fn letters(cell: &str) -> impl Iterator<Item = char> {
    cell.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// A column's name without case, spaces or punctuation.
pub(super) fn key(cell: &str) -> String {
    letters(cell).collect()
}

/// The items of a cell that lists several.
pub(super) fn items(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';']).map(str::trim).filter(|item| !is_missing(item))
}
