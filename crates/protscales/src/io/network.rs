//! Networks in any format.

mod adjacency;
mod biogrid;
mod collector;
mod edge_header;
mod edge_list;
mod evidence;
mod mitab;
mod sif;
mod string;

use self::collector::Collector;
use super::row::parse_number;
use super::rows::{Format, Rows};
use super::sets;
use super::source::Source;
use crate::data::names::Names;
use crate::data::network::Network;
use crate::text::quoted;
use crate::{Error, Result, Run, limits};

type Reader = fn(Rows, &mut Collector) -> Result<()>;

#[derive(Clone, Copy)]
enum Kind {
    Pairs(Reader),
    Sets(sets::Reader),
}

fn formats() -> Vec<Format<Kind>> {
    let pairs = |format: &Format<Reader>| format.reading(Kind::Pairs(format.read));
    let [gaf, portal, gmt, memberships, lines] =
        sets::FORMATS.each_ref().map(|format| format.reading(Kind::Sets(format.read)));
    let memberships = Format {
        recognise: |rows| sets::has_header(rows) && !edge_header::has_header(rows),
        ..memberships
    };
    let gmt = Format {
        recognise: |rows| {
            sets::is_gmt(rows) && !edge_header::has_header(rows) && !edge_list::has_scores(rows)
        },
        ..gmt
    };
    let [adjacency, mitab, biogrid, string, sif, edges] = [
        &adjacency::FORMAT,
        &mitab::FORMAT,
        &biogrid::FORMAT,
        &string::FORMAT,
        &sif::FORMAT,
        &edge_list::FORMAT,
    ]
    .map(pairs);
    vec![mitab, biogrid, string, gaf, portal, adjacency, memberships, sif, gmt, edges, lines]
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
    let mut collector = Collector::new(is_signed, least);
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
    if !collector.has_many_pairs_a_row {
        run.drop_used_rows(&origin, "repeated pair", listed - network.edges.len());
    }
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
#[inline]
pub(super) fn without_taxon(id: &str) -> &str {
    let digits = id.bytes().take_while(u8::is_ascii_digit).count();
    id[digits..].strip_prefix('.').filter(|_| digits > 0).unwrap_or(id)
}

/// A UniProt accession without its isoform or `-PRO_` chain suffix.
pub(super) fn parent_protein(accession: &str) -> &str {
    let is_suffix = |text: &str| text.starts_with("PRO_") || text.parse::<u32>().is_ok();
    accession
        .split_once('-')
        .filter(|parts| matches!(parts.0.len(), 6 | 10) && is_suffix(parts.1))
        .map_or(accession, |parts| parts.0)
}
