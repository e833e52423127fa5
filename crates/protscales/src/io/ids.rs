//! Ids as the formats write them, and whether two columns hold the same kind of id.

use itertools::Itertools;

use super::row::Row;
use crate::data::family::FamilyKind;
use crate::{Map, Set};

/// Words of a title that are no ids.
const TITLE_WORDS: [&str; 15] = [
    "of",
    "the",
    "and",
    "from",
    "for",
    "with",
    "between",
    "table",
    "supplementary",
    "list",
    "subunit",
    "subunits",
    "members",
    "exported",
    "generated",
];

/// A UniProt accession without its isoform or `-PRO_` chain suffix.
pub(super) fn parent_protein(accession: &str) -> &str {
    let is_suffix = |text: &str| text.starts_with("PRO_") || text.parse::<u32>().is_ok();
    accession
        .split_once('-')
        .filter(|parts| matches!(parts.0.len(), 6 | 10) && is_suffix(parts.1))
        .map_or(accession, |parts| parts.0)
}

/// The runs of digits, capitals and small letters in an id, such as `a9` for `b0001`. The id of a
/// gene family has a pattern that no protein's has.
pub(super) fn pattern(id: &str) -> String {
    if !matches!(FamilyKind::of(id), FamilyKind::Other | FamilyKind::Eggnog { .. }) {
        return "family".into();
    }
    let class = |c: char| match c {
        '0'..='9' => '9',
        'A'..='Z' => 'A',
        'a'..='z' => 'a',
        other => other,
    };
    id.chars().map(class).dedup().collect()
}

/// Whether a row is a sentence, perhaps cut into cells by its spaces or commas.
pub(super) fn is_title(row: &Row) -> bool {
    let mut words = row.iter().flat_map(str::split_whitespace);
    words.any(|word| TITLE_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

/// The distinct ids of a column, or of several.
pub(super) struct Ids<'a>(Set<&'a str>);

impl<'a> FromIterator<&'a str> for Ids<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(cells: I) -> Self {
        Self(cells.into_iter().filter(|cell| !super::row::is_missing(cell)).collect())
    }
}

impl Ids<'_> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn examples(&self) -> String {
        crate::text::examples(self.0.iter().sorted())
    }

    pub fn shared_ids(&self, other: &Self) -> usize {
        self.0.intersection(&other.0).count()
    }

    pub fn shares_an_id(&self, other: &Self) -> bool {
        !self.0.is_disjoint(&other.0)
    }

    /// How alike the two look, from 0 to 1: the intersection of the histograms of their patterns.
    pub fn similarity(&self, other: &Self) -> f64 {
        let histogram = |ids: &Self| {
            let mut shares = Map::<String, f64>::default();
            for id in &ids.0 {
                *shares.entry(pattern(id)).or_default() += 1.0 / ids.len() as f64;
            }
            shares
        };
        let theirs = histogram(other);
        let shared = |(pattern, share): (String, f64)| Some(share.min(*theirs.get(&pattern)?));
        histogram(self).into_iter().filter_map(shared).sum()
    }
}
