//! Progress on standard error, for programs that ask for it. Nothing else in this crate prints.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::{Interrupted, Progress};

/// A stage that starts sooner than this after the last line gets no line of its own.
const SECONDS_BETWEEN_LINES: u64 = 3;
/// A stage that goes on for so long after the last line gets another.
const SECONDS_WITHIN_A_STAGE: u64 = 15;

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

    /// Writes a line, unless the last is less than `pause` seconds old.
    fn log(&self, pause: u64) {
        let seconds = self.started.elapsed().as_secs();
        let is_due = |last| (self.logs && seconds >= last + pause).then_some(seconds);
        if self.logged_at.fetch_update(Ordering::Relaxed, Ordering::Relaxed, is_due).is_ok() {
            let percent = 100 * self.bar.position() / self.bar.length().unwrap_or(1);
            writeln!(io::stderr(), "[{seconds} s] {}: {}%", self.bar.message(), percent.min(100))
                .ok();
        }
    }
}

impl Progress for Bar<'_> {
    fn begin(&self, stage: &str, steps: usize) {
        self.bar.set_position(0);
        self.bar.set_length(steps.max(1) as u64);
        self.bar.set_message(stage.to_string());
        self.log(SECONDS_BETWEEN_LINES);
    }

    fn advance(&self, steps: usize) -> std::result::Result<(), Interrupted> {
        self.bar.inc(steps as u64);
        if steps > 0 {
            self.log(SECONDS_WITHIN_A_STAGE);
        }
        if self.stop.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
    }
}
