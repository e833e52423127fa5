//! The feature tables of Bakta and Prokka.

use super::{Collector, Reader};
use crate::Result;
use crate::data::family::{Namespace, canonical};
use crate::io::row::{Row, items};
use crate::io::rows::{Fate, Format, Rows};

pub(super) const FORMAT: Format<Reader> =
    Format { name: "bakta", options: &[], recognise: |rows| rows.head.iter().any(is_header), read };

const KIND: [&str; 2] = ["type", "ftype"];
const REFERENCES: [&str; 2] = ["dbxrefs", "cog"];

fn is_header(row: &Row) -> bool {
    [&["locustag"][..], &KIND, &REFERENCES].iter().all(|names| row.column(names).is_some())
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<Namespace> {
    let header = rows
        .take_header(is_header)
        .ok_or_else(|| rows.error("its header is missing; restore it"))?;
    let columns = [&["locustag"][..], &KIND, &REFERENCES, &["gene"], &["product"]];
    let [locus, kind, references, gene, product] = columns.map(|names| header.column(names));
    let offered = [Namespace::Cog, Namespace::Ko, Namespace::Pfam];
    let is_prokka = header.column(&["dbxrefs"]).is_none();
    let namespace = collector.pick(&rows, if is_prokka { &offered[..1] } else { &offered })?;
    rows.each(|row| {
        if !["cds", "sorf"].iter().any(|coding| row.optional(kind).eq_ignore_ascii_case(coding))
            || row.optional(locus).is_empty()
        {
            return Ok(Fate::Dropped("not a protein"));
        }
        row.require(product.map_or(0, |column| column + 1))?;
        let references = || items(row.optional(references));
        let families = references().filter(|id| Namespace::of(&canonical(id)) == namespace);
        let index = collector.add(row.optional(locus), families);
        collector.describe(
            index,
            row.optional(gene),
            row.optional(product),
            references().filter(|id| id.starts_with("GO:")),
        );
        Ok(Fate::Used)
    })?;
    Ok(namespace)
}
