//! KofamScan's `detail` and `detail-tsv` output. Its `mapper` output is a plain family table.

use super::{Collector, Reader};
use crate::Result;
use crate::data::family::Namespace;
use crate::io::row::{Row, parse_number};
use crate::io::rows::{Fate, Format, Rows};
use crate::text::quoted;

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

/// Finds genes that the `detail` format has made one, by cutting their names.
#[derive(Default)]
struct CutNames {
    /// The gene and the score of the hit before.
    previous: (String, f64),
}

impl CutNames {
    const WIDTH: usize = 19;

    /// A gene's hits are listed best first, so a score that rises belongs to another gene.
    fn check(&mut self, row: &Row, words: &[&str]) -> Result<()> {
        let [gene, _, _, score, ..] = *words else { return Ok(()) };
        let score = parse_number(score).unwrap_or(0.0);
        if gene.len() == Self::WIDTH && gene == self.previous.0 && score > self.previous.1 {
            return Err(row.error(format!(
                "several genes seem to be called {}, as KofamScan's default format cuts names to {} letters; \
                 run it with -f detail-tsv, and do not sort its rows",
                quoted(gene), Self::WIDTH
            )));
        }
        gene.clone_into(&mut self.previous.0);
        self.previous.1 = score;
        Ok(())
    }
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<Namespace> {
    let namespace = collector.pick(&rows, &[Namespace::Ko])?;
    rows.take_header(|row| row.column(&["thrshld"]).is_some());
    rows.skip_title(is_hit);
    let mut cut_names = CutNames::default();
    rows.each(|row| {
        let (has_passed, words) = split(row);
        cut_names.check(row, &words)?;
        if !has_passed {
            collector.add(words[0], []);
            return Ok(Fate::Dropped("below the threshold"));
        }
        if !is_hit(row) || words.len() < 5 {
            return Err(row.error(
                "a hit needs a gene, a KO, a threshold, a score and an E-value; the file is \
                 cut off, so copy or make it again",
            ));
        }
        let index = collector.add(words[0], [words[1]]);
        collector.describe(index, "", &words[5..].join(" "), None::<&str>);
        Ok(Fate::Used)
    })?;
    Ok(namespace)
}
