//! What became of the rows of one input.

use std::collections::BTreeMap;

use super::row::Row;
use crate::Result;
use crate::run::COMMENT;

const KEPT_COMMENTS: usize = 10;

/// What a reader did with a row.
pub(super) enum Fate {
    Used,
    /// The format has such rows, but the job does not need them.
    Skipped,
    Dropped(&'static str),
}

/// Keeps comments and repeated headers from a reader, and counts every row.
#[derive(Default)]
pub(super) struct Tally {
    pub header: Option<Row>,
    /// Whether rows that start like a comment may hold data.
    pub comments_are_data: bool,
    pub used: usize,
    pub skipped: usize,
    pub dropped: BTreeMap<&'static str, usize>,
    /// The last comment above the data.
    pub last_comment: Option<Row>,
    /// The lines on which the header stands again, as it does in joined files.
    pub repeated_headers: Vec<u64>,
    /// The last few comments, if no data came after them.
    pub closing_comments: Vec<String>,
}

impl Tally {
    /// An empty tally with the same rules.
    pub fn fresh(&self) -> Self {
        Self {
            header: self.header.clone(),
            comments_are_data: self.comments_are_data,
            ..Self::default()
        }
    }

    pub fn drop_rows(&mut self, reason: &'static str, rows: usize) {
        *self.dropped.entry(reason).or_default() += rows;
    }

    /// Counts rows as dropped that were first counted as used.
    pub fn drop_used_rows(&mut self, reason: &'static str, rows: usize) {
        if rows > 0 {
            self.used = self.used.saturating_sub(rows);
            self.drop_rows(reason, rows);
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.used += other.used;
        self.skipped += other.skipped;
        other.dropped.into_iter().for_each(|(reason, rows)| self.drop_rows(reason, rows));
    }

    #[inline]
    pub fn repeats_header(&self, row: &Row) -> bool {
        let is_same = |header: &Row| header.get(0) == row.get(0) && header.iter().eq(row.iter());
        self.header.as_ref().is_some_and(is_same)
    }

    #[inline]
    pub fn pass(&mut self, row: &Row, read: impl FnOnce(&Row) -> Result<Fate>) -> Result<()> {
        if self.repeats_header(row) {
            self.drop_rows("repeated header", 1);
            self.repeated_headers.push(row.line);
        } else if row.is_comment() && !(self.comments_are_data && row.width() > 2) {
            self.drop_rows(COMMENT, 1);
            let comments = &mut self.closing_comments;
            comments.drain(..comments.len().saturating_sub(KEPT_COMMENTS));
            comments.push(row.filled().collect::<Vec<_>>().join(" "));
        } else {
            self.closing_comments.clear();
            match read(row)? {
                Fate::Used => self.used += 1,
                Fate::Skipped => self.skipped += 1,
                Fate::Dropped(reason) => self.drop_rows(reason, 1),
            }
        }
        Ok(())
    }
}
