use std::collections::BTreeSet;

use crate::Bench;

const LABELLED: &str =
    "in/proteome.tsv --model in/model --direct in/direct.tsv --indirect in/indirect.tsv";

#[test]
fn a_hierarchy_recovers_planted_modules_and_nests() {
    let bench = Bench::new();
    bench.run("scales hierarchy in/proteome.tsv --model in/model --terms in/pathways.tsv -o out");
    bench.run("scales evaluate hierarchy out/modules.tsv --reference in/complexes.tsv -o scored");
    assert!(bench.figure("scored/scores.tsv", &[], "fraction_matched") > 0.7);
    let rows = bench.table("out/modules.tsv");
    for row in rows.iter().filter(|row| !row["parent"].is_empty()) {
        assert!(rows.iter().any(|other| other["module"] == row["parent"] && other["protein"] == row["protein"]));
    }
    assert!(rows.iter().any(|row| row["label"].starts_with("simulated pathway")));
    assert!(rows.iter().any(|row| row["only_paralogs"] == "true"));
}

#[test]
fn planted_modules_have_more_support_than_chance_ones() {
    let bench = Bench::new();
    bench.run("scales hierarchy in/proteome.tsv --model in/model --terms in/pathways.tsv --threshold 0.3 --stability 10 -o out");
    let rows = bench.table("out/modules.tsv");
    let planted: BTreeSet<_> =
        bench.table("in/pathways.tsv").into_iter().map(|row| row["protein"].clone()).collect();
    let support = |is_planted: bool| {
        let own = rows.iter().filter(|row| {
            row["only_paralogs"] == "false" && planted.contains(&row["protein"]) == is_planted
        });
        let supports: Vec<f64> = own.map(|row| row["support"].parse().unwrap()).collect();
        supports.iter().sum::<f64>() / supports.len() as f64
    };
    assert!(support(true) > 0.8 && support(false) < 0.6, "{} {}", support(true), support(false));
}

#[test]
fn probabilities_are_calibrated_on_unseen_families() {
    let bench = Bench::new();
    bench.run(&format!("scales evaluate features {LABELLED} --compare predictor -o out"));
    for class in ["any", "direct"] {
        let (mut predicted, mut observed) = (0.0, 0.0);
        for row in bench.table("out/calibration.tsv").iter().filter(|row| row["class"] == class) {
            let [pairs, own, found] =
                ["pairs", "predicted", "observed"].map(|name| row[name].parse::<f64>().unwrap());
            assert!(pairs < 50.0 || (own - found).abs() < 0.12, "{row:?}");
            (predicted, observed) = (predicted + pairs * own, observed + pairs * found);
        }
        assert!((0.8..1.25).contains(&(predicted / observed)), "{class}: {predicted} {observed}");
    }
}

#[test]
fn a_query_lists_every_pair_once() {
    let bench = Bench::new();
    bench.run("scales hierarchy in/proteome.tsv --model in/model --query SIMP00001 -o out");
    let (proteins, depths) = (bench.table("out/proteins.tsv"), bench.table("out/depths.tsv"));
    assert_eq!(
        (proteins[0]["protein"].as_str(), depths.len()),
        ("simp00001", proteins.len() * (proteins.len() - 1) / 2)
    );
    assert!(
        depths.iter().any(|row| row["shared_family"] == "true" && row["protein_a"] == "simp00001")
    );
    assert_eq!(bench.text("out/tree.nwk").matches("simp").count(), proteins.len());
    bench.refuse(
        "scales hierarchy in/proteome.tsv --model in/model --query simq00001",
        &["Did you mean one of these?\n  simp00001"],
    );
}

#[test]
fn results_depend_on_neither_threads_nor_row_order() {
    let bench = Bench::new();
    bench.run("(head -1 in/counts.tsv; tail -n +2 in/counts.tsv | sort -r) | scales fit - --threads 3 -o model && cmp model in/model");
    bench.run(&format!(
        "scales train {LABELLED} --gff in/genome.gff3 --threads 3 -o classifier && cmp classifier in/classifier"
    ));
    for threads in [1, 3] {
        bench.run(&format!("scales predict in/proteome.tsv --model model --classifier classifier --threads {threads} -o on{threads}"));
    }
    bench.assert_same("on1", "on3");
}

