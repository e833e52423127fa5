//! Gene order, existing knowledge and other models in `predict`.

use std::collections::BTreeSet;

use crate::{Bench, Row};

const STORED: &str = "--model in/model --classifier in/classifier";
const LABELS: &str = "--direct in/direct.tsv --indirect in/indirect.tsv";

fn pair(row: &Row) -> [String; 2] {
    ["protein_a", "protein_b"].map(|column| row[column].clone())
}

/// The share of the listed pairs that truly interact.
fn precision(bench: &Bench, folder: &str) -> f64 {
    let truth = ["in/direct.tsv", "in/indirect.tsv"].map(|name| bench.table(name)).concat();
    let truth: BTreeSet<_> = truth.iter().map(pair).collect();
    let found = bench.table(&format!("{folder}/interactions.tsv"));
    found.iter().filter(|row| truth.contains(&pair(row))).count() as f64 / found.len() as f64
}

#[test]
fn a_gene_without_an_annotation_row_gets_its_operon_as_partners() {
    let bench = Bench::new();
    bench.run(&format!("scales predict in/proteome.tsv --gff in/genome.gff3 {STORED} -o whole"));
    let whole = bench.table("whole/interactions.tsv");
    let is_coupled = |row: &&Row| row["genes_apart"] == "1.0" && row["gene_order"].as_str() > "0.8";
    let [lost, mate] = pair(whole.iter().find(is_coupled).unwrap());
    bench.run(&format!("grep -v {lost} in/proteome.tsv > gapped"));

    let query = format!("scales predict gapped --gff in/genome.gff3 {STORED} --query {lost}");
    assert!(bench.run(&format!("{query} --top 3 -o out")).contains("coding genes"));
    let found = bench.table("out/interactions.tsv");
    let row = found.iter().find(|row| pair(row).contains(&mate)).unwrap();
    assert_eq!([&row["cooccurrence"], &row["r_pathway"], &row["genes_apart"]], ["", "", "1.0"]);
    assert_eq!(bench.table("out/proteins.tsv").len(), bench.table("whole/proteins.tsv").len());
    bench.refuse(&format!("{query} --without order,knowledge"), &["knows nothing of it"]);
}

#[test]
fn evidence_that_is_left_out_has_no_effect() {
    let bench = Bench::new();
    let predict = format!("scales predict in/proteome.tsv {STORED} --top 3000");
    let printed = bench.run(&format!("{predict} --gff in/genome.gff3 -o all"));
    assert!(printed.contains("trained on proteome. This genome is that one"), "{printed}");
    bench.run(&format!("{predict} --gff in/genome.gff3 --without order,knowledge -o first"));
    bench.run(&format!("{predict} --without order --without knowledge -o second"));
    bench.assert_same("first", "second");
    let has = |folder: &str, column: &str| {
        bench.table(&format!("{folder}/interactions.tsv")).iter().any(|row| !row[column].is_empty())
    };
    for column in ["gene_order", "genes_apart", "known_binding"] {
        assert!(has("all", column) && !has("first", column), "{column}");
    }
    for row in bench.table("first/interactions.tsv") {
        let [alone, joined] =
            ["cooccurrence", "probability"].map(|own| row[own].parse::<f64>().unwrap());
        assert!((alone - joined).abs() < 1e-3);
    }
}

#[test]
fn numbers_give_the_order_only_if_neighbours_cooccur() {
    let bench = Bench::new();
    let predict = format!("{STORED} --without knowledge");
    assert!(
        bench
            .run(&format!("scales predict in/proteome.tsv {predict} -o kept"))
            .contains("order was taken")
    );
    assert!(bench.table("kept/interactions.tsv").iter().any(|row| row["genes_apart"] == "1.0"));
    let scatter =
        r#"awk -F'\t' -v OFS='\t' 'NR > 1 {$1 = "X_" 5 * (NR * 383 % 1009)} 1' in/proteome.tsv"#;
    let printed = bench.run(&format!("{scatter} | scales predict - {predict} -o scattered"));
    assert!(printed.contains("order could not be taken"), "{printed}");
    assert!(
        bench.table("scattered/interactions.tsv").iter().all(|row| row["gene_order"].is_empty())
    );
}

/// The list of all pairs prunes nothing, so it is the naive twin of the others.
#[test]
fn short_lists_and_queries_agree_with_the_list_of_all_pairs() {
    let bench = Bench::new();
    bench.run("awk 'NR % 7 != 3' in/proteome.tsv > gapped");
    let list = |options: &str| {
        bench.run(&format!(
            "scales predict gapped --gff in/genome.gff3 {STORED} --no-report {options} -o out"
        ));
        bench.table("out/interactions.tsv")
    };
    let all = list("--top 50000000");
    assert_eq!(all.iter().map(pair).collect::<BTreeSet<_>>().len(), all.len());
    assert_eq!(list("--top 700"), all[..700]);
    let called = all.iter().filter(|row| row["class"] != "none");
    assert!(list("").iter().map(pair).eq(called.map(pair)));
    let uncovered =
        bench.table("out/proteins.tsv").into_iter().find(|row| row["families"].is_empty());
    for query in [all[0]["protein_a"].clone(), uncovered.unwrap()["protein"].clone()] {
        let own = all.iter().filter(|row| pair(row).contains(&query)).take(3);
        assert_eq!(list(&format!("--query {query} --top 3")), own.cloned().collect::<Vec<_>>());
    }
}

