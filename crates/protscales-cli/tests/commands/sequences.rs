//! From simulated sequences to partners, with the real DIAMOND and Prodigal.

mod simulation;

use std::fs;
use std::time::Duration;

use self::simulation::{Proteome, write_package, write_references};
use crate::Bench;

const QUERY: &str = "scales predict genome.faa --query m7a --top 3";

/// A bench with `genome.faa` and sixty proteomes in `references`.
fn bench() -> Bench {
    let bench = Bench::new();
    fs::write(bench.path("genome.faa"), Proteome::genome().fasta()).unwrap();
    write_references(&bench.path("references"), 0..60);
    bench
}

/// The proteins of a folder's pairs.
#[track_caller]
fn proteins(bench: &Bench, folder: &str) -> String {
    let pairs = bench.table(&format!("{folder}/interactions.tsv"));
    let ids: std::collections::BTreeSet<_> =
        pairs.iter().flat_map(|row| [&row["protein_a"][..], &row["protein_b"]]).collect();
    Vec::from_iter(ids).join(" ")
}

/// Puts a script in the place of DIAMOND, for lines that begin with the returned words.
fn fake_diamond(bench: &Bench, version: &str, search: &str) -> &'static str {
    let script = format!(
        "#!/bin/sh\n[ $1 = version ] && echo diamond version {version} && exit\n{search}\n"
    );
    fs::write(bench.path("script"), script).unwrap();
    bench.run("mkdir -p bin && install script bin/diamond");
    "PATH=$PWD/bin:$PATH"
}

#[test]
fn sequences_alone_give_partners_and_modules_and_are_searched_once() {
    let bench = bench();
    let printed = bench.run(&format!("{QUERY} --references references -o first"));
    assert!(
        printed.contains("searched 60 of the 60") && printed.contains("200 of 201"),
        "{printed}"
    );
    assert_eq!(proteins(&bench, "first"), "m7a m7b m7c m7d");
    bench.refuse(
        "scales predict genome.faa --references references -q orphan",
        &["fewer than 3", "own genus"],
    );

    // Without DIAMOND, the same content under other names needs no search.
    write_package(&bench.path("ncbi.zip"), 0..60);
    bench.run("PATH= scales fit genome.faa --references ncbi.zip -o model");
    bench.run("grep -q 'Simulated 7 (GCF_000000007.1)' model");
    bench.run(&format!("PATH= {QUERY} --model model -o saved"));
    assert_eq!(proteins(&bench, "saved"), "m7a m7b m7c m7d");
    let piece = &Proteome::genome().0[40].1[50..70];
    bench.run(&format!(
        "PATH= scales hierarchy genome.faa --references references -q {piece} -o nest"
    ));
    let nearest: Vec<_> =
        bench.table("nest/proteins.tsv").into_iter().map(|row| row["protein"].clone()).collect();
    assert!(
        nearest[0] == "m0a" && nearest[..4].iter().all(|id| id.starts_with("m0")),
        "{nearest:?}"
    );
    bench.run("PATH= scales spectrum --model model -o spectrum");
    bench.run("PATH= scales complexes --proteome genome.faa --references references -o complexes");
    let modules = bench.table("complexes/modules.tsv");
    let module = |id: &str| &modules.iter().find(|row| row["protein"] == id).unwrap()["module"];
    assert!(module("m7a") == module("m7d") && module("m7a") != module("m8a"));

    fs::write(bench.path("other.faa"), Proteome::reference(99).fasta()).unwrap();
    bench.refuse(
        "scales predict other.faa --model model",
        &["other.faa", "0 of 200", "--references"],
    );
}

#[test]
fn added_references_are_searched_alone_and_give_what_one_search_gives() {
    let bench = bench();
    bench.run(&format!("{QUERY} --references references -o first"));
    write_references(&bench.path("more; $(touch x) --help"), 60..70);
    let both = format!("{QUERY} --references references --references 'more; $(touch x) --help'");
    assert!(bench.run(&format!("{both} -o added")).contains("searched 10 of the 70"));
    assert!(bench.run("touch cache/mine.scales; scales cache").contains("1 × a genome's hits"));
    assert_eq!(bench.run("scales cache --clear > /dev/null && ls cache"), "mine.scales\n");
    assert!(bench.run(&format!("{both} --threads 1 -o fresh")).contains("searched 70 of the 70"));
    bench.assert_same("added", "fresh");
    assert!(!bench.path("x").exists());
}

