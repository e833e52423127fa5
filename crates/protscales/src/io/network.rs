//! Networks in any format.

mod adjacency;
mod biogrid;
mod collector;
mod edges;
mod evidence;
mod graphml;
mod mitab;
mod sif;
mod string;
mod weights;

use self::collector::{Collector, Reader};
use self::edges::Content;
use super::format::{Format, Test, choose, choose_by};
use super::open::open;
use super::partners::partner_header;
use super::rows::Rows;
use super::sets;
use super::source::Source;
use crate::data::names::Names;
use crate::data::network::Network;
use crate::{Result, Run};

#[derive(Clone, Copy)]
enum Kind {
    Pairs(Reader),
    Sets(sets::Reader),
    /// Ids without a signature: pairs, or else one complex a line.
    Plain,
}

const EDGES: Format<Kind> = Format {
    name: "edges",
    options: edges::OPTIONS,
    test: Test::Shape(|_| true),
    read: Kind::Plain,
};

fn formats() -> Vec<Format<Kind>> {
    let [gaf, portal, gmt, memberships, lines] =
        sets::FORMATS.each_ref().map(|format| format.reading(Kind::Sets(format.read)));
    let has_set_header = |rows: &Rows| sets::has_header(rows) && partner_header(rows).is_none();
    let memberships = Format { test: Test::Shape(has_set_header), ..memberships };
    let gmt = Format { test: Test::Shape(|rows| rows.source.has_ending("gmt")), ..gmt };
    let [adjacency, mitab, biogrid, string, sif] =
        [&adjacency::FORMAT, &mitab::FORMAT, &biogrid::FORMAT, &string::FORMAT, &sif::FORMAT]
            .map(|format| format.reading(Kind::Pairs(format.read)));
    vec![mitab, biogrid, string, gaf, portal, adjacency, memberships, sif, gmt, EDGES, lines]
}

fn read(source: &Source, is_signed: bool, run: &Run) -> Result<Network> {
    let (mut rows, is_graphml) = match source.frame {
        Some(_) => (Rows::open(source, run)?, false),
        None => {
            let (text, is_graphml) = graphml::as_edge_table(open(source)?, source)?;
            (Rows::of_text(text, source, run)?, is_graphml)
        }
    };
    let kind = if is_graphml {
        source.allow_options("graphml", edges::OPTIONS)?;
        rows.reading.format = "graphml".into();
        Kind::Plain
    } else if source.option("partners").is_some() && source.option("format").is_none() {
        choose_by(None, &mut rows, [&EDGES], "a network")?
    } else {
        choose(&mut rows, &formats(), "a network")?
    };
    let pairs_within =
        |read, rows| Network::of_sets(sets::read_with(read, rows, &Names::default())?);
    let mut collector = Collector::new(source, is_signed)?;
    match kind {
        Kind::Sets(read) => return pairs_within(read, rows),
        Kind::Pairs(read) => read(&mut rows, &mut collector)?,
        Kind::Plain => {
            if edges::read(&mut rows, &mut collector)? == Content::Sets {
                let read = choose(&mut rows, &sets::LISTS, "a network")?;
                return pairs_within(read, rows);
            }
        }
    }
    collector.finish(rows)
}

/// Reads a network. Lists of complexes give all pairs within each.
pub fn read_network(source: &Source, run: &Run) -> Result<Network> {
    read(source, false, run)
}

/// Reads scores of pairs, which may be zero or negative.
pub fn read_scores(source: &Source, run: &Run) -> Result<Network> {
    read(source, true, run)
}
