use crate::Bench;

#[test]
fn a_batch_goes_past_a_bad_file_and_skips_finished_work() {
    let bench = Bench::new();
    bench.run("mkdir many && for n in 1 2 3 4 5; do head -${n}00 in/proteome.tsv > many/g$n.tsv; done; echo '>x' > many/bad.tsv");
    for command in
        ["predict --model in/model --classifier in/classifier", "hierarchy --model in/model"]
    {
        let batch = format!("scales {command} many -o out");
        let printed = bench.expect(1, &batch);
        assert!(
            printed.contains("5 done, 1 failed")
                && printed.contains("bad.tsv: this is a sequence file"),
            "{printed}"
        );
        bench.run(&format!("scales {command} many/g3.tsv -o one"));
        bench.run("cut -f 1,2,5 one/[im][no]*.tsv > a && cut -f 1,2,5 out/g3/[im][no]*.tsv > b && cmp a b");
        bench.run("sed -i 2d many/g1.tsv && rm out/g2/proteins.tsv");
        assert!(bench.expect(1, &batch).contains("3 already done, 2 done, 1 failed"));
        bench.run("rm -r out one");
    }
}

#[test]
fn a_batch_shares_piped_terms_shows_notes_and_knows_its_options() {
    let bench = Bench::new();
    bench.run("cp in/proteome.tsv a.tsv && cp in/proteome.tsv b.tsv");
    let batch = "cat in/pathways.tsv | scales hierarchy a.tsv b.tsv --model in/model --preset paper --terms - -o out";
    let printed = bench.run(batch);
    assert!(
        printed.contains("2 done") && printed.contains("those of the paper preset"),
        "{printed}"
    );
    assert!(bench.run(batch).contains("2 already done"));
    assert!(bench.figure("out/batch.tsv", &["b"], "modules") > 0.0);
    assert!(bench.run(&format!("{batch} --format table")).contains("2 done"));
    bench.run("echo '>x' > b.tsv");
    assert!(bench.expect(1, batch).contains("still holds an earlier run's"));
}

#[test]
fn copies_and_absence_of_a_query_are_results() {
    let bench = Bench::new();
    bench
        .run("mkdir many && cp in/proteome.tsv many/once.tsv && cp in/proteome.tsv many/twice.tsv");
    bench.run("printf 'extra\\tsimf00002\\n' >> many/twice.tsv");
    bench.run("grep -v 'simf0000[23]' in/proteome.tsv > many/never.tsv");
    for command in
        ["hierarchy --model in/model", "predict --model in/model --classifier in/classifier"]
    {
        let batch = format!("scales {command} many --query simf00002 -o out --replace");
        assert!(bench.run(&batch).contains("3 done"));
        for (genome, copies) in [("never", 0.0), ("once", 1.0), ("twice", 2.0)] {
            assert_eq!(
                bench.figure("out/comparison.tsv", &[genome, "simf00002"], "copies"),
                copies
            );
            assert_eq!(bench.figure("out/completeness.tsv", &[genome], "query_copies"), copies);
        }
        let rows = bench.table("out/completeness.tsv");
        assert_eq!([&rows[0]["missing"], &rows[1]["missing"]], ["simf00002 simf00003", ""]);
        bench.run("rm -r out");
    }
}

#[test]
fn a_comparison_of_genomes_follows_the_threshold() {
    let bench = Bench::new();
    bench.run("mkdir all && cp in/proteome.tsv all/a.tsv && cp in/proteome.tsv all/b.tsv");
    let [loose, strict] = [0.3, 0.99].map(|threshold| {
        bench.run(&format!(
            "scales hierarchy all --model in/model -q simf00001 --threshold {threshold} -o out"
        ));
        bench.table("out/comparison.tsv").len()
    });
    assert!(strict < loose, "{strict} {loose}");
}
