//! The commands, end to end, on simulated genomes whose truth is known.

mod batch;
mod evidence;
mod faults;
mod integrate;
mod reference;
mod sequences;
mod spectral;
mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

type Row = BTreeMap<String, String>;

const SCALES: &str = env!("CARGO_BIN_EXE_scales");

/// A simulation, its model and a classifier, made once.
static SIMULATED: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("simulated");
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    for line in [
        "simulate --genomes 400 --families 700 -o .",
        "fit counts.tsv -o model",
        "train proteome.tsv --gff genome.gff3 --model model --direct direct.tsv --indirect indirect.tsv -o classifier",
    ] {
        assert!(
            Command::new(SCALES)
                .args(line.split(' '))
                .current_dir(&folder)
                .output()
                .unwrap()
                .status
                .success(),
            "{line}"
        );
    }
    folder
});

/// An empty folder to run commands in, where `in/` is the simulation.
struct Bench(tempfile::TempDir);

impl Bench {
    fn new() -> Self {
        let bench = Self(tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(&*SIMULATED, bench.path("in")).unwrap();
        bench
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A shell line, in which `scales` is the program under test.
    fn shell(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command
            .args(["-c", &line.replace("scales ", &format!("'{SCALES}' "))])
            .current_dir(self.0.path())
            .env("SCALES_CACHE", self.path("cache"));
        command
    }

    /// Runs a line that must end with this status, and returns all that it printed.
    #[track_caller]
    fn expect(&self, status: i32, line: &str) -> String {
        let output = self.shell(line).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}\n{printed}");
        printed
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        self.expect(0, line)
    }

    /// Runs a line that must fail with these words, and write nothing to `-o refused`.
    #[track_caller]
    fn refuse(&self, line: &str, parts: &[&str]) {
        let printed = self.expect(1, &format!("{line} -o refused"));
        assert!(parts.iter().all(|part| printed.contains(part)), "{printed}");
        assert!(!self.path("refused").exists());
    }

    #[track_caller]
    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    fn table(&self, name: &str) -> Vec<Row> {
        let text = self.text(name);
        let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
        let header = lines.next().unwrap();
        lines.map(|cells| header.clone().zip(cells).collect()).collect()
    }

    /// A number in the first row that has all of these cells.
    #[track_caller]
    fn figure(&self, name: &str, cells: &[&str], column: &str) -> f64 {
        let rows = self.table(name);
        rows.iter()
            .find(|row| cells.iter().all(|cell| row.values().any(|own| own == cell)))
            .unwrap()[column]
            .parse()
            .unwrap()
    }

    /// Asserts that two folders hold the same tables.
    #[track_caller]
    fn assert_same(&self, first: &str, second: &str) {
        self.run(&format!(
            "for table in {first}/*.tsv; do cmp $table {second}/${{table##*/}} || exit 1; done"
        ));
    }
}
