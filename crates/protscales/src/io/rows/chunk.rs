//! A run of rows that one thread reads, from text or from a frame.

use std::ops::Range;
use std::sync::Arc;

use crate::Result;
use crate::io::chunks::TextChunk;
use crate::io::frame::Frame;
use crate::io::row::Row;

#[derive(Clone)]
pub(super) enum Cells {
    Text(TextChunk),
    /// These lines of a frame.
    Frame(Arc<Frame>, Range<usize>),
}

#[derive(Clone)]
pub(super) struct Chunk {
    pub cells: Cells,
    /// Whether each row starts with a row number, which is left out.
    pub is_numbered: bool,
}

impl Chunk {
    /// Hands each row that is not empty to `read`, until that returns false.
    #[inline]
    pub fn rows(
        &mut self,
        file: &Arc<str>,
        mut read: impl FnMut(&Row) -> Result<bool>,
    ) -> Result<()> {
        match &mut self.cells {
            Cells::Text(text) if !self.is_numbered => text.rows(file, read),
            Cells::Text(text) => text.rows(file, |row| read(&row.without_first_cell())),
            Cells::Frame(frame, lines) => {
                let (columns, mut text) =
                    (usize::from(self.is_numbered)..frame.width(), String::new());
                let places = lines
                    .clone()
                    .flat_map(|line| columns.clone().map(move |column| (line, column)));
                let cells: Vec<_> =
                    places.map(|(line, column)| frame.spell(line, column, &mut text)).collect();
                let mut row = Row::new(file.clone(), text.into());
                row.starts_quoted = true;
                for (cells, line) in cells.chunks(columns.len().max(1)).zip(lines) {
                    row.clear();
                    row.line = line as u64 + 1;
                    cells.iter().for_each(|cell| row.push(cell.clone()));
                    if row.filled().next().is_some() && !read(&row)? {
                        break;
                    }
                }
                Ok(())
            }
        }
    }
}