#[test]
fn small_and_foreign_inputs_are_refused() {
    let bench = Bench::new();
    bench.refuse("head -21 in/counts.tsv | scales fit -", &["20 genomes", "add more"]);
    bench.refuse(
        "sed s/simf/other/ in/proteome.tsv | scales hierarchy - --model in/model",
        &["'simf0", "'other0"],
    );
    bench.refuse(
        "head -c 9000 in/model > cut && scales hierarchy in/proteome.tsv --model cut",
        &["cut off"],
    );
    bench.refuse(
        "scales hierarchy in/proteome.tsv --model in/counts.tsv",
        &["not a protscales model"],
    );
    bench.refuse(
        "scales hierarchy in/proteome.tsv --model in/classifier",
        &["is a classifier, not a model"],
    );
    bench.refuse(r#"LC_ALL=C sed '1s/format_version\\":2/format_version\\":9/' in/model > new && scales hierarchy in/proteome.tsv --model new"#, &["version 9", "upgrade"]);
    bench.refuse("head -300 in/counts.tsv | scales fit - -o other && scales predict in/proteome.tsv --model other --classifier in/classifier", &["another model"]);
}

#[test]
fn bad_benchmarks_are_explained() {
    let (bench, train) = (
        Bench::new(),
        "scales train in/proteome.tsv --model in/model --indirect in/indirect.tsv --direct -",
    );
    bench.refuse(
        &format!("sed s/simp/x/g in/direct.tsv | {train}"),
        &["0 of", "'x00001'", "'simp00001'"],
    );
    bench.refuse(&format!("head -4 in/direct.tsv | {train}"), &["only 3 direct pairs"]);
    assert!(
        bench
            .run(&format!("(cat in/direct.tsv; sed -n 2p in/indirect.tsv) | {train} -o out"))
            .contains("1 pairs are given as both")
    );
}

#[test]
fn the_predictor_beats_its_controls_on_unseen_families() {
    let bench = Bench::new();
    bench.run(&format!(
        "scales evaluate features {LABELLED} --scores good=in/screen_good.tsv -o out"
    ));
    let precision =
        |feature| bench.figure("out/scores.tsv", &[feature, "any"], "average_precision");
    assert!(precision("predictor") > 0.8 && precision("predictor") > precision("jaccard"));
    assert!(precision("prevalence") < 0.2 && precision("good") < 0.5);
    bench.run(&format!("scales evaluate features {LABELLED} --split pairs --repeats 2 --compare bands --benchmark in/direct.tsv -o out"));
    assert!(bench.figure("out/scores.tsv", &["direct"], "median_f_score") > 0.5);
    assert!(bench.figure("out/benchmarks.tsv", &[], "called") > 0.0);
}

#[test]
fn both_classifiers_call_planted_pairs_and_list_paralogs_apart() {
    let bench = Bench::new();
    bench.run(&format!("scales train {LABELLED} --preset paper --forests 3 -o forests"));
    for classifier in ["forests", "in/classifier"] {
        let predict =
            format!("scales predict in/proteome.tsv --model in/model --classifier {classifier}");
        bench.run(&format!("{predict} -o out && {predict} --top 5000 -o top"));
        bench.run("scales evaluate prediction out/interactions.tsv --benchmark in/pathways.tsv --cuts 0 -o scored");
        assert!(bench.figure("scored/scores.tsv", &[], "f_score") > 0.7);
        let (top, paralogs) =
            (bench.table("top/interactions.tsv"), bench.table("top/paralogs.tsv"));
        assert_eq!((top.len(), paralogs.len()), (5000, 28));
        assert!(
            top.iter()
                .map(|row| row["probability"].parse::<f64>().unwrap())
                .is_sorted_by(|a, b| a >= b)
        );
        assert!(!top.iter().any(|row| {
            paralogs.iter().any(|pair| {
                pair["protein_a"] == row["protein_a"] && pair["protein_b"] == row["protein_b"]
            })
        }));
    }
}

#[test]
fn the_spectrum_puts_taxonomy_first_and_calibrates() {
    let bench = Bench::new();
    bench.run(&format!("scales spectrum --proteome {LABELLED} --taxonomy in/taxonomy.tsv --subsample 3 --bootstraps 50 -o out"));
    let median = |name| bench.figure("out/placement.tsv", &[name, "all"], "median");
    assert!(median("phylum") < median("direct"));
    assert!(bench.figure("out/placement.tsv", &["direct", "subsample"], "pairs") > 100.0);
    assert!(bench.run("scales info --json out/calibrated.scales").contains("\"calibrated\": true"));
}

const PREDICT: &str = "scales predict in/proteome.tsv --model in/model --classifier in/classifier";

#[test]
fn a_query_lists_its_rows_of_the_whole_prediction() {
    let bench = Bench::new();
    bench.run(&format!(
        "{PREDICT} --top 1000000 --no-report -o all && {PREDICT} --query simp00003 --top 5 -o one"
    ));
    let own = bench.run("grep simp00003 all/interactions.tsv | head -5");
    assert_eq!((own.lines().count(), bench.run("tail -n +2 one/interactions.tsv")), (5, own));
}

#[test]
fn pairs_that_bind_are_judged_by_both_scores() {
    let bench = Bench::new();
    bench.run(&format!("{PREDICT} -o pairs"));
    bench.run("cat pairs/interactions.tsv | scales evaluate prediction - --benchmark in/direct.tsv --cuts 0.5 -o out");
    let precision = |score| bench.figure("out/scores.tsv", &[score], "precision");
    assert!(precision("p_direct") > precision("probability"));
}

#[test]
fn cuts_follow_the_window_and_must_be_reachable() {
    let bench = Bench::new();
    let hierarchy = "scales hierarchy in/proteome.tsv --model in/model";
    bench.run(&format!("{hierarchy} --window 151-201 -o out"));
    assert!(bench.figure("out/modules.tsv", &[], "depth") > 150.0);
    bench.refuse(&format!("{hierarchy} --depths 50,5000"), &["no pair of this model is deeper"]);
}

#[test]
fn a_model_can_be_piped() {
    assert!(
        Bench::new()
            .run("cat in/model | scales info - --json --quiet")
            .contains(r#""genomes": 400"#)
    );
}

#[test]
fn only_band_ends_that_were_measured_are_called_so() {
    let bench = Bench::new();
    let printed = bench
        .run("scales spectrum --model in/model --taxonomy in/taxonomy.tsv --bootstraps 20 -o out");
    assert!(
        printed.contains("(measured), pathways") && printed.contains("--indirect would measure"),
        "{printed}"
    );
    assert!(
        bench.run("scales info out/calibrated.scales").contains("bands measured      phylogeny\n")
    );
}

#[test]
fn gaps_in_the_core_genome_of_one_species_make_no_modules() {
    let bench = Bench::new();
    // 600 core genes with gaps in 3% of 100 strains, and 30 systems of four genes.
    bench.run(
        r#"awk 'BEGIN { srand(1); printf "gene"; for (s = 0; s < 100; s++) printf ",s%d", s; print ""
            for (f = 0; f < 720; f++) {
                name = (f < 600 ? "core" : "system") f; printf "%s", name; print "p_" name, name > "proteome"
                for (s = 0; s < 100; s++) {
                    if (f % 4 == 0) has[s] = f < 600 || rand() < 0.4
                    printf ",%d", has[s] != (rand() < 0.03)
                }
                print ""
            } }' > strains"#,
    );
    assert!(bench.run("scales fit strains -o model").contains("core families are left out"));
    bench.run("scales hierarchy proteome --model model -o out");
    let rows = bench.table("out/modules.tsv");
    let with = |kind: &str| rows.iter().filter(|row| row["protein"].contains(kind)).count();
    assert!(with("system") >= 100 && with("core") < 5, "{} {}", with("system"), with("core"));
}