#[test]
fn a_draft_of_many_contigs_has_no_neighbours_across_them() {
    let bench = Bench::new();
    bench.run(r#"awk -F'\t' -v OFS='\t' '$3 == "CDS" {$1 = "contig" int($4 / 3000)} 1' in/genome.gff3 > draft"#);
    bench.run(&format!("scales predict in/proteome.tsv --gff draft {STORED} --top 5000 -o out"));
    let apart: BTreeSet<_> =
        bench.table("out/interactions.tsv").iter().map(|row| row["genes_apart"].clone()).collect();
    assert!(apart.contains("1.0") && !apart.contains("5.0"), "{apart:?}");
}

#[test]
fn a_batch_finds_each_genome_its_own_genes() {
    let bench = Bench::new();
    bench.run("mkdir genomes genes && for g in a b c; do cp in/proteome.tsv genomes/${g}_protein.tsv; done");
    bench.run(
        "cp in/genome.gff3 genes/A_genomic.gff && sed s/simp/x/g in/genome.gff3 > genes/b.gff3",
    );
    bench.run(&format!("scales predict in/proteome.tsv --gff in/genome.gff3 {STORED} -o one"));
    bench.expect(1, &format!("scales predict genomes --gff genes {STORED} -o many"));
    bench.assert_same("one", "many/a_protein");
    let statuses = bench.text("many/batch.tsv");
    assert!(
        statuses.contains("same assembly") && statuses.contains("no file for 'c'"),
        "{statuses}"
    );
}

#[test]
fn a_classifier_that_was_trained_across_models_serves_a_new_one() {
    let bench = Bench::new();
    for (name, rows) in [("odd", "NR % 2"), ("most", "NR % 4"), ("few", "NR % 4 == 1")] {
        bench.run(&format!("awk '{rows}' in/counts.tsv | scales fit - -o {name}"));
    }
    bench.run(&format!("scales train in/proteome.tsv --model in/model --also-model odd {LABELS} --organism Simulata -o own"));
    let predict = "scales predict in/proteome.tsv --without order,knowledge --top 300";
    assert!(
        bench
            .run(&format!("{predict} --model most --classifier own -o first"))
            .contains("Simulata")
    );
    bench.run(&format!("{predict} --model most --classifier own -o cached"));
    bench.assert_same("first", "cached");
    assert!(precision(&bench, "first") > 0.9, "{}", precision(&bench, "first"));
    bench.refuse(&format!("{predict} --model few --classifier own"), &["genomes", "needs 200"]);
    bench.refuse(&format!("{predict} --model most --classifier in/classifier"), &["another model"]);

    assert!(bench.run(&format!("{predict} --model in/model -o builtin")).contains("K-12.\n"));
    assert!(precision(&bench, "builtin") > 0.9, "{}", precision(&bench, "builtin"));
}

#[test]
fn an_evaluation_reports_each_line_apart() {
    let bench = Bench::new();
    let evaluate = format!(
        "scales evaluate features in/proteome.tsv --gff in/genome.gff3 --model in/model {LABELS}"
    );
    bench.run(&format!("{evaluate} --compare predictor,with-knowledge,cooccurrence,order -o out"));
    let [joined, knowing, alone, order] = ["predictor", "with-knowledge", "cooccurrence", "order"]
        .map(|feature| bench.figure("out/scores.tsv", &[feature, "direct"], "average_precision"));
    assert!(joined > alone && joined > order && order > 0.1, "{joined} {alone} {order}");
    assert!(knowing > alone, "{knowing} {alone}");
}

#[test]
fn a_genome_too_large_to_scan_whole_trains_a_calibrated_classifier() {
    let bench = Bench::new();
    bench.run("scales simulate --genomes 250 --families 6000 --no-report -o large");
    bench.run("scales fit large/counts.tsv --min-prevalence 0 -o model");
    let labels = LABELS.replace("in/", "large/");
    bench.run(&format!("scales train large/proteome.tsv --model model {labels} -o classifier"));
    bench.run("scales predict large/proteome.tsv --model model --classifier classifier -o out");
    let truth = ["large/direct.tsv", "large/indirect.tsv"].map(|name| bench.table(name)).concat();
    let truth: BTreeSet<_> = truth.iter().map(pair).collect();
    let found = bench.table("out/interactions.tsv");
    let right = found.iter().filter(|row| truth.contains(&pair(row))).count() as f64;
    let expected: f64 = found.iter().map(|row| row["probability"].parse::<f64>().unwrap()).sum();
    assert!(right > 0.5 * truth.len() as f64 && (expected / right - 1.0).abs() < 0.2);
}

#[test]
fn a_query_may_be_a_product_or_lack_its_version() {
    let bench = Bench::new();
    bench.run(r#"awk 'BEGIN { FS = OFS = "\t" } NR == 1 { print $0, "description" } NR > 1 { $1 = $1 ".1"; print $0, "pump part " NR - 1 }' in/proteome.tsv > genome"#);
    let query = "scales hierarchy genome --model in/model -q";
    for name in ["simp00002", "'Pump part 2'"] {
        assert!(bench.run(&format!("{query} {name} -o out")).contains("with simp00002.1 across"));
    }
    bench.refuse(&format!("{query} 'part 2'"), &["Did you mean", "simp00002.1, pump part 2"]);
}

#[test]
fn only_rare_words_of_function_are_shared_names() {
    let bench = Bench::new();
    let description = r#"NR == 1 ? "description" : NR < 4 ? "luciferase " NR : NR < 6 ? "w" NR "x alpha chain" : NR < 50 ? "synthase" : "v" NR "x""#;
    bench.run(&format!(r#"awk '{{print $0 "\t" ({description})}}' in/proteome.tsv > genome"#));
    bench.run("scales predict genome --model in/model --top 1000000 -o out");
    let pairs = bench.table("out/interactions.tsv");
    let shared =
        pairs.iter().filter(|row| row["shared_names"].parse::<f32>().is_ok_and(|own| own > 0.0));
    assert_eq!(Vec::from_iter(shared.map(pair)), [["simp00001", "simp00002"]]);
}
