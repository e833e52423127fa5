//! The part of an input that lies beyond its first rows.

use std::collections::VecDeque;
use std::sync::Arc;

use super::chunk::{Cells, Chunk};
use crate::io::chunks::Chunks;
use crate::io::failure::read_error;
use crate::io::frame::Frame;
use crate::io::source::Source;
use crate::{Result, Run, limits};

/// Lines between two checks that memory is not about to run out.
const LINES_PER_MEMORY_CHECK: usize = 500_000;

const FRAME_CELLS_A_CHUNK: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Rest {
    /// Chunks that are read from the input, but not yet handed out.
    pub waiting: VecDeque<Chunk>,
    /// The text that is not yet read. A frame has none.
    text: Option<Chunks>,
    /// The most rows that the format may have, and what they are.
    pub limit: Option<(usize, &'static str)>,
    /// Whether each row starts with a row number, which is left out.
    pub is_numbered: bool,
    /// The first line with letters that are not UTF-8.
    pub garbled_line: Option<u64>,
}

impl Rest {
    pub fn of_text(text: Chunks) -> Self {
        Self { text: Some(text), ..Self::default() }
    }

    pub fn of_frame(frame: &Arc<Frame>) -> Self {
        let step = FRAME_CELLS_A_CHUNK.div_ceil(frame.width().max(1));
        let lines =
            (0..frame.lines()).step_by(step).map(|first| first..frame.lines().min(first + step));
        let chunks = lines
            .map(|lines| Chunk { cells: Cells::Frame(frame.clone(), lines), is_numbered: false });
        Self { waiting: chunks.collect(), ..Self::default() }
    }

    /// Whether too little is left to be worth a second thread.
    pub fn is_short(&self) -> bool {
        self.text.as_ref().is_none_or(Chunks::is_done) && self.waiting.len() < 2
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
        let Some(text) = &mut self.text else { return Ok(None) };
        let before = text.lines();
        let chunk = text.next().map_err(|error| read_error(source, error))?;
        self.garbled_line = self.garbled_line.or_else(|| chunk.as_ref()?.garbled_line());
        let lines = text.lines();
        if let Some((limit, what)) = self.limit {
            // Neither the header nor the line end that closes the text is a row.
            limits::at_most(limit, lines.saturating_sub(2), what, &source.to_string())?;
        }
        if lines / LINES_PER_MEMORY_CHECK > before / LINES_PER_MEMORY_CHECK {
            limits::ensure_room_to_read(&source.to_string(), lines)?;
        }
        Ok(chunk.map(|text| Chunk { cells: Cells::Text(text), is_numbered: false }))
    }
}
