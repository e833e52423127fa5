//! The `scales` command, a thin front on the requests of the `protscales` library.

mod arguments;
mod commands;
mod terminal;

use clap::Parser;

use self::commands::Command;
pub use self::terminal::main;

/// Finds which proteins of a bacterium work together, from complex to pathway.
#[derive(Debug, Parser)]
#[command(name = "scales", bin_name = "scales", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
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
