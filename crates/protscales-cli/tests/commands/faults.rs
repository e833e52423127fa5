use std::time::Duration;

use crate::Bench;
use crate::integrate::SCREENS;

const HIERARCHY: &str = "scales hierarchy in/proteome.tsv --model in/model";

#[test]
fn a_failed_or_killed_write_keeps_the_earlier_result() {
    let bench = Bench::new();
    bench.run(&format!(
        "{HIERARCHY} --query simp00001 -o out && cp -r out copy && cp in/model model"
    ));
    // A limit on file size stands for a full disk; without the trap, it kills in mid-write.
    assert!(
        bench
            .expect(1, &format!("trap '' XFSZ; ulimit -f 20; {HIERARCHY} -o out"))
            .contains("cannot write out/")
    );
    bench.run(&format!("ulimit -f 20; {HIERARCHY} -o out; scales fit in/counts.tsv --components 60 -o model; cmp model in/model"));
    bench.assert_same("copy", "out");
    bench.run(&format!("{HIERARCHY} -o out && ! ls -A out | grep staging"));
}

#[test]
fn a_rerun_leaves_no_stale_table_and_spares_other_files() {
    let bench = Bench::new();
    bench.run(&format!("{HIERARCHY} -o out && echo mine > out/notes.tsv && scales cluster in/direct.tsv --no-report --replace -o out"));
    assert_eq!(
        bench.run("ls -A out"),
        "modules.gmt\nmodules.tsv\nnetwork.graphml\nnotes.tsv\nrun.json\n"
    );
}

#[test]
fn an_input_is_never_overwritten() {
    let bench = Bench::new();
    assert!(
        bench
            .expect(1, "cp in/counts.tsv mine && ln -s mine link && scales fit mine -o link")
            .contains("is an input")
    );
    assert!(
        bench
            .expect(
                1,
                "scales cluster in/direct.tsv -o out && scales cluster out/modules.tsv -o out"
            )
            .contains("is an input")
    );
    assert!(
        bench
            .expect(
                1,
                "mkdir own && cp mine own/modules.tsv && scales cluster in/direct.tsv -o own"
            )
            .contains("not from an earlier run")
    );
    bench.run("cmp mine in/counts.tsv && cmp mine own/modules.tsv");
}

