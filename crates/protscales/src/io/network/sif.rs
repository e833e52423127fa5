//! Cytoscape's SIF: a protein, a kind of link, and any number of partners.

use super::collector::{Collector, Reader};
use crate::Result;
use crate::io::format::{Format, Test};
use crate::io::ids::is_title;
use crate::io::partners::partner_header;
use crate::io::row::{Row, is_fraction, key};
use crate::io::rows::{Fate, Rows};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> =
    Format { name: "sif", options: &[], test: Test::Shape(recognise), read };

const LINKS: [&str; 10] = [
    "pp",
    "pd",
    "pr",
    "gl",
    "interacts",
    "interactswith",
    "incomplexwith",
    "binds",
    "binding",
    "physical",
];

fn recognise(rows: &Rows) -> bool {
    // Cytoscape's edge table has the kind of link there too, followed by a number or `a (pp) b`.
    let is_link = |row: &Row| {
        LINKS.contains(&key(row.get(1)).as_str())
            && !row.has_number(2)
            && !row.get(2).contains(") ")
    };
    let has_edge_header = partner_header(rows).is_some();
    !has_edge_header
        && (rows.source.has_ending("sif")
            || rows.mostly(|row| row.width() == 1 || is_link(row)) && rows.sample().any(is_link))
}

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<()> {
    rows.take_header(|row| row.column(&["interaction", "type"]) == Some(1));
    rows.skip_title(|row| row.width() > 2 && !is_title(row));
    let columns = rows.columns();
    rows.assign("partners", (0..columns).filter(|&column| column != 1));
    collector.gather(rows, |collector, row| {
        let partners = row.iter().skip(2);
        if let Some(cell) = partners.clone().find(|cell| is_fraction(cell)) {
            return Err(row.error(format!(
                "partner {} looks like a weight, which SIF does not have; add \
                 ::format=edges::partners=1,3 to the file's name",
                quoted(cell)
            )));
        }
        let fates = partners.map(|partner| collector.pair(row.get(0), partner));
        Ok(fates.fold(Fate::Dropped("no partner"), |best, fate| {
            if matches!(best, Fate::Used) { best } else { fate }
        }))
    })?;
    collector.has_many_pairs_a_row = collector.edges.len() > rows.tally.used;
    Ok(())
}
