//! The coding genes of a GenBank file.

use std::io::{BufRead, BufReader, Read};

use gb_io::reader::SeqReader;
use gb_io::seq::{Feature, Location};
use itertools::Itertools;

use super::failure::read_error;
use super::open::Text;
use super::source::Source;
use crate::data::genome::{CodingSequence, Contig, Genome};
use crate::run::Reading;
use crate::text::clip;
use crate::{Error, Map, Result, Run};

/// The qualifiers that give a gene further names.
const ALIASES: [&str; 4] = ["protein_id", "old_locus_tag", "gene_synonym", "db_xref"];

/// The first base, last base and strand of each part of a feature.
fn parts(location: &Location) -> Vec<(i64, i64, bool)> {
    match location {
        Location::Range((start, _), (end, _)) => vec![(start + 1, *end, true)],
        Location::Complement(inner) => {
            parts(inner).into_iter().map(|(start, end, forward)| (start, end, !forward)).collect()
        }
        Location::Join(all) | Location::Order(all) => all.iter().flat_map(parts).collect(),
        _ => Vec::new(),
    }
}

/// Its names, without a place. `None` if it has no id.
fn names(feature: &Feature) -> Option<CodingSequence> {
    let first =
        |name| feature.qualifier_values(name).next().map(|text| text.split_whitespace().join(" "));
    let aliases = ALIASES.into_iter().flat_map(|name| feature.qualifier_values(name));
    let aliases = aliases.flat_map(|list| list.split([';', ',']));
    Some(CodingSequence {
        id: ["locus_tag", "protein_id", "gene"].into_iter().find_map(first)?,
        name: first("gene").unwrap_or_default(),
        product: first("product").unwrap_or_default(),
        aliases: aliases
            .filter_map(|alias| Some(alias.rsplit(':').next()?.trim().into()))
            .collect(),
        ..CodingSequence::default()
    })
}

/// The records without their bases, which are most of a file, and which exports may have cut out.
fn without_sequences(text: impl Read) -> std::io::Result<Vec<u8>> {
    let (mut kept, mut in_sequence) = (Vec::new(), false);
    for line in BufReader::new(text).split(b'\n') {
        let line = line?;
        in_sequence = line.starts_with(b"ORIGIN") || in_sequence && !line.starts_with(b"//");
        if !in_sequence && !line.trim_ascii().is_empty() {
            kept.extend(line.trim_ascii_end());
            kept.push(b'\n');
        }
    }
    Ok(kept)
}

pub(super) fn read(text: Text, source: &Source, run: &Run) -> Result<Genome> {
    let mut reading = Reading { format: "genbank".into(), ..source.reading() };
    let (mut sequences, mut pseudogenes, mut contigs) = (Vec::new(), Vec::new(), Map::default());
    let records = without_sequences(text.reader).map_err(|error| read_error(source, error))?;
    if !records.ends_with(b"//\n") {
        let message =
            "its last record does not end with '//', so it is cut off; download or copy it again";
        return Err(Error::input(source, message));
    }
    for (record, number) in SeqReader::new(&records[..]).zip(1..) {
        run.progress.advance(0)?;
        let record = record.map_err(|error| {
            let cause = clip(&error.to_string().split_whitespace().join(" "), 200);
            let remedy = "download or export it again, or give the GFF3 file";
            Error::input(source, format!("record {number} is broken ({cause}); {remedy}"))
        })?;
        // Annotators shorten the names of contigs until they are alike, so numbers stand for them.
        let contig = format!("{number:09}");
        let circumference = record.len.filter(|_| record.is_circular()).map(|bases| bases as i64);
        contigs.insert(contig.clone(), Contig { circumference });
        for feature in &record.features {
            let is_broken = feature.qualifiers.iter().any(|own| own.0.starts_with("pseudo"));
            if is_broken {
                pseudogenes.extend(names(feature).map(|own| own.protein()));
            }
            if feature.kind != "CDS" {
                reading.rows_skipped += 1;
            } else if let Some(names) = names(feature).filter(|_| !is_broken) {
                reading.rows_used += 1;
                sequences.extend(parts(&feature.location).into_iter().map(
                    |(start, end, forward)| CodingSequence {
                        contig: contig.clone(),
                        start,
                        end,
                        forward,
                        ..names.clone()
                    },
                ));
            } else {
                let reason = if is_broken { "pseudogene" } else { "no id" };
                *reading.rows_dropped.entry(reason).or_default() += 1;
            }
        }
    }
    run.record(Reading { sha256: text.checksum.hex(), ..reading })?;
    let genes = Genome::of_coding_sequences(source.to_string(), sequences, &contigs);
    Ok(Genome { name: source.stem(), pseudogenes, ..genes })
}
