//! What a result shows in its support: taxa, gains and losses, neighbours, suggestions and methods.

use crate::Bench;

#[test]
fn the_shares_of_each_taxon_are_those_of_the_counts() {
    let bench = Bench::new();
    bench.run("scales fit in/counts.tsv --taxonomy in/taxonomy.tsv -o model");
    bench.run("scales hierarchy in/proteome.tsv --model model --query simp00001 -o out");
    let (counts, taxonomy) = (bench.table("in/counts.tsv"), bench.table("in/taxonomy.tsv"));
    let taxa = bench.table("out/taxa.tsv");
    let own: Vec<_> = taxa.iter().filter(|row| row["protein"] == "simp00001").collect();
    assert!(own.len() > 5);
    for row in own {
        let genomes =
            counts.iter().zip(&taxonomy).filter(|own| own.1[&row["rank"]] == row["taxon"]);
        let has: Vec<bool> = genomes.map(|own| own.0["simf00001"] != "0").collect();
        let share = has.iter().filter(|&&own| own).count() as f64 / has.len() as f64;
        assert_eq!(row["genomes"], has.len().to_string());
        assert!((row["share"].parse::<f64>().unwrap() - share).abs() < 1e-6, "{row:?}");
    }
}

#[test]
fn partners_share_most_of_their_gains_and_losses() {
    let bench = Bench::new();
    bench.run("scales hierarchy in/proteome.tsv --model in/model --query simp00001 -o out");
    let events = |column: &str| bench.figure("out/events.tsv", &["simp00002"], column);
    let shared = events("shared_gains") + events("shared_losses");
    assert!(shared >= 10.0 && shared <= events("query_events").min(events("protein_events")));
}

#[test]
fn queries_repeat_and_each_has_its_neighbours() {
    let bench = Bench::new();
    let genome = "in/proteome.tsv --gff in/genome.gff3 --model in/model";
    bench.run(&format!("scales hierarchy {genome} -q simp00001 -q simf00100 -o out"));
    let genes = bench.text("in/genome.gff3");
    let line = |id: &str| genes.lines().position(|line| line.contains(id)).unwrap() as i64;
    let neighbours = bench.table("out/neighbours.tsv");
    for query in ["simp00001", "simp00100"] {
        let own: Vec<_> = neighbours.iter().filter(|row| row["query"] == query).collect();
        assert!(own.len() >= 10, "{query}");
        for row in own {
            let offset: i64 = row["offset"].parse().unwrap();
            assert_eq!(offset.abs(), (line(&row["protein"]) - line(query)).abs());
        }
    }
}

#[test]
fn a_hidden_function_is_suggested_and_a_paralogs_is_marked() {
    let bench = Bench::new();
    bench.run(r#"awk '{print $0 "\t" (NR == 1 ? "description" : NR == 4 ? "hypothetical protein" : "enzyme")}' in/proteome.tsv > genome"#);
    bench.run("printf 'copy\\tsimf00002\\thypothetical protein\\n' >> genome");
    bench.run("grep -v simp00003 in/pathways.tsv > terms");
    bench.run("scales hierarchy genome --model in/model --terms terms -o out");
    let rows = bench.table("out/uncharacterised.tsv");
    let found = rows
        .iter()
        .map(|row| ["protein", "suggestion", "repeats_annotation"].map(|own| &row[own][..]));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [["simp00003", "simulated pathway 1", "false"], ["copy", "simulated pathway 1", "true"]]
    );
}

#[test]
fn the_methods_cite_only_what_the_run_used() {
    let bench = Bench::new();
    bench.run("scales hierarchy in/proteome.tsv --model in/model -o modules");
    bench.run("scales cluster in/screen_good.tsv -o clusters");
    let cites = |folder: &str| {
        let record = bench.text(&format!("{folder}/run.json"));
        assert!(record.contains(concat!("protscales ", env!("CARGO_PKG_VERSION"))));
        ["Zaydman", "Dongen", "Buchfink"].map(|author| record.contains(author))
    };
    assert_eq!([cites("modules"), cites("clusters")], [[true, false, false], [false, true, false]]);
}
