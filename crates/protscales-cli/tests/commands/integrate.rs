use crate::Bench;

pub const SCREENS: &str = "scales complexes --source good=in/screen_good.tsv --source fair=in/screen_fair.tsv --source poor=in/screen_poor.tsv";

fn composite(bench: &Bench, folder: &str) -> f64 {
    bench.run(&format!(
        "scales evaluate modules {folder}/modules.tsv --reference in/complexes.tsv -o scored"
    ));
    bench.figure("scored/scores.tsv", &[], "composite")
}

#[test]
fn integration_ranks_the_screens_and_beats_the_best_alone() {
    let bench = Bench::new();
    bench.run(&format!("{SCREENS} --expression in/expression.tsv --modules in/pathways.tsv --reference in/complexes.tsv --unused in/direct.tsv --iterations 200 -o out"));
    let weight = |source| bench.figure("out/weights.tsv", &[source], "weight");
    assert!(weight("good") > weight("fair") && weight("fair") > weight("poor"));
    bench.run("scales cluster in/screen_good.tsv --method mcl -o alone");
    assert!(composite(&bench, "out") > composite(&bench, "alone"));
    assert!(bench.figure("out/trace.tsv", &["modules"], "score") > 0.0);
    assert!(bench.figure("out/unused.tsv", &[], "share") > 0.6);
    assert!(bench.table("out/known.tsv").iter().any(|row| row["fate"] == "recovered"));
}

#[test]
fn the_paper_preset_is_plain_naive_bayes() {
    let bench = Bench::new();
    bench.run(&format!("{SCREENS} --preset paper --fixed good=0.5 --fixed fair=0.2 --modules in/complexes.tsv --iterations 20 -o out"));
    assert!((bench.figure("out/network.tsv", &["fair,good"], "confidence") - 0.6).abs() < 1e-6);
    assert!(bench.figure("out/weights.tsv", &["poor"], "weight") < 0.2);
}

#[test]
fn a_source_within_a_fixed_one_cannot_be_determined() {
    let printed = Bench::new().run("scales complexes --source all=in/screen_good.tsv --source part=in/screen_good.tsv --fixed all=1 --modules in/complexes.tsv --iterations 30 -o out");
    assert!(printed.contains("cannot be determined, since all has"), "{printed}");
}

#[test]
fn a_proteome_alone_gives_complexes() {
    let bench = Bench::new();
    let proteome =
        "scales complexes --proteome in/proteome.tsv --model in/model --classifier in/classifier";
    bench.run(&format!("{proteome} --gff in/genome.gff3 -o out"));
    assert!(composite(&bench, "out") > 2.5);
    bench.run(&format!("{proteome} --no-prediction --gff in/genome.gff3 -o neighbours"));
    assert!(composite(&bench, "neighbours") > 0.5, "{}", composite(&bench, "neighbours"));
    bench.run(
        "sed s/simp/other/g in/proteome.tsv > theirs && sed s/simp/other/g in/direct.tsv > pairs",
    );
    bench.run(&format!(
        "{proteome} --no-prediction --transfer x=pairs --transfer-proteome x=theirs -o carried"
    ));
    assert!(composite(&bench, "carried") > 2.5);
}

#[test]
fn clusters_do_not_depend_on_row_order() {
    let bench = Bench::new();
    for method in ["--inflation 2,4", "--method overlap"] {
        bench.run(&format!("scales cluster in/screen_fair.tsv {method} -o first"));
        bench.run(&format!("tail -n +2 in/screen_fair.tsv | sort -r | awk '{{print $2, $1}}' | scales cluster - {method} -o second"));
        bench.assert_same("first", "second");
    }
}

#[test]
fn letter_case_does_not_split_a_protein() {
    assert!(
        Bench::new()
            .run("printf 'abcA abcB\\nABCB abcC\\n' | scales cluster - -o out")
            .contains("1 module of 3 proteins")
    );
}