#[test]
fn empty_partial_broken_and_repeated_references_are_left_out() {
    let bench = bench();
    let partial = Proteome(Proteome::reference(70).0.into_iter().step_by(3).collect());
    let strains = (0..5)
        .map(|own| (format!("strain{own}.faa"), Proteome::reference(1).mutated(0.01, own).fasta()));
    let others = [
        ("empty.fasta", String::new()),
        ("partial.faa", partial.fasta()),
        ("page.faa", "<html>".into()),
    ];
    for (name, text) in strains.chain(others.map(|(name, text)| (name.into(), text))) {
        fs::write(bench.path("references").join(name), text).unwrap();
    }
    let printed = bench.run("scales fit genome.faa --references references -o model");
    for words in [
        "on 60 genomes",
        "without a protein ('empty')",
        "page.faa",
        "5 of 66 (8%) references are near",
        "bacterial ('partial')",
        "weak evidence",
    ] {
        assert!(printed.contains(words), "{words}\n{printed}");
    }
    bench.run("rm references/r[2-5]?.faa");
    bench.refuse(
        &format!("{QUERY} --references references"),
        &["50 are needed", "near copies", "one from each genus"],
    );
}

#[test]
fn sequences_join_the_families_and_order_of_an_annotation() {
    let (bench, genome) = (bench(), Proteome::genome());
    let kos = ["K02406", "K02407", "K02408", "K02409", "K02410"];
    let annotation: String = ["m7a", "m7b", "m8a", "m9a", "m1a"]
        .iter()
        .zip(kos)
        .map(|(id, ko)| format!("{id}\t{ko}\n"))
        .collect();
    let gene = |(place, own): (usize, &(String, String))| {
        format!("c\tx\tCDS\t{place}001\t{place}990\t.\t+\t0\tlocus_tag={}\n", own.0)
    };
    fs::write(bench.path("ko.tsv"), annotation).unwrap();
    fs::write(bench.path("genes.gff"), genome.0.iter().enumerate().map(gene).collect::<String>())
        .unwrap();
    bench.run("scales predict ko.tsv --gff genes.gff --proteins genome.faa --references references -q m7a -o all");
    let lines = ["cooccurrence", "sequence_cooccurrence", "gene_order"];
    assert!(lines.iter().all(|line| bench.figure("all/interactions.tsv", &["m7b"], line) > 0.05));
    let without_family = bench
        .table("all/interactions.tsv")
        .into_iter()
        .find(|row| row["protein_b"] == "m7c")
        .unwrap();
    assert!(
        without_family["cooccurrence"].is_empty()
            && !without_family["sequence_cooccurrence"].is_empty()
    );
    bench.refuse("scales predict ko.tsv --references references", &["ko.tsv", "--proteins"]);
}

#[test]
fn the_shared_names_of_distant_homologs_do_not_count() {
    let (bench, genome, unrelated) =
        (bench(), Proteome::genome(), Proteome::genome().mutated(1.0, 99));
    let record = |(place, (id, sequence)): (usize, &(String, String))| {
        // Two subunits get a short domain in common, beside one of their own.
        let domains = format!("{}{}", unrelated.0[place].1, &unrelated.0[0].1[..32]);
        let added = if ["m7a", "m7b"].contains(&&id[..]) { &domains[..] } else { "" };
        format!(">{id} part of machine{}\n{sequence}{added}\n", &id[..id.len() - 1])
    };
    fs::write(
        bench.path("genome.faa"),
        genome.0.iter().enumerate().map(record).collect::<String>(),
    )
    .unwrap();
    bench.run(&format!("{QUERY} --references references -o out"));
    let pairs = bench.table("out/interactions.tsv");
    let with = |partner: &str| pairs.iter().find(|row| row["protein_b"] == partner).unwrap();
    assert!(with("m7b")["homology"] != "0.0" && with("m7b")["shared_names"].is_empty());
    assert!(!with("m7c")["shared_names"].is_empty());
}

