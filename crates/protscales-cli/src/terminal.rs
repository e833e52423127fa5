//! Running a command in a terminal: progress, Ctrl-C, messages and the exit status.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use clap::{CommandFactory, Parser};
use protscales::io::output::Writer;
use protscales::progress_bar::Bar;
use protscales::request::Outcome;
use protscales::{Error, Result};

use crate::Cli;
use crate::commands::Answer;

static STOP: AtomicBool = AtomicBool::new(false);
const FAILED: u8 = 1;
const INTERRUPTED: u8 = 130;

/// Writes to standard error, which may be closed.
fn tell(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
fn print(content: &Writer) -> Result<()> {
    let mut out = BufWriter::new(io::stdout());
    match content(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::file("write to", "standard output")(error))
        }
        _ => Ok(()),
    }
}

fn has_flag(command: &clap::Command, flag: &str) -> bool {
    command.get_arguments().any(|argument| argument.get_long() == Some(flag))
        || command.get_subcommands().any(|command| has_flag(command, flag))
}

/// The library's words with its options as flags: `` `preset=paper` `` becomes `--preset paper`.
fn with_flags(text: &str) -> String {
    let mut parts = text.split('`');
    let mut spelled = parts.next().unwrap_or_default().to_string();
    while let Some(inner) = parts.next() {
        let (option, value) = inner.split_once('=').unwrap_or((inner, ""));
        let flag = option.replace('_', "-");
        spelled += &match parts.next() {
            Some(after) if has_flag(&Cli::command(), &flag) => {
                format!("--{flag} {value}").trim_end().to_string() + after
            }
            Some(after) => format!("`{inner}`{after}"),
            None => format!("`{inner}"),
        };
    }
    spelled
}

/// Shows an outcome, and returns the exit status.
fn show(outcome: &Outcome, answer: Answer, quiet: bool) -> Result<u8> {
    let inputs = outcome.journal.describe_inputs(|input| !quiet || input.has_losses());
    inputs.iter().for_each(|line| tell(&format!("read {line}")));
    outcome.journal.notes.iter().for_each(|note| tell(&format!("note: {}", with_flags(note))));
    outcome.failures.iter().for_each(|failure| tell(&format!("error: {}", with_flags(failure))));
    print(&|out| match &answer {
        Answer::Summary if quiet => Ok(()),
        Answer::Summary | Answer::Description => writeln!(out, "{}", with_flags(&outcome.summary)),
        Answer::Json => writeln!(out, "{:#}", outcome.results),
        Answer::Product => outcome.product.iter().try_for_each(|product| product.1.write(out)),
        Answer::Text(text) => out.write_all(text),
    })?;
    Ok(if outcome.failures.is_empty() { 0 } else { FAILED })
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
    let answered = cli.command.run(cli.threads.map(usize::from), &bar);
    drop(bar);
    let status = answered.and_then(|(outcome, answer)| show(&outcome, answer, quiet));
    status.unwrap_or_else(|error| {
        tell(&format!("error: {}", with_flags(&error.to_string())));
        if matches!(error, Error::Interrupted(_)) { INTERRUPTED } else { FAILED }
    })
}
