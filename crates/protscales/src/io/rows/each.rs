//! Handing the rows of an input to its reader, on one thread or on all.

use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use rayon::prelude::*;

use super::{Fate, Rows};
use crate::io::row::Row;
use crate::io::tally::Tally;
use crate::run::Reading;
use crate::{Error, Result};

impl Rows<'_> {
    fn read_head(&mut self, mut read: impl FnMut(&Row) -> Result<Fate>) -> Result<()> {
        // A header that looks like data is known only from the user.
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
                "it has no usable row when read as {format}{dropped}; check the file and \
                 its options"
            );
            return Err(Error::input(source, message));
        }
        if let Some(line) = self.rest.garbled_line {
            self.run.note(format!(
                "{source}, line {line}: letters that are not UTF-8 are shown as \u{FFFD}; \
                 save the file as UTF-8 to keep them"
            ));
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
