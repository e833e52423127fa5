#![cfg(feature = "reference")]

use crate::Bench;

#[test]
fn the_built_in_data_serve_two_runs_at_once() {
    let bench = Bench::new();
    let printed = bench.run("scales predict builtin:ecoli -o pairs & scales hierarchy builtin:ecoli --query FLIC -o out && wait $!");
    assert!(printed.contains("flagell"), "{printed}");
    assert_eq!(bench.run("ls -A cache | grep -c 'scales$'"), "1\n");
    assert!(bench.figure("out/proteins.tsv", &["motA"], "correlation") > 0.29);
    assert!(bench.figure("pairs/interactions.tsv", &["hisF", "hisH"], "probability") > 0.3);
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_time() {
    let printed =
        Bench::new().run("touch cache && scales hierarchy builtin:ecoli --query hisG -o out");
    assert!(printed.contains("SCALES_CACHE") && printed.contains("istidine"), "{printed}");
}

#[test]
fn a_damaged_cache_is_fitted_again() {
    let bench = Bench::new();
    bench.run("scales hierarchy builtin:ecoli --query fliC -o healthy");
    bench.run("dd if=/dev/zero of=$(ls cache/*.scales) bs=4096 seek=20000 count=1 conv=notrunc");
    assert!(
        bench.run("scales hierarchy builtin:ecoli --query fliC -o out").contains("was damaged")
    );
    bench.assert_same("healthy", "out");
}

#[test]
fn the_example_has_its_gene_order_and_its_two_nitrate_reductases_part() {
    let bench = Bench::new();
    bench.run("scales predict builtin:ecoli --query narG -o nar");
    let binding = |partner| bench.figure("nar/interactions.tsv", &[partner], "p_direct");
    assert!(binding("narH") > 3.0 * binding("narY"));
    assert!(
        bench
            .run("scales hierarchy builtin:ecoli --query narG -o tree")
            .contains("narGHIJ | narVWYZ")
    );
    bench.run("scales complexes --proteome builtin:ecoli -o complexes");
    let modules = bench.table("complexes/modules.tsv");
    let module = |gene: &str| &modules.iter().find(|row| row["name"] == gene).unwrap()["module"];
    assert!(module("narG") == module("narI") && module("narZ") == module("narV"));
    assert_ne!(module("narG"), module("narZ"));

    // The annotation gives flgB no family.
    bench.run("scales predict builtin:ecoli --query flgB --without knowledge -o flg");
    assert_eq!(bench.table("flg/interactions.tsv")[0]["name_b"], "flgC");
    for command in ["predict", "hierarchy"] {
        let printed =
            bench.run(&format!("scales {command} builtin:ecoli --query ftsZ -o {command}"));
        assert!(printed.contains("Nearly every genome has its family"), "{printed}");
    }
}
