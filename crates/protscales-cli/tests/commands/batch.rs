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
            printed.contains("5 done, 1 failed") && printed.contains("bad.tsv, line 1"),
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
        printed.contains("2 done") && printed.contains("note: the paper preset's"),
        "{printed}"
    );
    assert!(bench.run(batch).contains("2 already done"));
    assert!(bench.figure("out/batch.tsv", &["b"], "modules") > 0.0);
    assert!(bench.run(&format!("{batch} --format table")).contains("2 done"));
    assert!(
        bench.expect(1, &format!("{batch} --query none")).contains("still holds an earlier run's")
    );
}
