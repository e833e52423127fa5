//! The coding genes of a GenBank file, or its contigs if it has none.

use std::io::{BufRead, BufReader, Read};

use gb_io::reader::SeqReader;
use gb_io::seq::{Feature, Location, Seq};
use itertools::Itertools;

use super::failure::read_error;
use super::genome::Content;
use super::open::Text;
use super::source::Source;
use crate::data::genome::sequence::letters;
use crate::data::genome::{Assembly, CodingSequence, Contig, Genome};
use crate::run::Reading;
use crate::text::clip;
use crate::{Error, Map, Result, Run};

/// The qualifiers that give a gene further names.
const ALIASES: [&str; 4] = ["protein_id", "old_locus_tag", "gene_synonym", "db_xref"];

/// Those that give its families and terms.
const REFERENCES: [&str; 5] = ["db_xref", "note", "GO_function", "GO_process", "GO_component"];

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

/// Its names, without a place. The id is empty if it has none.
fn names(feature: &Feature) -> CodingSequence {
    let first =
        |name| feature.qualifier_values(name).next().map(|text| text.split_whitespace().join(" "));
    let aliases = ALIASES.into_iter().flat_map(|name| feature.qualifier_values(name));
    let aliases = aliases.flat_map(|list| list.split([';', ',']));
    let references = REFERENCES.into_iter().flat_map(|name| feature.qualifier_values(name));
    let references = references.flat_map(|list| list.split([';', ',']));
    // RAST and BV-BRC give their ids, such as `fig|83333.1.peg.4`, only as cross-references.
    let linked = feature.qualifier_values("db_xref").filter_map(|own| own.rsplit(':').next());
    let of_rast = linked.filter(|id| id.starts_with("fig|")).map(String::from);
    let mut ids = ["locus_tag", "protein_id"].into_iter().filter_map(first).chain(of_rast);
    CodingSequence {
        references: references.map(String::from).collect(),
        sequence: feature
            .qualifier_values("translation")
            .flat_map(|own| letters(own.as_bytes()))
            .collect(),
        id: ids.next().or_else(|| first("gene")).unwrap_or_default(),
        name: first("gene").unwrap_or_default(),
        product: first("product").unwrap_or_default(),
        aliases: aliases
            .filter_map(|alias| Some(alias.rsplit(':').next()?.trim().into()))
            .collect(),
        ..CodingSequence::default()
    }
}

/// The records without their bases, and the bases of each. Exports may have cut those short, which
/// the parser would refuse.
fn split_off_bases(text: impl Read) -> std::io::Result<(Vec<u8>, Vec<Vec<u8>>)> {
    let (mut records, mut bases, mut in_sequence) = (Vec::new(), vec![Vec::new()], false);
    for line in BufReader::new(text).split(b'\n') {
        let line = line?;
        let is_end = line.starts_with(b"//");
        if let Some(own) = bases.last_mut().filter(|_| in_sequence) {
            own.extend(letters(&line));
        }
        in_sequence = line.starts_with(b"ORIGIN") || in_sequence && !is_end;
        bases.extend(is_end.then(Vec::new));
        if !in_sequence && !line.trim_ascii().is_empty() {
            records.extend(line.trim_ascii_end());
            records.push(b'\n');
        }
    }
    Ok((records, bases))
}

/// The organism of a record, and its taxa, which follow on the next lines.
fn organism(record: &Seq) -> Option<(String, Vec<String>)> {
    let mut lines = record.source.as_ref()?.organism.as_ref()?.lines();
    let name = lines.next()?.trim().into();
    let taxa = lines.join(" ");
    Some((name, taxa.split(';').map(|taxon| taxon.trim_matches([' ', '.']).into()).collect()))
}

pub(super) fn read(text: Text, source: &Source, run: &Run) -> Result<Content> {
    let mut reading = Reading { format: "genbank".into(), ..source.reading() };
    let (mut sequences, mut pseudogenes, mut contigs) = (Vec::new(), Vec::new(), Map::default());
    let (mut bare_contigs, mut named) = (Vec::new(), None);
    let (records, bases) =
        split_off_bases(text.reader).map_err(|error| read_error(source, error))?;
    if !records.ends_with(b"//\n") {
        let message =
            "its last record does not end with '//', so it is cut off; download or copy it again";
        return Err(Error::input(source, message));
    }
    for ((record, bases), number) in SeqReader::new(&records[..]).zip(bases).zip(1..) {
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
                pseudogenes
                    .extend(Some(names(feature).protein()).filter(|own| !own.id().is_empty()));
            }
            if feature.kind != "CDS" {
                reading.rows_skipped += 1;
            } else if is_broken {
                *reading.rows_dropped.entry("pseudogene").or_default() += 1;
            } else {
                reading.rows_used += 1;
                let mut names = names(feature);
                if names.id.is_empty() {
                    names.id = format!("cds_{:05}", reading.rows_used);
                }
                sequences.extend(parts(&feature.location).into_iter().map(
                    |(start, end, forward)| {
                        let mut part = CodingSequence {
                            contig: contig.clone(),
                            start,
                            end,
                            forward,
                            ..names.clone()
                        };
                        part.translate(&bases);
                        part
                    },
                ));
            }
        }
        named = named.or_else(|| organism(&record));
        if sequences.is_empty() && !bases.is_empty() {
            bare_contigs.push((record.name.unwrap_or(contig), bases));
        }
    }
    run.record(Reading { sha256: text.checksum.hex(), ..reading })?;
    let (name, origin) = (source.stem(), source.to_string());
    if sequences.is_empty() && !bare_contigs.is_empty() {
        return Ok(Content::Contigs(Assembly { name, origin, contigs: bare_contigs }));
    }
    let (organism, lineage) = named.unwrap_or_default();
    let genes = Genome::of_coding_sequences(origin, sequences, &contigs);
    Ok(Content::Proteins(Genome { name, organism, lineage, pseudogenes, ..genes }))
}
