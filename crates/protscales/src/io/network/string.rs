//! STRING's links files and the export of its web page.

use itertools::Itertools;

use super::collector::{Collector, Reader};
use super::weights::Weights;
use crate::Result;
use crate::data::names::without_taxon;
use crate::io::format::{Format, Test};
use crate::io::row::{Row, items, key};
use crate::io::rows::Rows;
use crate::io::signature::{STRING_COLUMNS, Signature, is_string_header};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> = Format {
    name: "string",
    options: &["channels", "min"],
    test: Test::Signed(Signature::StringLinks),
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
/// Downloads give scores times this, and the web page as they are.
const DOWNLOAD_SCALE: f64 = 1000.0;

fn scale_of(score: f64) -> f64 {
    if score > 1.0 { DOWNLOAD_SCALE } else { 1.0 }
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

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<()> {
    let header = rows
        .take_header(is_string_header)
        .ok_or_else(|| rows.error("its header is missing; restore it"))?;
    let [a, b, combined] = STRING_COLUMNS.map(|names| header.column(names).unwrap_or_default());
    let channels =
        rows.source.option("channels").map(|list| channel_columns(&header, list)).transpose()?;
    rows.assign("partners", [a, b]);
    rows.assign("weight", channels.clone().unwrap_or(vec![combined]));
    collector.rules.least /= scale_of(collector.rules.least);
    collector.rules.weights = Some(Weights::Strengths);
    let width = header.width();
    collector.gather(rows, |collector, row| {
        row.require(width)?;
        let combined = row.number(combined, "score")?;
        let scale = scale_of(combined);
        let score = match &channels {
            None => combined / scale,
            Some(columns) => {
                let scores = columns
                    .iter()
                    .map(|&column| row.number(column, "score").map(|score| score / scale));
                // Rounding lets a lone channel of 700 reach a least score of 700.
                (scores.process_results(|scores| recombine(scores))? * 1e9).round() / 1e9
            }
        };
        collector.scored(row, [without_taxon(row.get(a)), without_taxon(row.get(b))], score)
    })
}
