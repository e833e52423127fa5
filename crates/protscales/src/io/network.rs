//! Networks in any format.

mod biogrid;
mod edge_list;
mod evidence;
mod mitab;
mod sif;
mod string;

use super::row::{Row, parse_number};
use super::rows::{Fate, Format, Rows};
use super::sets;
use super::source::Source;
use crate::data::names::{Names, accession};
use crate::data::network::{Edge, Network};
use crate::text::quoted;
use crate::{Error, Result, Run, Set, limits};

type Reader = fn(Rows, &mut Collector) -> Result<()>;

#[derive(Clone, Copy)]
enum Kind {
    Pairs(Reader),
    Sets(sets::Reader),
}

/// Gathers the pairs of one file.
struct Collector {
    labels: Set<String>,
    edges: Vec<Edge>,
    is_scored: bool,
    /// Whether scores may be zero or negative.
    is_signed: bool,
    /// The least score to keep, in the units of the file.
    least: f64,
    /// The first protein of the row before, which sorted files repeat.
    previous: u32,
}

impl Collector {
    /// Adds a pair that has no score.
    fn pair(&mut self, a: &str, b: &str) -> Fate {
        self.push(a, b, 1.0)
    }

    /// Adds a pair whose weight is its score times `scale`.
    #[inline]
    fn scored(&mut self, row: &Row, [a, b]: [&str; 2], score: f64, scale: f64) -> Result<Fate> {
        let weight = (score * scale) as f32;
        if !weight.is_finite() || score < 0.0 && !self.is_signed {
            let problem = if score < 0.0 {
                "negative; give strengths, where more means stronger"
            } else {
                "too large; scale the scores down"
            };
            return Err(row.error(format!("weight {score:?} is {problem}")));
        }
        self.is_scored = true;
        Ok(match () {
            () if score < self.least => Fate::Dropped("below the least score"),
            () if !weight.is_normal() && !self.is_signed => Fate::Dropped("zero weight"),
            () => self.push(a, b, weight),
        })
    }

    #[inline]
    fn push(&mut self, a: &str, b: &str, weight: f32) -> Fate {
        if a == b {
            return Fate::Dropped("self-pair");
        }
        if a.is_empty() || b.is_empty() || a == "-" || b == "-" {
            return Fate::Dropped("no partner");
        }
        if self.labels.get_index(self.previous as usize).is_none_or(|known| known != a) {
            self.previous = crate::intern(&mut self.labels, accession(a));
        }
        // One past the limit is enough to refuse the file.
        if self.edges.len() <= limits::EDGES {
            self.edges.push(Edge {
                a: self.previous,
                b: crate::intern(&mut self.labels, accession(b)),
                weight,
            });
        }
        Fate::Used
    }
}

fn formats() -> Vec<Format<Kind>> {
    let pairs = |format: &Format<Reader>| format.reading(Kind::Pairs(format.read));
    let [gaf, portal, gmt, memberships, lines] =
        sets::FORMATS.each_ref().map(|format| format.reading(Kind::Sets(format.read)));
    let memberships = Format {
        recognise: |rows| sets::has_header(rows) && !edge_list::has_header(rows),
        ..memberships
    };
    let gmt = Format {
        recognise: |rows| {
            sets::is_gmt(rows) && !edge_list::has_header(rows) && !edge_list::has_scores(rows)
        },
        ..gmt
    };
    let [mitab, biogrid, string, sif, edges] =
        [&mitab::FORMAT, &biogrid::FORMAT, &string::FORMAT, &sif::FORMAT, &edge_list::FORMAT]
            .map(pairs);
    vec![mitab, biogrid, string, gaf, portal, memberships, sif, gmt, edges, lines]
}

fn read(source: &Source, is_signed: bool, run: &Run) -> Result<Network> {
    let mut rows = Rows::open(source, run)?;
    let origin = source.to_string();
    let read = match *rows.choose(&formats(), "a network")? {
        Kind::Sets(read) => {
            return Network::of_sets(sets::read_with(read, rows, &Names::default())?);
        }
        Kind::Pairs(read) => read,
    };
    let least = source.option("min").map_or(Ok(f64::NEG_INFINITY), |text| {
        parse_number(text).ok_or_else(|| {
            Error::input(
                source,
                format!("::min={} is not a number; give the least score to keep", quoted(text)),
            )
        })
    })?;
    let mut collector = Collector {
        labels: Set::default(),
        edges: Vec::new(),
        is_scored: false,
        is_signed,
        least,
        previous: 0,
    };
    read(rows, &mut collector)?;
    let listed = collector.edges.len();
    limits::at_most(limits::EDGES, listed, "edges", &origin)?;
    if !collector.is_scored && least.is_finite() {
        return Err(Error::input(
            source,
            "it has no scores for ::min to apply to; name their column with ::score=NAME",
        ));
    }
    let network = Network::new(&origin, collector.labels, collector.edges, collector.is_scored);
    run.drop_used_rows(&origin, "repeated pair", listed - network.edges.len());
    Ok(network)
}

/// Reads a network. Lists of complexes give all pairs within each.
pub fn read_network(source: &Source, run: &Run) -> Result<Network> {
    read(source, false, run)
}

/// Reads scores of pairs, which may be zero or negative.
pub fn read_scores(source: &Source, run: &Run) -> Result<Network> {
    read(source, true, run)
}

/// A STRING id without its `511145.` prefix.
pub(super) fn without_taxon(id: &str) -> &str {
    id.split_once('.').filter(|parts| parts.0.parse::<u32>().is_ok()).map_or(id, |parts| parts.1)
}

/// A UniProt accession without its isoform or `-PRO_` chain suffix.
pub(super) fn parent_protein(accession: &str) -> &str {
    let is_suffix = |text: &str| text.starts_with("PRO_") || text.parse::<u32>().is_ok();
    accession
        .split_once('-')
        .filter(|parts| matches!(parts.0.len(), 6 | 10) && is_suffix(parts.1))
        .map_or(accession, |parts| parts.0)
}