#[test]
fn a_closed_pipe_is_no_failure() {
    assert_eq!(
        Bench::new().run(
            "(scales count in/counts.tsv --quiet -o -; echo $? > status) | head -c 6; cat status"
        ),
        "genome0\n"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_too_large_for_memory_is_refused_with_its_figure() {
    Bench::new().refuse(
        "ulimit -v 2000000; scales simulate --genomes 100000 --families 20000",
        &["needs about 8.0 GB"],
    );
    let bench = Bench::new();
    bench.run(r"awk -F '\t' 'NR > 1 && NR < 5 { for (i = 0; i < 12000; i++) print $1 i, $2 }' in/proteome.tsv > paralogs");
    for command in ["hierarchy", "predict --classifier in/classifier"] {
        bench.refuse(
            &format!("ulimit -v 3000000; scales {command} paralogs --model in/model"),
            &["36,000 proteins needs about"],
        );
    }
}

#[test]
fn an_interrupted_search_resumes_to_the_same_result() {
    let bench = Bench::new();
    let search =
        format!("{SCREENS} --expression in/expression.tsv --search harmony --iterations 3000");
    let child =
        bench.shell(&format!("exec {search} -o out")).stderr(std::process::Stdio::null()).spawn();
    let mut child = child.unwrap();
    while bench.run("cat out/.scales-search-* 2>/dev/null | wc -l").trim().parse::<u32>().unwrap()
        < 20
    {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    bench.run(&format!("kill -INT {}", child.id()));
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!bench.path("out/run.json").exists());
    assert!(bench.run(&format!("{search} -o out")).contains("resumed the search"));
    bench.run(&format!("{search} -o whole && ! ls -A out | grep search"));
    bench.assert_same("out", "whole");
}

#[test]
fn another_command_s_results_are_kept() {
    let bench = Bench::new();
    bench.run(&format!(
        "{HIERARCHY} -o out && cp -r out copy && cp in/classifier in/proteome.tsv ."
    ));
    for line in [
        "scales cluster in/direct.tsv -o out",
        "scales count in/counts.tsv -o out/modules.tsv",
        "scales fit in/counts.tsv -o classifier",
        "cat proteome.tsv | scales count - -o proteome.tsv",
    ] {
        assert!(bench.expect(1, line).contains("--replace"), "{line}");
    }
    bench.assert_same("copy", "out");
    bench.run("cmp classifier in/classifier && cmp proteome.tsv in/proteome.tsv");
    let printed = bench.expect(1, "cp in/counts.tsv x && scales fit - --replace -o x < x");
    assert!(printed.contains("is an input"));
    bench.run("cmp x in/counts.tsv");
}

#[test]
fn a_clash_is_found_before_the_search_starts() {
    let bench = Bench::new();
    let endless =
        format!("{SCREENS} --modules in/complexes.tsv --search harmony --iterations 1000000");
    let printed =
        bench.expect(1, &format!("mkdir out && echo mine > out/trace.tsv && {endless} -o out"));
    assert!(printed.contains("out/trace.tsv exists"), "{printed}");
    bench.run(&format!("{SCREENS} --modules in/complexes.tsv --iterations 5 -o old"));
    let printed = bench.expect(1, &format!("{endless} --reference old/modules.tsv -o old"));
    assert!(printed.contains("is an input"), "{printed}");
}

/// Lays out a folder as a kill after each of the final renames would leave it.
#[test]
fn a_kill_during_the_final_renames_does_not_block_the_rerun() {
    let bench = Bench::new();
    let cluster = "scales cluster --no-report";
    bench.run(&format!("{cluster} in/screen_poor.tsv -o old && {cluster} in/direct.tsv -o new"));
    let (staging, names) =
        ("out/.scales-staging-x", ["modules.tsv", "modules.gmt", "network.graphml", "run.json"]);
    let retire = names.map(|name| format!("mv out/{name} {staging}/earlier/;"));
    let moves = [retire, names.map(|name| format!("mv {staging}/{name} out/;"))].concat();
    for done in 0..=moves.len() {
        bench.run(&format!(
            "rm -rf out; cp -r old out; cp -r new {staging}; mkdir {staging}/earlier; touch {staging}/locked; {} \
             {cluster} in/direct.tsv -o out && diff -r new out",
            moves[..done].concat()
        ));
    }
}

#[test]
fn a_stored_file_with_a_lost_block_is_never_used() {
    let (bench, released) =
        (Bench::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/released"));
    let old =
        ["model-1", "default-1", "paper-1"].map(|name| format!("{released}/{name}.scales").into());
    for path in [bench.path("in/model"), bench.path("in/classifier")].into_iter().chain(old) {
        let whole = std::fs::read(&path).unwrap();
        for tenth in 0..10 {
            let mut bytes = whole.clone();
            bytes[whole.len() * tenth / 10 + 64..][..1024].fill(0);
            std::fs::write(bench.path("bad"), bytes).unwrap();
            let output = bench.shell("scales info bad").output().unwrap();
            assert!(
                String::from_utf8_lossy(&output.stderr).contains("damaged"),
                "{path:?} at {tenth}"
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn inputs_past_a_limit_are_refused_in_little_memory() {
    let (bench, capped) = (Bench::new(), "(ulimit -v 1500000; scales count - --threads 2 -o out)");
    for (input, limit) in [
        (r"head -c 300M /dev/zero | tr '\0' a", "256 MiB"),
        (r"(printf genome; yes ,f | head -20000001 | tr -d '\n'; echo)", "20,000,000 families"),
        ("(echo family,g1,g2; yes f,1,0 | head -20000001)", "20,000,000 families"),
    ] {
        let printed = bench.expect(1, &format!("{input} | {capped}"));
        assert!(printed.contains(limit), "{printed}");
    }
}
