//! Files that are cut into many chunks and read by several threads, beside the `csv` crate.

use std::collections::BTreeMap;

use protscales::Run;
use protscales::io::{Source, read_network};

use crate::{assert_refused, resaved};

const ROWS: usize = 30_000;

/// Labels of many lengths, which share their starts and ends. Some need quotes.
fn label(number: usize) -> String {
    let padding =
        ["", "a", "aaaa", "é,aaaaa", "a;a\"aaaaaaaaaa", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"]
            [number % 6];
    format!("p{padding}{}{padding}x", number / 6)
}

fn edges() -> String {
    let row =
        |i: usize| format!("{}|{}|0.{}\n", label(i * 7 % 601), label(i * i % 997), 1 + i % 89);
    ["protein_a|protein_b|weight\n".into()].into_iter().chain((0..ROWS).map(row)).collect()
}

#[test]
fn long_files_read_as_the_csv_crate_reads_them() {
    let forms = resaved(&edges());
    let commas = &forms.iter().find(|form| form.0 == "commas").unwrap().1;
    let mut expected = BTreeMap::new();
    for record in csv::Reader::from_reader(&commas[..]).records().map(Result::unwrap) {
        let (a, b) = (record[0].to_string(), record[1].to_string());
        let weight: &mut f32 = expected.entry(if a < b { (a, b) } else { (b, a) }).or_default();
        *weight = weight.max(record[2].parse().unwrap());
    }
    expected.retain(|(a, b), _| a != b);
    for (form, bytes) in forms {
        let run = Run::silent();
        let network = read_network(&Source::memory("a", bytes), &run).unwrap();
        let name = |index: u32| network.labels[index as usize].clone();
        let found = network.edges.iter().map(|edge| ((name(edge.a), name(edge.b)), edge.weight));
        assert!(found.eq(expected.clone()), "{form}");
        let reading = &run.journal().inputs[0];
        let dropped: usize = reading.rows_dropped.values().sum();
        assert_eq!(reading.rows_used + dropped, ROWS + usize::from(form == "a title"), "{form}");
    }
}

#[test]
fn the_first_of_many_faults_is_named_with_its_line() {
    let text = edges() + &"a|b|high\n".repeat(ROWS);
    for (form, bytes) in resaved(&text) {
        let line = match form {
            "empty rows" => 2 * ROWS + 4,
            "a title" => ROWS + 4,
            _ => ROWS + 2,
        };
        assert_refused(
            read_network(&Source::memory("a", bytes), &Run::silent()),
            &[&format!("line {line}:")],
        );
    }
}

#[test]
fn a_cell_of_several_lines_may_span_chunks() {
    let note = format!("\"{}\"", "x,y,1\n".repeat(50_000));
    let rows: String = (0..400).map(|i| format!("a{i},b{i},0.5,none\n")).collect();
    let text = format!("protein_a,protein_b,weight,note\n{rows}c,d,0.5,{note}\ne,f,0.5,none\n");
    assert_eq!(
        read_network(&Source::memory("a", text.clone()), &Run::silent()).unwrap().edges.len(),
        402
    );
    assert_refused(
        read_network(&Source::memory("a", text + "g,h,high,none\n"), &Run::silent()),
        &["line 50404:"],
    );
}
