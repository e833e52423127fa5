use protscales::io::{Source, read_network};
use protscales::{Result, Run};

use crate::{assert_reads, assert_refused, file};

pub const STRING: &str =
    "protein1|protein2|homology|experiments|experiments_transferred|textmining|combined_score
1.a|1.b|900|500|0|500|739
1.b|1.a|900|500|0|500|739
1.a|1.c|0|0|0|300|300
";
pub const BIOGRID: &str = "#BioGRID Interaction ID|Systematic Name Interactor A|Systematic Name Interactor B|Experimental System|Experimental System Type|Publication Source|Organism ID Interactor A|Organism ID Interactor B
1|a|b|Two-hybrid|physical|PUBMED:11|7|7
2|a|c|Affinity Capture-MS|physical|PUBMED:112|7|7
3|a|d|Synthetic Lethality|genetic|PUBMED:11|7|7
4|x|y|Two-hybrid|physical|PUBMED:11|8|8
";

pub fn mitab() -> String {
    let row = |ids: &str, method: &str, taxon: u32, negative: bool| {
        format!(
            "{ids}|-|-|psi-mi:\"{method}\"(a method)|-|pubmed:11|taxid:7(a)|taxid:{taxon}(b){}|{negative}\n",
            "|-".repeat(24)
        )
    };
    [
        row("uniprotkb:P00001-2|intact:EBI-1|-|uniprotkb:P00002-PRO_01", "MI:0018", 7, false),
        row("uniprotkb:P00001|uniprotkb:P00003|-|-", "MI:0004", 7, false),
        row("uniprotkb:P00001|uniprotkb:P00004|-|-", "MI:0018", 7, true),
        row("uniprotkb:P00001|uniprotkb:P00005|-|-", "MI:0018", 8, false),
        row("uniprotkb:P00001|chebi:\"CHEBI:1\"|-|-", "MI:0018", 7, false),
    ]
    .concat()
}

fn read(source: &Source) -> Result<String> {
    let network = read_network(source, &Run::silent())?;
    let edges = network.edges.iter().map(|edge| {
        format!(
            "{}-{} {:.2}",
            network.labels[edge.a as usize], network.labels[edge.b as usize], edge.weight
        )
    });
    Ok(edges.collect::<Vec<_>>().join(", "))
}

#[test]
fn edge_lists_keep_their_ids_and_scores() {
    let scored = "007-NB 0.50, NB-x 0.25";
    for form in [
        "NB|007|0.5\nx|NB|0.25\n007|NB|0.1\nx|x|1\n",
        "Bait|Prey|Score\nNB|007|0,5\nx|NB|0,25\n",
        "one|other|closeness\nNB|007|0.5\nx|NB|0.25\n",
        "year|Gene 1|Gene 2|weight\n2001|NB|007|50%\n2002|x|NB|25%\n",
        "NB|007|{'weight': 0.5}\nx|NB|{'kind': 'y', 'weight': np.float64(0.25)}\n",
        "SUID|interaction|name|score\n71|pp|NB (pp) 007|0.5\n72|pp|x (interacts with) NB|0.25\n",
        "NB|007|0.5\nx|NB|0.25\nx|NA|1\n#N/A|x|1\nx||1\nx|y|NA\n",
    ] {
        assert_reads("a", form, read, scored);
    }
    for form in [
        "a|b\nc|b\n",
        "PROTEIN_A|PROTEIN_B\na|b\nc|b\n",
        "a|b|seen\nc|b|seen\n",
        "b|pp|a|c\n",
        "Uniprot_A|Uniprot_B|Gene_A|Gene_B\na|b|u|v\nc|b|w|v\n",
    ] {
        assert_reads("a", form, read, "a-b 1.00, b-c 1.00");
    }
    assert_reads("a", "gidA|gidB\nx|y\n", read, "gidA-gidB 1.00, x-y 1.00");
    assert_reads("a", "x|y\nID1|ID2\n", read, "ID1-ID2 1.00, x-y 1.00");
    assert_reads("a", "gene1|gene2\ngene3|gene4\n", read, "gene1-gene2 1.00, gene3-gene4 1.00");
    assert_eq!(read(&file("a", "NB\u{A0} 007 0.5\r\nx NB 0.25 \r\n")).unwrap(), scored);
    assert_eq!(
        read(&file("a", "My screen of two pairs\na b\nc b\n")).unwrap(),
        "a-b 1.00, b-c 1.00"
    );
    assert_eq!(read(&file("a::header=yes", "left|right\na|b\n")).unwrap(), "a-b 1.00");
}

