//! The part of an input that lies beyond its first rows.

use std::collections::VecDeque;

use crate::io::chunks::{Chunk, Chunks};
use crate::io::failure::read_error;
use crate::io::source::Source;
use crate::{Result, Run, limits};

/// Lines between two checks that memory is not about to run out.
const LINES_PER_MEMORY_CHECK: usize = 500_000;

pub(super) struct Rest {
    /// Chunks that are read from the input, but not yet handed out.
    pub waiting: VecDeque<Chunk>,
    chunks: Chunks,
    /// The most rows that the format may have, and what they are.
    pub limit: Option<(usize, &'static str)>,
    /// Whether each row starts with a row number, which is left out.
    pub is_numbered: bool,
    /// The first line with letters that are not UTF-8.
    pub garbled_line: Option<u64>,
}

impl Rest {
    pub fn new(chunks: Chunks) -> Self {
        Self {
            waiting: VecDeque::new(),
            chunks,
            limit: None,
            is_numbered: false,
            garbled_line: None,
        }
    }

    /// Whether too little is left to be worth a second thread.
    pub fn is_short(&self) -> bool {
        self.chunks.is_done() && self.waiting.len() < 2
    }

    pub fn next(&mut self, source: &Source, run: &Run) -> Result<Option<Chunk>> {
        run.progress.advance(0)?;
        let mut chunk =
            self.waiting.pop_front().map_or_else(|| self.read(source), |own| Ok(Some(own)))?;
        chunk.iter_mut().for_each(|chunk| chunk.is_numbered = self.is_numbered);
        Ok(chunk)
    }

    /// Reads all the text now.
    pub fn read_ahead(&mut self, source: &Source, run: &Run) -> Result<()> {
        while let Some(chunk) = self.read(source)? {
            run.progress.advance(0)?;
            self.waiting.push_back(chunk);
        }
        Ok(())
    }

    fn read(&mut self, source: &Source) -> Result<Option<Chunk>> {
        let before = self.chunks.lines();
        let chunk = self.chunks.next().map_err(|error| read_error(source, error))?;
        self.garbled_line = self.garbled_line.or_else(|| chunk.as_ref()?.garbled_line());
        let lines = self.chunks.lines();
        if let Some((limit, what)) = self.limit {
            // Neither the header nor the line end that closes the text is a row.
            limits::at_most(limit, lines.saturating_sub(2), what, &source.to_string())?;
        }
        if lines / LINES_PER_MEMORY_CHECK > before / LINES_PER_MEMORY_CHECK {
            limits::ensure_room_to_read(&source.to_string(), lines)?;
        }
        Ok(chunk)
    }
}
