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
    bench.run(&format!("{HIERARCHY} -o out && echo mine > out/notes.tsv && scales cluster in/direct.tsv --no-report -o out"));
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
        Bench::new()
            .run("(scales count in/counts.tsv -o -; echo $? > status) | head -c 6; cat status"),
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