#[test]
fn complexes_become_pairs() {
    for form in [
        "a|b|c\nd|e\n",
        "module|protein\nM1|a\nM1|b\nM1|c\nM2|d\nM2|e\n",
        "one|first set|a|b|c\ntwo|second set|d|e\n",
    ] {
        assert_reads("a", form, read, "a-b 1.00, a-c 1.00, b-c 1.00, d-e 1.00");
    }
    assert_reads(
        "a",
        "a|b|c\nd|e|f\n",
        |source| {
            read(&source.clone().with("format", Some("lines")))
                .map(|edges| edges.split(", ").count())
        },
        6,
    );
}

#[test]
fn bad_weights_are_refused_by_line() {
    for (weight, problem) in [
        ("nan", "not a number"),
        ("-1", "negative"),
        ("inf", "not a number"),
        ("high", "not a number"),
    ] {
        assert_refused(
            read(&file("a.tsv", &format!("a|b|1\nb|c|{weight}\nc|d|2\n"))),
            &["a.tsv, line 2", problem],
        );
    }
    assert_refused(read(&file("a", "bait|prey|p-value\na|b|0.01\n")), &["'p-value'", "::score="]);
    assert_refused(read(&file("a", "protein_a|protein_b\n")), &["no usable row"]);
    assert_refused(read(&file("a::taxon=7", "a|b\n")), &["no option 'taxon'"]);
}

#[test]
fn string_channels_recombine_around_the_prior() {
    assert_reads("a", STRING, read, "a-b 0.74, a-c 0.30");
    assert_reads("a::channels=experiments,textmining", STRING, read, "a-b 0.74, a-c 0.30");
    assert_reads("a::channels=-textmining", STRING, read, "a-b 0.50");
    for least in ["400", "0.4"] {
        assert_eq!(
            read(&file(&format!("a::min={least}"), &STRING.replace('|', " "))).unwrap(),
            "a-b 0.74"
        );
    }
    assert_refused(
        read(&file("a::channels=homology", STRING)),
        &["no channel 'homology'", "experiments"],
    );
}

#[test]
fn databases_give_physical_pairs_of_one_taxon() {
    assert_reads("a", &mitab(), read, "P00001-P00002 1.00, P00001-P00003 1.00");
    assert_reads("a::method=MI:0018", &mitab(), read, "P00001-P00002 1.00");
    assert_reads("a", BIOGRID, read, "a-b 1.00, a-c 1.00");
    assert_reads("a::taxon=8", BIOGRID, read, "x-y 1.00");
    assert_reads("a::taxon=7::publication=11", BIOGRID, read, "a-b 1.00");
    assert_reads("a::method=-two hybrid", BIOGRID, read, "a-c 1.00");
}

#[test]
fn dropped_rows_are_counted() {
    let run = Run::silent();
    read_network(&file("a", "a|b|1\nb|a|2\nc|c|1\nc|d|0\n#c|e|1\n#N/A|e|1\ne|f|\n"), &run).unwrap();
    let reading = run.journal().inputs.remove(0);
    assert_eq!(
        (reading.rows_used, Vec::from_iter(reading.rows_dropped)),
        (
            1,
            vec![
                ("comment", 1),
                ("missing weight", 1),
                ("no partner", 1),
                ("repeated pair", 1),
                ("self-pair", 1),
                ("zero weight", 1)
            ]
        )
    );
}

#[test]
fn adjacency_matrices_are_networks() {
    for form in [
        "|a|b|c\na|1|0.5|0\nb|0.5|1|0.25\nc|0|0.25|1\n",
        "a|b|c\na|NA|0.5|0\nb|NA|NA|0.25\nc|NA|NA|NA\n",
        "id|name|a|b|c\nP1|a|0|0|0\nP2|b|0.5|0|0\nP3|c|0|0.25|0\n",
    ] {
        assert_reads("a", form, read, "a-b 0.50, b-c 0.25");
    }
    let numbered = "1|2|3\n1|3|1\n2|3|1\n3|4|1\n4|5|1\n";
    assert_reads("a", numbered, read, "1-2 3.00, 1-3 1.00, 2-3 1.00, 3-4 1.00, 4-5 1.00");
}

#[test]
fn a_header_of_unknown_words_is_no_pair() {
    let pairs: String = (0..12).map(|i| format!("b{i}|c{i}\n")).collect();
    assert_reads("a", &format!("left|right\n{pairs}"), read, read(&file("a", &pairs)).unwrap());
}

