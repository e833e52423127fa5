//! One row of a table, and the header that names its cells.

use std::rc::Rc;

use csv::StringRecord;

use crate::text::quoted;
use crate::{Error, Result};

/// The cells of one line.
#[derive(Debug, Clone)]
pub(super) struct Row {
    pub file: Rc<str>,
    pub line: u64,
    pub cells: StringRecord,
}

/// A cell without padding, or the apostrophe that keeps a spreadsheet from running it.
#[inline]
fn clean(cell: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_some_and(|byte| (b'('..=b'~').contains(byte));
    if is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last()) {
        return cell;
    }
    let cell = cell.trim();
    cell.strip_prefix('\'')
        .filter(|rest| rest.starts_with(super::tsv::FORMULA_STARTS))
        .unwrap_or(cell)
}

/// Whether a cell says that there is no value.
pub(super) fn is_missing(cell: &str) -> bool {
    ["", "-", "NA", "N/A", "#N/A", "NaN", "null", "None"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
}

/// A number as people write it: with a decimal comma, a typographic minus or a percent sign too.
pub(super) fn parse_number(cell: &str) -> Option<f64> {
    cell.parse().ok().or_else(|| {
        let (digits, scale) =
            cell.strip_suffix('%').map_or((cell, 1.0), |digits| (digits.trim_end(), 100.0));
        Some(digits.replace(',', ".").replace('−', "-").parse::<f64>().ok()? / scale)
    })
}

impl Row {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// One cell, empty past the end.
    #[inline]
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", clean)
    }

    /// One cell, empty if the table lacks the column or writes `-` for nothing.
    pub fn optional(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().map(|column| self.get(column)).filter(|&cell| cell != "-").unwrap_or("")
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(clean)
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.iter().filter(|cell| !cell.is_empty())
    }

    /// The number of cells up to the last one that is not empty.
    pub fn width(&self) -> usize {
        (0..self.len()).rfind(|&column| !self.get(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// A finite number, or an error that says what was expected.
    pub fn number(&self, column: usize, what: &str) -> Result<f64> {
        parse_number(self.get(column)).filter(|number| number.is_finite()).ok_or_else(|| {
            let cell = quoted(self.get(column));
            self.error(format!(
                "{what} {cell} in column {} is not a number; correct it or remove the row",
                column + 1
            ))
        })
    }

    /// Fails unless the row has `cells` cells or more.
    pub fn require(&self, cells: usize) -> Result<()> {
        if self.len() >= cells {
            return Ok(());
        }
        let (found, first) = (self.len(), quoted(self.get(0)));
        Err(self.error(format!(
            "row {first} has {found} of {cells} columns; the file is cut off or ragged, so copy or make it again"
        )))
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
    cell.split([',', ';']).map(str::trim).filter(|item| !item.is_empty() && *item != "-")
}
