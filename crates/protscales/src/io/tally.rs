//! What became of the rows of one input.

use std::collections::BTreeMap;

use super::dialect::is_comment;
use super::row::Row;
use crate::Result;

const KEPT_COMMENTS: usize = 10;

/// What a reader did with a row.
pub(super) enum Fate {
    Used,
    /// The format has such rows, but they hold nothing of use.
    Irrelevant,
    Dropped(&'static str),
}

/// Keeps comments and repeated headers from a reader, and counts its rows.
#[derive(Default)]
pub(super) struct Tally {
    pub header: Option<Row>,
    /// Whether rows that start like a comment may hold data.
    pub comments_are_data: bool,
    pub used: usize,
    pub dropped: BTreeMap<&'static str, usize>,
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

    pub fn absorb(&mut self, other: Self) {
        self.used += other.used;
        other.dropped.into_iter().for_each(|(reason, rows)| self.drop_rows(reason, rows));
    }

    #[inline]
    pub fn pass(&mut self, row: &Row, read: impl FnOnce(&Row) -> Result<Fate>) -> Result<()> {
        let first = row.get(0);
        let is_repeat = |header: &Row| header.get(0) == first && header.iter().eq(row.iter());
        if self.header.as_ref().is_some_and(is_repeat) {
            self.drop_rows("repeated header", 1);
        } else if is_comment(first) && !(self.comments_are_data && row.width() > 2) {
            let comments = &mut self.closing_comments;
            comments.drain(..comments.len().saturating_sub(KEPT_COMMENTS));
            comments.push(row.filled().collect::<Vec<_>>().join(" "));
        } else {
            self.closing_comments.clear();
            match read(row)? {
                Fate::Used => self.used += 1,
                Fate::Irrelevant => {}
                Fate::Dropped(reason) => self.drop_rows(reason, 1),
            }
        }
        Ok(())
    }
}
