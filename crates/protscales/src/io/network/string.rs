//! STRING's links files and the export of its web page.

use itertools::Itertools;

use super::{Collector, Reader, without_taxon};
use crate::Result;
use crate::io::row::{Row, items, key};
use crate::io::rows::{Format, Rows};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> = Format {
    name: "string",
    options: &["channels", "min"],
    recognise: |rows| rows.head.iter().take(20).any(is_header),
    read,
};

/// The chance that two random proteins are linked, which every channel's score includes.
const PRIOR: f64 = 0.041;
/// Each channel, and the columns that it has in the downloads and in the web export.
const CHANNELS: [(&str, &[&str]); 7] = [
    ("neighborhood", &["neighborhood", "neighborhoodtransferred", "neighborhoodonchromosome"]),
    ("fusion", &["fusion", "genefusion"]),
    ("cooccurrence", &["cooccurence", "cooccurrence", "phylogeneticcooccurrence"]),
    ("coexpression", &["coexpression", "coexpressiontransferred"]),
    (
        "experiments",
        &[
            "experimental",
            "experiments",
            "experimentstransferred",
            "experimentallydeterminedinteraction",
        ],
    ),
    ("database", &["database", "databasetransferred", "databaseannotated"]),
    ("textmining", &["textmining", "textminingtransferred", "automatedtextmining"]),
];
const FIRST: [&str; 3] = ["node1stringid", "protein1", "node1"];
const SECOND: [&str; 3] = ["node2stringid", "protein2", "node2"];

fn is_header(row: &Row) -> bool {
    [&FIRST[..], &SECOND, &["combinedscore"]].iter().all(|names| row.column(names).is_some())
}

/// The columns of a list such as `experiments,database`, or of all but some as in `-textmining`.
fn channel_columns(header: &Row, list: &str) -> Result<Vec<usize>> {
    let columns =
        |names: &[&str]| names.iter().filter_map(|name| header.column(&[name])).collect_vec();
    let present = CHANNELS.iter().filter(|channel| !columns(channel.1).is_empty()).collect_vec();
    let mut chosen = if list.starts_with('-') {
        present.iter().flat_map(|channel| columns(channel.1)).collect()
    } else {
        Vec::new()
    };
    for item in items(list) {
        let name = key(item);
        let channel = present
            .iter()
            .find(|channel| channel.0 == name || channel.1[0] == name)
            .map(|channel| columns(channel.1));
        let part = || {
            present
                .iter()
                .any(|channel| channel.1.contains(&name.as_str()))
                .then(|| columns(&[&name]))
                .filter(|found| !found.is_empty())
        };
        let found = channel.or_else(part).ok_or_else(|| {
            let remedy = match present.iter().map(|channel| channel.0).join(", ") {
                names if names.is_empty() => "download the detailed or the full links file".into(),
                names => format!("choose among {names}"),
            };
            header.error(format!("it has no channel {}; {remedy}", quoted(item)))
        })?;
        chosen.retain(|column| !found.contains(column));
        chosen.extend(found.into_iter().filter(|_| !item.starts_with('-')));
    }
    Ok(chosen)
}

/// Channels are independent evidence once the prior is taken out of each.
fn recombine(scores: impl Iterator<Item = f64>) -> f64 {
    let doubt: f64 = scores.map(|score| 1.0 - (score.max(PRIOR) - PRIOR) / (1.0 - PRIOR)).product();
    if doubt < 1.0 { 1.0 - doubt * (1.0 - PRIOR) } else { 0.0 }
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<()> {
    let header = rows
        .take_header(is_header)
        .ok_or_else(|| rows.error("its header is missing; restore it"))?;
    let [a, b, combined] = [&FIRST[..], &SECOND, &["combinedscore"]]
        .map(|names| header.column(names).unwrap_or_default());
    let channels =
        rows.source.option("channels").map(|list| channel_columns(&header, list)).transpose()?;
    // Downloads give scores times 1,000, and the web page as they are.
    let full =
        if rows.sample().any(|row| row.number(combined, "score").is_ok_and(|score| score > 1.0)) {
            1000.0
        } else {
            1.0
        };
    if collector.least <= 1.0 {
        collector.least *= full;
    } else {
        collector.least *= full / 1000.0;
    }
    let width = header.width();
    collector.gather(rows, |collector, row| {
        row.require(width)?;
        let score = match &channels {
            None => row.number(combined, "score")?,
            Some(columns) => {
                let scores = columns
                    .iter()
                    .map(|&column| row.number(column, "score").map(|score| score / full));
                (scores.process_results(|scores| recombine(scores))? * full * 1e6).round() / 1e6
            }
        };
        collector.scored(
            row,
            [without_taxon(row.get(a)), without_taxon(row.get(b))],
            score,
            full.recip(),
        )
    })
}