#[test]
fn genes_on_contigs_are_called_and_written_down() {
    let (bench, genome) = (bench(), Proteome::genome());
    fs::write(bench.path("contigs.fa"), genome.contig()).unwrap();
    let piece = &genome.0[44].1[100..120];
    bench.run(&format!(
        "scales predict contigs.fa --references references -q {piece} --top 3 -o out"
    ));
    assert_eq!(proteins(&bench, "out"), "contig_45 contig_46 contig_47 contig_48");
    assert!(bench.text("out/called_proteins.faa").contains(piece));
    bench.run("head -c 5000 contigs.fa > piece.fa");
    bench.refuse("scales predict piece.fa --references references", &["piece.fa", "too few"]);
}

#[test]
fn a_database_like_that_of_checkm2_leads_to_the_built_in_model() {
    let bench = bench();
    let kos = [("m7a", "K02406"), ("m7b", "K02407&K02396"), ("m8a", "K00765"), ("m9a", "K02409")];
    let relatives =
        Proteome::genome().mutated(0.3, 5).0.into_iter().filter_map(|(id, sequence)| {
            let (_, ko) = kos.iter().find(|own| own.0 == id)?;
            // CheckM2 wants four fifths of both proteins aligned.
            Some((
                format!("UniRef100_{id}~{ko}"),
                if id == "m9a" { sequence[..120].into() } else { sequence },
            ))
        });
    fs::write(bench.path("ko.faa"), Proteome(relatives.collect()).fasta()).unwrap();
    bench.run("diamond makedb --in ko.faa -d ko && diamond makedb --in genome.faa -d other");
    bench.run("scales predict genome.faa --ko-database ko.dmnd --top 1 -o out");
    assert_eq!(proteins(&bench, "out"), "m7a m7b");
    let rows = bench.table("out/proteins.tsv");
    let families = rows.iter().map(|row| &row["families"][..]).filter(|own| !own.is_empty());
    assert_eq!(families.collect::<Vec<_>>(), ["K02406", "K02396,K02407", "K00765"]);
    bench.refuse(
        "scales predict genome.faa --ko-database other.dmnd",
        &["other.dmnd", "no KEGG ortholog"],
    );
}

#[test]
fn bare_sequences_are_refused_before_anything_is_fitted() {
    let bench = bench();
    for genome in ["genome.faa", "references"] {
        bench.refuse(
            &format!("scales hierarchy {genome}"),
            &[genome, "--references", "--ko-database", "50 GB"],
        );
    }
    assert!(!bench.path("cache").exists());
}

#[test]
fn a_mistyped_query_is_refused_before_the_search() {
    bench().refuse(
        "PATH= scales predict genome.faa --references references -q m7aa",
        &["Did you mean", "m7a"],
    );
}

#[test]
fn a_missing_old_or_failing_diamond_is_explained() {
    let (bench, line) = (bench(), format!("{QUERY} --references references"));
    bench.refuse(&format!("PATH= {line}"), &["not on the path", "apt install diamond-aligner"]);
    let old = fake_diamond(&bench, "0.9.30", "");
    bench.refuse(&format!("{old} {line}"), &["0.9.30 is older", "apt install diamond-aligner"]);
    let failing = fake_diamond(&bench, "2.1.9", "echo 'Error: No space left' >&2; exit 3");
    bench.refuse(&format!("{failing} {line}"), &["DIAMOND failed", "3", "Error: No space left"]);
}

#[test]
fn an_interrupt_stops_diamond_and_leaves_nothing() {
    let bench = bench();
    let slow = fake_diamond(
        &bench,
        "2.1.9",
        "echo $$ > $TMPDIR/../new && mv $TMPDIR/../new $TMPDIR/../pid; exec sleep 600",
    );
    let line = format!(
        "mkdir tmp; export {slow} TMPDIR=$PWD/tmp; exec {QUERY} --references references -o out"
    );
    let mut child = bench.shell(&line).spawn().unwrap();
    while !bench.path("pid").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    bench.run(&format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    bench.run("! kill -0 $(cat pid) && rmdir tmp && test ! -e out");
}
