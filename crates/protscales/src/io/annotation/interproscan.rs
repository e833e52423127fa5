//! InterProScan TSV: one row per match, without a header.

use super::{Collector, Reader};
use crate::Result;
use crate::data::family::Namespace;
use crate::io::row::{Row, parse_number};
use crate::io::rows::{Fate, Format, Rows};

pub(super) const FORMAT: Format<Reader> =
    Format { name: "interproscan", options: &[], recognise: |rows| rows.mostly(is_match), read };

const ANALYSIS: usize = 3;
const SIGNATURE: usize = 4;
const SIGNATURE_NAME: usize = 5;
const ENTRY: usize = 11;
const ENTRY_NAME: usize = 12;
const GO: usize = 13;

fn is_match(row: &Row) -> bool {
    let is_number = |column| parse_number(row.get(column)).is_some();
    row.len() >= 11
        && [2, 6, 7].into_iter().all(is_number)
        && !is_number(ANALYSIS)
        && !is_number(SIGNATURE)
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<Namespace> {
    let namespace = collector.pick(&rows, &[Namespace::Pfam, Namespace::Interpro])?;
    rows.skip_title(is_match);
    rows.each(|row| {
        row.require(11)?;
        let (family, description) = match namespace {
            Namespace::Interpro => (row.optional(ENTRY), row.optional(ENTRY_NAME)),
            _ if row.get(ANALYSIS).eq_ignore_ascii_case("pfam") => {
                (row.get(SIGNATURE), row.optional(SIGNATURE_NAME))
            }
            _ => ("", ""),
        };
        let index = collector.add(row.get(0), Some(family).filter(|id| !id.is_empty()));
        // A term may be followed by its source, as in `GO:0005515(InterPro)`.
        let terms = row.optional(GO).split(['|', '(']).filter(|term| term.starts_with("GO:"));
        collector.describe(index, "", description, terms);
        Ok(if family.is_empty() { Fate::Dropped("another database") } else { Fate::Used })
    })?;
    Ok(namespace)
}
