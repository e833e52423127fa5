//! What the numbers of a network mean. Clustering needs strengths, where more means stronger.

use std::str::FromStr;

use itertools::Itertools;

use crate::data::network::Network;
use crate::io::row::key;
use crate::io::source::Source;
use crate::text::quoted;
use crate::{Error, Result};

/// What `::weights=` says that the numbers are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(super) enum Weights {
    Strengths,
    #[strum(serialize = "p-values", serialize = "e-values")]
    Significances,
    Distances,
}

impl Weights {
    pub fn declared(source: &Source) -> Result<Option<Self>> {
        let parse = |text: &str| {
            Self::from_str(text).map_err(|_| {
                let choices = "choose strengths, p-values, e-values or distances";
                Error::input(source, format!("::weights={} is not known; {choices}", quoted(text)))
            })
        };
        source.option("weights").map(parse).transpose()
    }

    /// The strength of a value that is not negative.
    #[inline]
    pub fn strength(self, value: f64) -> f64 {
        match self {
            Self::Strengths => value,
            Self::Significances => (-value.max(f64::MIN_POSITIVE).log10()).max(0.0),
            Self::Distances => (1.0 + value).recip(),
        }
    }
}

/// The options that settle what some numbers are.
pub(super) fn remedy(source: &Source) -> String {
    format!(
        "convert them with {source}::weights=p-values, e-values or distances, or add \
         ::weights=strengths if more does mean stronger"
    )
}

/// The message for a column whose name says that less means stronger.
pub(super) fn reversed(column: &str, source: &Source) -> String {
    format!(
        "column {} seems to hold p-values, e-values or distances, where less means stronger; {}, or \
         ::score=none to ignore them",
        quoted(column),
        remedy(source)
    )
}

/// Whether all pairs have a weight, and these obey the triangle inequality although they vary
/// widely. Similarities do not: two similar proteins are both unlike a third.
pub(super) fn look_like_distances(network: &Network) -> bool {
    const PROTEINS: std::ops::RangeInclusive<usize> = 5..=40;
    let count = network.labels.len();
    if count < *PROTEINS.start() || network.edges.len() != count * (count - 1) / 2 {
        return false;
    }
    let weight = |a: usize, b: usize| network.edges[a * count - a * (a + 1) / 2 + b - a - 1].weight;
    let sampled = (0..count).step_by(count.div_ceil(*PROTEINS.end()));
    let mut triangles =
        sampled.tuple_combinations().map(|(a, b, c)| [weight(a, b), weight(a, c), weight(b, c)]);
    let longest = |sides: [f32; 3]| sides.into_iter().fold(0.0, f32::max);
    triangles.clone().any(|sides| sides.iter().any(|&side| 3.0 * side < longest(sides)))
        && triangles.all(|sides| 2.0 * longest(sides) <= 1.001 * sides.iter().sum::<f32>())
}

/// What the name of a column of numbers says of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// More means stronger.
    Strength,
    /// Less means stronger, as with p-values and distances.
    Reversed,
    /// Ids, years and the like.
    Bookkeeping,
    Unknown,
}

/// Each meaning with the parts of a name, and the whole words of a name, that give it away. The
/// first that fits wins, so that a `distance_score` is a distance.
const MEANINGS: [(Meaning, &[&str], &[&str]); 3] = [
    (
        Meaning::Reversed,
        &[
            "pval", "qval", "evalue", "padj", "adjp", "fdr", "dist", "dissimil", "rmsd", "error",
            "angstr",
        ],
        &["p", "q", "e", "eval", "pae", "ipae", "pep", "rank", "kd", "cost", "energy", "fwer"],
    ),
    (
        Meaning::Strength,
        &[
            "score",
            "weight",
            "prob",
            "confiden",
            "strength",
            "correl",
            "similar",
            "closeness",
            "count",
            "saint",
            "jaccard",
            "dockq",
            "likelihood",
            "importance",
        ],
        &[
            "r", "rho", "pcc", "pearson", "spearman", "iptm", "mist", "avgp", "depth", "support",
            "conf", "w",
        ],
    ),
    (
        Meaning::Bookkeeping,
        &["pubmed", "taxid", "taxon", "organism", "unnamed", "entrez", "replicate", "length"],
        &[
            "id", "ids", "suid", "selected", "pmid", "year", "date", "index", "no", "row", "x",
            "start", "end", "a", "b",
        ],
    ),
];

impl Meaning {
    pub fn of(name: &str) -> Self {
        let (letters, lower) = (key(name), name.to_ascii_lowercase());
        let words: Vec<&str> = lower.split(|c: char| !c.is_ascii_alphanumeric()).collect();
        let is_negative_logarithm = lower.contains("-log")
            || ["neglog", "minuslog", "mlog"].iter().any(|own| letters.contains(own));
        // The end of another word makes no p-value or e-value, as in `overlap_value` and `score_value`.
        let has = |part: &&str| match part.get(1..4) {
            Some("val") => words.iter().any(|word| word.contains(part)),
            _ => letters.contains(part),
        };
        let fits = |(_, parts, whole): &&(Self, &[&str], &[&str])| {
            parts.iter().any(has) || whole.iter().any(|word| words.contains(word))
        };
        match MEANINGS.iter().find(fits) {
            _ if is_negative_logarithm => Self::Strength,
            _ if lower.starts_with("1-") => Self::Reversed,
            _ if ["mol", "molecular", "bait", "prey"].iter().any(|own| words[0] == *own)
                && !letters.contains("score")
                && letters.contains("weight") =>
            {
                Self::Bookkeeping
            }
            _ if letters.is_empty() => Self::Bookkeeping,
            found => found.map_or(Self::Unknown, |found| found.0),
        }
    }
}

/// The usual level of significance.
const SIGNIFICANT: f64 = 0.05;
/// A strength is hardly ever as small as this, and a p-value often is.
const TINY: f64 = 1e-4;

/// The sizes of the positive numbers of a file.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sizes {
    all: usize,
    significant: usize,
    very_significant: usize,
    tiny: usize,
}

impl Sizes {
    #[inline]
    pub fn add(&mut self, value: f64) {
        self.all += usize::from(value > 0.0);
        if value > 0.0 && value <= SIGNIFICANT {
            self.significant += 1;
            self.very_significant += usize::from(value <= SIGNIFICANT / 10.0);
            self.tiny += usize::from(value < TINY);
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.all += other.all;
        self.significant += other.significant;
        self.very_significant += other.very_significant;
        self.tiny += other.tiny;
    }

    /// Whether one in twenty is tiny, or all were cut at the level of significance.
    pub fn look_like_p_values(&self) -> bool {
        let were_cut = self.significant == self.all && self.very_significant > 0;
        self.all > 1 && (20 * self.tiny >= self.all || were_cut)
    }
}
