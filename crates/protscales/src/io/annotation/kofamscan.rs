//! KofamScan's `detail` and `detail-tsv` output. Its `mapper` output is a plain family table.

use super::{Collector, Reader};
use crate::Result;
use crate::data::family::Namespace;
use crate::io::row::{Row, parse_number};
use crate::io::rows::{Fate, Format, Rows};

pub(super) const FORMAT: Format<Reader> =
    Format { name: "kofamscan", options: &[], recognise, read };

/// Whether the hit passed its threshold, and the words from the gene's name on.
fn split(row: &Row) -> (bool, Vec<&str>) {
    let mut words = row.iter().flat_map(str::split_whitespace).peekable();
    (words.next_if_eq(&"*").is_some(), words.collect())
}

fn is_hit(row: &Row) -> bool {
    matches!(split(row).1[..], [_, ko, first, second, ..]
        if Namespace::of(ko) == Namespace::Ko && (first == "-" || parse_number(first).is_some()) && parse_number(second).is_some())
}

fn recognise(rows: &Rows) -> bool {
    rows.has_columns(&["thrshld"]) || (rows.mostly(is_hit) && rows.sample().any(|row| split(row).0))
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<Namespace> {
    let namespace = collector.pick(&rows, &[Namespace::Ko])?;
    rows.take_header(|row| row.column(&["thrshld"]).is_some());
    rows.skip_title(is_hit);
    rows.each(|row| match split(row) {
        (true, words) if is_hit(row) && words.len() >= 5 => {
            let index = collector.add(words[0], [words[1]]);
            collector.describe(index, "", &words[5..].join(" "), None::<&str>);
            Ok(Fate::Used)
        }
        (false, words) => {
            collector.add(words[0], []);
            Ok(Fate::Dropped("below the threshold"))
        }
        _ => Err(row.error("a hit needs a gene, a KO, a threshold, a score and an E-value; the file is cut off, so copy or make it again")),
    })?;
    Ok(namespace)
}