#[test]
fn bad_sources_are_refused() {
    let bench = Bench::new();
    bench.refuse(SCREENS, &["independent data", "--expression", "--fixed"]);
    bench.refuse(&format!("{SCREENS} --fixed best=1"), &["'best'", "fair, good, poor"]);
    bench.refuse(
        "echo 'x y' | scales complexes --source s=- --gff in/genome.gff3",
        &["0 of 2", "'x'"],
    );
    bench.refuse(&format!("{SCREENS} --source GOOD=in/direct.tsv"), &["two sources"]);
    bench.expect(2, &format!("{SCREENS} --model in/model -o refused"));
    bench.refuse("echo 'x x' | scales cluster -", &["no usable row", "self-pair"]);
}

#[test]
fn a_complex_is_not_recovered_by_the_few_subunits_that_a_screen_saw() {
    let bench = Bench::new();
    bench.run(
        "echo 'a b' > screen && printf 'big\\t-\\ta\\tb\\tc\\td\\te\\tf\\tg\\th\\n' > known.gmt",
    );
    bench.run("scales complexes --source s=screen --fixed s=0.05 --reference known.gmt -o out");
    assert_eq!(bench.figure("out/known.tsv", &["partial", "8"], "overlap"), 0.25);
}

#[test]
fn files_of_one_name_take_their_folders() {
    let bench = Bench::new();
    bench.run(
        "scales cluster in/screen_good.tsv -o good && scales cluster in/screen_poor.tsv -o poor",
    );
    bench.run("scales evaluate modules good/modules.tsv poor/modules.tsv --reference in/complexes.tsv -o out");
    let composite = |input| bench.figure("out/scores.tsv", &[input], "composite");
    assert!(composite("good") > composite("poor"));
}

#[test]
fn a_few_heavy_edges_leave_the_other_modules_alone() {
    let bench = Bench::new();
    bench.run(r"tail -n +2 in/screen_fair.tsv | sed 's/$/\t1/' > plain && (cat plain; printf 'x1\tx2\t50\ny1\ty2\t9000\n') > heavy");
    let members = |name: &str| {
        bench.run(&format!("scales cluster {name} -o out >/dev/null 2>&1; grep simp out/modules.gmt | cut -f 3- | sort"))
    };
    assert!(members("plain").lines().count() > 50);
    assert_eq!(members("plain"), members("heavy"));
}

#[test]
fn our_graphml_gives_the_modules_that_it_was_written_from() {
    let bench = Bench::new();
    bench.run(
        "scales cluster in/direct.tsv -o first && scales cluster first/network.graphml -o second",
    );
    bench.assert_same("first", "second");
    assert!(bench.text("first/network.graphml").contains(r#"attr.name="protein""#));
}

#[test]
fn a_complex_is_not_missed_when_a_large_module_holds_most_of_it() {
    let bench = Bench::new();
    bench.run("(seq -f m%g -s ' ' 30; echo e1 x1) > screen && printf 'four\\t-\\tm1\\tm2\\tm3\\te1\\n' > known.gmt");
    bench.run("scales complexes --source s=screen --reference known.gmt -o out");
    assert_eq!(bench.figure("out/known.tsv", &["partial"], "shared"), 3.0);
}

#[test]
fn without_known_complexes_co_expression_must_beat_chance() {
    let bench = Bench::new();
    bench.run("scales complexes --source s=in/screen_poor.tsv --expression in/expression.tsv --iterations 5 -o out");
    let record: serde_json::Value = serde_json::from_str(&bench.text("out/run.json")).unwrap();
    let threshold = record["results"]["coexpression_threshold"].as_f64().unwrap();
    // With 40 samples, a twentieth of unrelated pairs pass 0.26.
    assert!((0.22..0.32).contains(&threshold), "{threshold}");
}

#[test]
fn an_ontology_that_is_tuned_against_also_names_the_terms() {
    let bench = Bench::new();
    bench.run(r#"cut -f1,2 in/complexes.tsv | awk -F '\t' 'NR > 1 { if (!($1 in n)) n[$1] = ++c; print $2 "\tGO:99" sprintf("%05d", n[$1]) }' > terms"#);
    bench.run(r#"(echo format-version: 1.2; cut -f2 terms | sort -u | awk '{ print "\n[Term]\nid: " $1 "\nname: machine " NR }') > go.obo"#);
    bench.run("scales complexes --source a=in/screen_good.tsv --go terms --go go.obo --iterations 20 -o out");
    assert!(bench.table("out/enrichment.tsv")[0]["term_name"].starts_with("machine"));
}
