//! Handing the rows of an input to its reader, on one thread or on all.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use rayon::prelude::*;

use super::chunk::Chunk;
use super::rest::Rest;
use super::{Fate, Rows};
use crate::io::row::Row;
use crate::io::tally::Tally;
use crate::run::Reading;
use crate::{Error, Result};

/// What the threads of one pass share.
struct Queue<'a> {
    rest: &'a mut Rest,
    /// The chunks that were handed out, if they may be needed again.
    kept: Option<Vec<Chunk>>,
    handed_out: usize,
    /// The fault of the earliest chunk that had one, and the number of that chunk.
    fault: Option<(usize, Error)>,
    /// Whether the input itself could not be read.
    is_broken: bool,
}

impl Queue<'_> {
    fn fail(&mut self, number: usize, error: Error) {
        if self.fault.as_ref().is_none_or(|earlier| number < earlier.0) {
            self.fault = Some((number, error));
        }
    }

    fn next(&mut self, read: impl FnOnce(&mut Rest) -> Result<Option<Chunk>>) -> Option<Chunk> {
        if self.fault.is_some() {
            return None;
        }
        self.handed_out += 1;
        let chunk = read(self.rest).unwrap_or_else(|error| {
            self.is_broken = true;
            self.fail(self.handed_out, error);
            None
        })?;
        self.kept.iter_mut().for_each(|kept| kept.push(chunk.clone()));
        Some(chunk)
    }
}

impl Rows<'_> {
    /// A header that looks like data is known only from the user.
    fn take_declared_header(&mut self) {
        if self.awaits_declared_header() {
            self.take_header(|row| !row.is_comment());
        }
    }

    /// Hands every remaining row to `read`, and records the input.
    pub fn each(mut self, read: impl FnMut(&Row) -> Result<Fate>) -> Result<()> {
        self.pass(read)?;
        self.finish()
    }

    /// Hands every remaining row to `read`. [`Self::finish`] must follow.
    pub fn pass(&mut self, mut read: impl FnMut(&Row) -> Result<Fate>) -> Result<()> {
        self.take_declared_header();
        std::mem::take(&mut self.head)
            .iter()
            .try_for_each(|row| self.tally.pass(row, &mut read))?;
        while let Some(mut chunk) = self.rest.next(self.source, self.run)? {
            chunk.rows(&self.file, |row| self.tally.pass(row, &mut read).map(|()| true))?;
        }
        Ok(())
    }

    /// As [`Self::pass`], but threads share out the rows, and each gathers its own in a state.
    pub fn pass_in_parallel<S: Send>(
        &mut self,
        start: impl Fn() -> S + Sync,
        read: impl Fn(&mut S, &Row) -> Result<Fate> + Sync,
    ) -> Result<Vec<S>> {
        self.share_out(false, start, read)?
    }

    /// As [`Self::pass_in_parallel`], but if `read` refuses a row, all rows are left unread, so
    /// that another layout can be tried.
    pub fn try_pass_in_parallel<S: Send>(
        &mut self,
        start: impl Fn() -> S + Sync,
        read: impl Fn(&mut S, &Row) -> Result<Fate> + Sync,
    ) -> Result<Option<Vec<S>>> {
        Ok(self.share_out(true, start, read)?.ok())
    }

    /// The inner error is a row's; the outer one means that the input could not be read.
    fn share_out<S: Send>(
        &mut self,
        may_repeat: bool,
        start: impl Fn() -> S + Sync,
        read: impl Fn(&mut S, &Row) -> Result<Fate> + Sync,
    ) -> Result<Result<Vec<S>>> {
        self.take_declared_header();
        let threads = if self.rest.is_short() { 1 } else { rayon::current_num_threads() };
        let mut parts = (0..threads).map(|_| (start(), self.tally.fresh())).collect_vec();
        let (state, tally) = &mut parts[0];
        if let Err(error) =
            self.head.iter().try_for_each(|row| tally.pass(row, |_| read(state, row)))
        {
            return Ok(Err(error));
        }
        let queue = Mutex::new(Queue {
            rest: &mut self.rest,
            kept: may_repeat.then(Vec::new),
            handed_out: 0,
            fault: None,
            is_broken: false,
        });
        let turn = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || {
            let mut queue = turn();
            Some((queue.next(|rest| rest.next(self.source, self.run))?, queue.handed_out))
        };
        // Each thread owns its state, or neighbours would fight over a line of the cache.
        let work = |(mut state, mut tally): (S, Tally)| {
            while let Some((mut chunk, number)) = next() {
                let outcome = chunk.rows(&self.file, |row| {
                    tally.pass(row, |row| read(&mut state, row)).map(|()| true)
                });
                outcome.unwrap_or_else(|error| turn().fail(number, error));
            }
            (state, tally)
        };
        let (states, tallies): (Vec<S>, Vec<Tally>) =
            parts.into_par_iter().with_max_len(1).map(work).unzip();
        let Queue { kept, fault, is_broken, .. } =
            queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        let Some((_, error)) = fault else {
            self.head.clear();
            tallies.into_iter().for_each(|tally| self.tally.absorb(tally));
            return Ok(Ok(states));
        };
        kept.into_iter().flatten().rev().for_each(|chunk| self.rest.waiting.push_front(chunk));
        if is_broken { Err(error) } else { Ok(Err(error)) }
    }

    /// Records the input, once its rows are read. Fails if none of them was of use.
    pub fn finish(self) -> Result<()> {
        let (source, Tally { used, skipped, dropped, .. }) = (self.source, self.tally);
        if used == 0 {
            let dropped = dropped
                .iter()
                .map(|(reason, count)| format!("; {count} dropped: {reason}"))
                .join("");
            let message = format!(
                "it has no usable row when read as {}{dropped}; check the file and its options",
                self.reading.format
            );
            return Err(Error::empty(source, message));
        }
        if let Some(line) = self.rest.garbled_line {
            self.run.note(format!(
                "{source}, line {line}: letters that are not UTF-8 are shown as \u{FFFD}; \
                 save the file as UTF-8 to keep them"
            ));
        }
        self.run.record(Reading {
            sha256: source
                .frame
                .as_ref()
                .map_or_else(|| self.checksum.hex(), |frame| frame.sha256()),
            rows_used: used,
            rows_skipped: skipped,
            rows_dropped: dropped,
            ..self.reading
        })
    }
}
