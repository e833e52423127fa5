//! Cytoscape's SIF: a protein, a kind of link, and any number of partners.

use itertools::Itertools;

use super::{Collector, Reader};
use crate::Result;
use crate::io::row::{key, parse_number};
use crate::io::rows::{Fate, Format, Rows};

pub(super) const FORMAT: Format<Reader> = Format { name: "sif", options: &[], recognise, read };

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
    let is_named = rows.source.to_string().to_lowercase().split('.').skip(1).contains(&"sif");
    rows.mostly(|row| {
        row.width() > 2
            && parse_number(row.get(2)).is_none()
            && LINKS.contains(&key(row.get(1)).as_str())
    }) || is_named
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<()> {
    rows.take_header(|row| row.column(&["interaction", "type"]) == Some(1));
    rows.skip_title(|row| row.width() > 2);
    collector.gather(rows, |collector, row| {
        let fates = row.iter().skip(2).map(|partner| collector.pair(row.get(0), partner));
        Ok(fates.fold(Fate::Dropped("no partner"), |best, fate| {
            if matches!(best, Fate::Used) { best } else { fate }
        }))
    })
}
