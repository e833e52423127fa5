use protscales::io::{Source, read_counts, tsv};
use protscales::{Result, Run};

use crate::annotations::{EMAPPER, KOFAMSCAN, ROARY};
use crate::{assert_reads, assert_refused, file};

pub const MATRIX: &str = "genome|K00001|K00002|K00003\ng1|1|0|300\ng2|0|2|1\n";

fn merged(sources: &[Source]) -> Result<String> {
    let mut text = Vec::new();
    tsv::write_counts(&read_counts(sources, None, &Run::silent())?, &mut text).unwrap();
    Ok(String::from_utf8(text).unwrap().replace('\t', "|"))
}

fn read(source: &Source) -> Result<String> {
    merged(std::slice::from_ref(source))
}

#[test]
fn every_form_of_a_matrix_gives_the_same_counts() {
    for form in [
        MATRIX,
        "|K00003|k00002|ko:K00001\ng1|300.0|0|1\ng2|1|2,0|0\n",
        "K00001|K00002|K00003\ng1|1|0|300\ng2|0|2|1\n",
        "KO|g1|g2|Total\nK00001|1|0|1\nK00002|0|2|2\nK00003|300|1|301\n",
        "genome|K00001|K00002|K00003\ng1|1||300\ng2||2|1\n",
        "|genome|K00001|K00002|K00003\n0|g1|1|0|300\n1|g2|0|2|1\n",
        "KO|g1|g2\n1|K00001|1|0\n2|K00002|0|2\n3|K00003|300|1\n",
        "K00001|K00002|K00003|Genome\n1|0|300|g1\n0|2|1|g2\n",
    ] {
        assert_reads("a", form, read, MATRIX);
    }
    assert_eq!(
        merged(&[
            file("a", "genome|K00003|K00001\ng1|300|1\n"),
            file("b", "genome|K00002|K00003\ng2|2|1\n")
        ])
        .unwrap(),
        MATRIX
    );
}

#[test]
fn pangenome_tables_count_proteins() {
    assert_reads("a", ROARY, read, "genome|abcA|group_7\ng1|2|0\ng2|1|1\n");
    assert_reads(
        "a",
        "Orthogroup|g1|g2|Notes\nOG0000000|a1, a2|b1|seen\nOG0000001||b2|\nTotal|2|2|\n",
        read,
        "genome|OG0000000|OG0000001\ng1|2|0\ng2|1|1\n",
    );
    assert_reads(
        "a",
        "HOG|OG|Gene Tree Parent Clade|g1|g2\nN0.HOG0000000|OG0000000|n1|a1, a2|b1\n",
        read,
        "genome|N0.HOG0000000\ng1|2\ng2|1\n",
    );
}

#[test]
fn an_unclear_orientation_is_asked_for() {
    let text = "|x|y\nu|1|2\nv|3|4\n";
    assert_refused(read(&file("a", text)), &["line 1", "`format=genome-rows`"]);
    assert_eq!(read(&file("a::format=family-rows", text)).unwrap(), "genome|u|v\nx|1|3\ny|2|4\n");
}

#[test]
fn bad_counts_name_their_place() {
    for (cell, problem) in [
        ("-2", "negative"),
        ("two", "not a number"),
        ("0.5", "whole number"),
        ("", "missing"),
        ("#N/A", "missing"),
        ("70000", "limit"),
    ] {
        assert_refused(
            read(&file("a.tsv", &MATRIX.replace("|2|", &format!("|{cell}|")))),
            &["a.tsv, line 3", "K00002", problem],
        );
    }
    assert_refused(read(&file("a", "genome|K00001|K00002\n")), &["no usable row"]);
    assert_refused(
        read(&file("a", "K00001|K00002|K00003\n1|0|3\n2|2|1\n")),
        &["no column names the genomes"],
    );
    assert_refused(read(&file("a", &MATRIX.replace("g2", "g1"))), &["line 3", "line 2", "'g1'"]);
    assert_refused(read(&file("a", &MATRIX.replace("|2|1", "|2"))), &["line 3", "cut off"]);
}

#[test]
fn namespaces_never_mix() {
    assert_refused(read(&file("a", &MATRIX.replace("K00002", "COG0002"))), &["mixes", "COGs"]);
    assert_refused(merged(&[file("a", EMAPPER), file("b", KOFAMSCAN)]), &["b:", "`families`"]);
}

#[test]
fn our_own_matrix_reads_back_whatever_its_labels() {
    let matrix = "genome|\"#f\"|'Total|name\n\"#1\"|1|0|2\n'sum|0|1|1\n";
    assert_eq!(read(&file("a", matrix)).unwrap(), matrix);
}

#[test]
fn a_few_files_without_families_are_left_out_with_a_note() {
    let files = |texts: &[&str]| -> Vec<Source> {
        texts.iter().enumerate().map(|(number, text)| file(&format!("g{number}"), text)).collect()
    };
    let (run, good) = (Run::silent(), "p1|K00001\n");
    let counts = read_counts(&files(&["p1\np2\n", good, good, "", good]), None, &run).unwrap();
    assert_eq!(Vec::from_iter(&counts.names), ["g1", "g2", "g4"]);
    assert!(run.journal().notes[0].contains("'g0', 'g3'"));
    assert_refused(merged(&files(&["p1\np2\n", good, ""])), &["g0", "has a family"]);
}
