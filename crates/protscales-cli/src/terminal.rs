//! Running a command in a terminal: progress, Ctrl-C, messages and the exit status.

use std::ffi::OsString;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use clap::Parser;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use protscales::io::output::Writer;
use protscales::{Error, Interrupted, Progress, Result};

use crate::{Cli, Provided};

static STOP: AtomicBool = AtomicBool::new(false);
const FAILED: u8 = 1;
const INTERRUPTED: u8 = 130;

/// A progress bar on a terminal; elsewhere, a line for each stage of a slow job.
pub struct Bar<'a> {
    stop: &'a AtomicBool,
    bar: ProgressBar,
    started: Instant,
    logs: bool,
    logged_at: AtomicU64,
}

impl<'a> Bar<'a> {
    /// A bar that stops the work once `stop` is set.
    pub fn new(quiet: bool, logs: bool, stop: &'a AtomicBool) -> Self {
        let target =
            if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let style = ProgressStyle::with_template("{msg:30} {wide_bar} {percent:>3}%  {elapsed}");
        let bar = ProgressBar::with_draw_target(None, target)
            .with_finish(ProgressFinish::AndClear)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self {
            bar,
            started: Instant::now(),
            logged_at: AtomicU64::new(0),
            stop,
            logs: logs && !io::stderr().is_terminal(),
        }
    }
}

impl Progress for Bar<'_> {
    fn begin(&self, stage: &str, steps: usize) {
        let seconds = self.started.elapsed().as_secs();
        if self.logs && seconds >= self.logged_at.load(Ordering::Relaxed) + 3 {
            self.logged_at.store(seconds, Ordering::Relaxed);
            tell(&format!("[{seconds} s] {stage}"));
        }
        self.bar.set_position(0);
        self.bar.set_length(steps.max(1) as u64);
        self.bar.set_message(stage.to_string());
    }

    fn advance(&self, steps: usize) -> std::result::Result<(), Interrupted> {
        self.bar.inc(steps as u64);
        if self.stop.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
    }
}

/// Writes to standard error, which may be closed.
fn tell(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub(crate) fn print(content: &Writer) -> Result<()> {
    let mut out = BufWriter::new(io::stdout());
    match content(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::file("write to", "standard output")(error))
        }
        _ => Ok(()),
    }
}

/// Runs the command that these arguments give, and returns its exit status.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            error.print().ok();
            return error.exit_code() as u8;
        }
    };
    let stop = || {
        STOP.store(true, Ordering::Relaxed);
        // Work stops by itself within moments, unless it is waiting on a pipe.
        std::thread::sleep(Duration::from_secs(3));
        std::process::exit(INTERRUPTED.into());
    };
    ctrlc::set_handler(stop).ok();

    let (quiet, bar) = (cli.quiet, Bar::new(cli.quiet, !cli.quiet, &STOP));
    let outcome = cli.execute(Provided::default(), &bar);
    drop(bar);
    let status = outcome.and_then(|outcome| {
        let inputs = outcome.journal.describe_inputs(|input| !quiet || input.has_losses());
        inputs.iter().for_each(|line| tell(&format!("read {line}")));
        outcome.journal.notes.iter().for_each(|note| tell(&format!("note: {note}")));
        outcome.failures.iter().for_each(|failure| tell(&format!("error: {failure}")));
        if (!quiet || outcome.is_answer) && !outcome.summary.is_empty() {
            print(&|out| writeln!(out, "{}", outcome.summary))?;
        }
        Ok(if outcome.failures.is_empty() { 0 } else { FAILED })
    });
    status.unwrap_or_else(|error| {
        tell(&format!("error: {error}"));
        if matches!(error, Error::Interrupted(_)) { INTERRUPTED } else { FAILED }
    })
}