#[test]
fn three_ids_a_row_are_not_guessed_at() {
    let text = "a1|b1|c1\na2|b2|c2\na3|b3|c3\n";
    assert_refused(read(&file("a", text)), &["line 1", "'c1'", "::format=lines"]);
    let pairs = |name| read(&file(name, text)).unwrap().split(", ").count();
    assert_eq!((pairs("a::format=lines"), pairs("a::format=edges")), (9, 3));
}

#[test]
fn a_matrix_that_is_not_square_is_no_list_of_pairs() {
    let rows: String = (0..12).map(|i| format!("p{i}{}\n", "|1".repeat(12))).collect();
    let header: String = (0..12).map(|i| format!("|p{i}")).collect();
    let misspelled = format!("{}\n{rows}", header.replace("p7", "q7"));
    assert_refused(read(&file("a", &misspelled)), &["line 9", "'p7'", "no column"]);
    let preys = format!("bait{}\n{rows}", header.replace('p', "x"));
    assert_refused(read(&file("a", &preys)), &["table of numbers", "square matrix"]);
}

#[test]
fn the_order_of_rows_never_matters() {
    let pairs = |rest: &'static str| (0..300).map(move |i| format!("a{i}|b{i}{rest}\n"));
    for (header, last, edges) in [
        ("", pairs("").chain(["c1|c2|c3\n".into()]), Some(303)),
        ("", pairs("").chain(["c1|c2|0.5\n".into()]), None),
        ("", pairs("|1").chain(["c1|c2|0\n".into()]), Some(300)),
        ("bait|prey|saint\n", pairs("|1").chain(["c1|c2|0.01\n".into()]), Some(301)),
        ("bait|prey|odd\n", pairs("|1").chain(["c1|c2|0.01\n".into()]), None),
        ("bait|prey|score\n", pairs("|NA").chain(["c1|c2|1\n".into()]), None),
        ("node1|node2|combined_score\n", pairs("|1").chain(["c1|c2|500\n".into()]), Some(301)),
    ] {
        let rows: Vec<String> = last.collect();
        let [up, down] = [rows.concat(), rows.into_iter().rev().collect()]
            .map(|rows| read(&file("a", &format!("{header}{rows}"))).ok());
        assert_eq!(up, down, "{header}");
        assert_eq!(up.map(|found| found.split(", ").count()), edges, "{header}");
    }
}

#[test]
fn p_values_and_distances_are_refused_or_converted() {
    for text in [
        "a|b|1e-30\nb|c|0.1\n",
        "bait|prey|FDR\na|b|1e-30\nb|c|0.1\n",
        "a|b|score\nx|y|1e-30\ny|z|0.1\n",
    ] {
        assert_refused(read(&file("a", text)), &["less means stronger", "::weights=p-values"]);
        assert!(read(&file("a::weights=e-values", text)).unwrap().contains(" 30.00, "));
    }
    let distances = "source|target|pae\na|b|3\nb|c|19\n";
    assert_refused(read(&file("a", distances)), &["'pae'", "distances"]);
    assert_reads("a::weights=distances", distances, read, "a-b 0.25, b-c 0.05");
    assert_reads("a", "bait|prey|score_value\na|b|30\n", read, "a-b 30.00");
    assert_refused(read(&file("a", "bait|prey|best_e_value\na|b|0.1\n")), &["less means stronger"]);
    assert_reads("a", "bait|prey|-log10(p)\na|b|30\n", read, "a-b 30.00");
}

#[test]
fn other_tables_are_no_networks() {
    for (text, words) in [
        (crate::tables::GFF, "a GFF file"),
        (crate::annotations::EMAPPER, "eggNOG-mapper"),
        ("protein|name|families|description\np1|abcA|K00001|enzyme\n", "::partners="),
        ("p1|K00001\np2|K00002\n", "table of names, families"),
        ("b0001|thrL\nb0002|thrA\n", "table of names, families"),
        ("a_rep1|a|b|20\na_rep2|a|c|7\n", "::partners=2,3::score=4"),
        ("<!DOCTYPE html>\n<p>Not found</p>\n", "HTML"),
    ] {
        assert_refused(read(&file("a", text)), &[words]);
    }
    assert_reads("a::partners=2,3::score=4", "a_rep1|a|b|20\n", read, "a-b 20.00");
}

#[test]
fn a_reading_names_its_columns() {
    let run = Run::silent();
    read_network(&file("a", "year|bait|prey|score|note\n2001|a|b|2|x\n"), &run).unwrap();
    let journal = run.journal();
    assert_eq!(
        journal.describe_inputs(|_| true),
        ["a as edges (partners: bait, prey; weight: score): 1 row used"]
    );
    assert_eq!(journal.inputs[0].columns_ignored, ["year", "note"]);
}

