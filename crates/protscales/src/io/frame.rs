//! Tables that a program holds by column, such as data frames.

use std::ops::Range;

use sha2::{Digest, Sha256};

use crate::table::Column;
use crate::{Error, Result};

/// Named columns of equal length. Nothing about it is guessed: it has one header, and each of its
/// cells is one cell, whatever that holds.
#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    columns: Vec<(String, Column)>,
    rows: usize,
}

impl Frame {
    /// Fails unless the columns are of one length, and text refers to names that are there.
    pub fn new(columns: Vec<(String, Column)>) -> Result<Self> {
        let length = |column: &Column| match column {
            Column::Text(codes, levels) => {
                codes.iter().all(|&code| (code as usize) < levels.len()).then_some(codes.len())
            }
            Column::Integer(cells) => Some(cells.len()),
            Column::Number(cells) => Some(cells.len()),
            Column::Flag(cells) => Some(cells.len()),
        };
        let rows = columns.first().and_then(|first| length(&first.1)).unwrap_or(0);
        match columns.iter().find(|(_, column)| length(column) != Some(rows)) {
            Some((name, _)) => Err(Error::Parameter(format!(
                "column {name} does not have {rows} cells, as the first does"
            ))),
            None => Ok(Self { columns, rows }),
        }
    }

    /// The number of rows, the header among them.
    pub(super) fn lines(&self) -> usize {
        self.rows + 1
    }

    pub(super) fn width(&self) -> usize {
        self.columns.len()
    }

    /// Appends one cell to `text`, and returns where it lies there. Line 0 is the header.
    pub(super) fn spell(&self, line: usize, column: usize, text: &mut String) -> Range<usize> {
        let ((name, cells), start) = (&self.columns[column], text.len());
        match (line.checked_sub(1), cells) {
            (None, _) => text.push_str(name),
            (Some(row), Column::Text(codes, levels)) => text.push_str(&levels[codes[row] as usize]),
            (Some(row), Column::Integer(cells)) => {
                text.push_str(itoa::Buffer::new().format(cells[row]))
            }
            (Some(row), Column::Number(cells)) if cells[row].is_nan() => {}
            (Some(row), Column::Number(cells)) => {
                text.push_str(zmij::Buffer::new().format(cells[row]))
            }
            (Some(row), Column::Flag(cells)) => {
                text.push_str(if cells[row] { "true" } else { "false" })
            }
        }
        start..text.len()
    }

    /// A hash of its content.
    pub(crate) fn sha256(&self) -> String {
        let mut hasher = Sha256::new();
        for (name, column) in &self.columns {
            hasher.update([name, "\0"].concat());
            match column {
                Column::Text(codes, levels) => {
                    hasher.update(levels.join("\0"));
                    hasher.update(bytemuck::cast_slice(codes));
                }
                Column::Integer(cells) => hasher.update(bytemuck::cast_slice(cells)),
                Column::Number(cells) => hasher.update(bytemuck::cast_slice(cells)),
                Column::Flag(cells) => hasher.update(bytemuck::cast_slice(cells)),
            }
        }
        crate::text::hex(&hasher.finalize())
    }
}
