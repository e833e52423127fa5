//! The commands of protscales. The terminal and the Python package both run them from here.

mod arguments;
mod batch;
mod builtin;
mod commands;
mod context;
mod outcome;
mod summary;
pub mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};
use protscales::{Error, Progress, Result};

use self::commands::Command;
use self::context::Context;
pub use self::context::Provided;
pub use self::outcome::{Outcome, Product};

/// It takes memory in large pages, which spares short commands a fifth of their time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Finds which proteins of a bacterium work together, from complex to pathway.
#[derive(Debug, Parser)]
#[command(name = "scales", bin_name = "scales", version, max_term_width = 100, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), help_heading = "General")]
    threads: Option<u16>,
    /// Show no progress and no summary
    #[arg(long, global = true, help_heading = "General")]
    quiet: bool,
}

const AFTER_HELP: &str = "Try it:  scales hierarchy builtin:ecoli --query fliC -o out

Inputs may be compressed, workbooks, or - for standard input. Options for one input follow its name,
as in table.xlsx::sheet=PDB or counts.tsv::format=family-rows.";

impl Cli {
    /// Parses the arguments of a caller that takes results in memory, and so may leave out `-o`.
    pub fn for_program(arguments: Vec<OsString>) -> Result<Self> {
        fn relax(command: clap::Command) -> clap::Command {
            command
                .mut_args(|argument| {
                    if argument.get_id() == "output" { argument.required(false) } else { argument }
                })
                .mut_subcommands(relax)
        }
        let parsed = relax(Self::command())
            .try_get_matches_from(arguments)
            .and_then(|matches| Self::from_arg_matches(&matches));
        parsed.map_err(|error| {
            Error::Parameter(
                error
                    .to_string()
                    .trim_start_matches("error: ")
                    .split("\n\n")
                    .next()
                    .unwrap_or_default()
                    .into(),
            )
        })
    }

    /// Runs the command, and writes its results where `-o` says, if it does.
    pub fn execute(self, provided: Provided, progress: &dyn Progress) -> Result<Outcome> {
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build();
        let threads = threads.map_err(|error| {
            Error::Limit(format!("cannot start threads ({error}); lower --threads"))
        })?;
        threads.install(|| self.command.run(&Context::new(provided, progress)))
    }
}