#[test]
fn dosage_and_rna_rows_are_no_binding() {
    let rna = "5|a|e|Affinity Capture-RNA|physical|PUBMED:11|7|7\n";
    assert_reads("a", &(BIOGRID.to_string() + rna), read, "a-b 1.00, a-c 1.00");
    let row = |partner: &str, kind: &str| {
        format!(
            "uniprotkb:P00001|uniprotkb:{partner}|-|-|-|-|-|-|-|taxid:7|taxid:7|psi-mi:\"{kind}\"|-|-|-\n"
        )
    };
    assert_reads(
        "a",
        &(row("P00002", "MI:0407") + &row("P00003", "MI:2378")),
        read,
        "P00001-P00002 1.00",
    );
}

#[test]
fn graphml_names_its_nodes_by_protein() {
    let graph = |attribute: &str| {
        format!(
            r#"<?xml version="1.0"?><graphml><key id="k" for="node" attr.name="{attribute}"/>
            <key id="w" for="edge" attr.name="weight"/><graph>
            <node id="n0"><data key="k">a&amp;b</data></node><node id="n1"><data key="k">c</data></node>
            <edge source="n0" target="n1"><data key="w">0.5</data></edge></graph></graphml>"#
        )
    };
    for attribute in ["protein", "name"] {
        assert_eq!(read(&file("a", &graph(attribute))).unwrap(), "a&b-c 0.50");
    }
    assert_refused(
        read(&file("a", &graph("name").replace("</graph></graphml>", ""))),
        &["cut off"],
    );
}

#[test]
fn a_zip_archive_gives_its_only_file_or_the_chosen_one() {
    let archive = |options: &str, names: &[&str]| {
        let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for name in names {
            writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut writer, format!("{name}1\t{name}2\n").as_bytes())
                .unwrap();
        }
        read(&Source {
            bytes: Some(writer.finish().unwrap().into_inner().into()),
            ..options.parse().unwrap()
        })
    };
    assert_eq!(archive("a", &["x"]).unwrap(), "x1-x2 1.00");
    assert_eq!(archive("a::file=y", &["x", "y"]).unwrap(), "y1-y2 1.00");
    assert_refused(archive("a", &["x", "y"]), &["2 files", "::file="]);
}

#[test]
fn headers_of_r_pandas_and_other_tools_are_no_pairs() {
    for header in [
        "0|1|2",
        "V1|V2|V3",
        "TF|target|importance",
        "fromNode|toNode|weight",
        "chain1|chain2|score",
    ] {
        assert_reads(
            "a",
            &format!("{header}\nxa|xb|0.5\nxb|xc|1\n"),
            read,
            "xa-xb 0.50, xb-xc 1.00",
        );
    }
    for header in ["|0|1", "|V1|V2", "V1|V2"] {
        assert_reads("a", &format!("{header}\n1|xa|xb\n2|xb|xc\n"), read, "xa-xb 1.00, xb-xc 1.00");
    }
    assert_reads("a", "Complex|Subunit 1|Subunit 2\nfirst one|xa|xb\n", read, "xa-xb 1.00");
    assert_reads("a", "complex|subunits\nfirst one|xa,xb\n", read, "xa-xb 1.00");
    assert_refused(read(&file("a", "xa|xb|n.d.\nxa|xb|0.5\nxb|xc|1\n")), &["line 1", "'n.d.'"]);
}

#[test]
fn doubtful_weights_are_asked_about_and_the_answer_works() {
    for (text, option) in [
        ("a|b|{'score': 1}\nb|c|{'score': 0}\n", "score=score"),
        ("protein1|protein2|interacts\na|b|True\nb|c|False\n", "score=interacts"),
        ("a|b|1\nb|c|-0.2\n", "min=0"),
        ("# A|B|pae\na|b|0\n", "weights=distances"),
    ] {
        assert_refused(read(&file("a", text)), &[option.split('=').next().unwrap()]);
        assert_reads(&format!("a::{option}"), text, read, "a-b 1.00");
    }
    let all_pairs = |within: f64, between: f64| {
        let pairs = (0..6).flat_map(|a| (a + 1..6).map(move |b| (a, b)));
        let rows = pairs
            .map(|(a, b)| format!("p{a}|p{b}|{}\n", if a / 3 == b / 3 { within } else { between }));
        read(&file("a", &rows.collect::<String>()))
    };
    assert_refused(all_pairs(0.1, 0.95), &["look like distances"]);
    assert!(all_pairs(0.95, 0.1).is_ok());
}
