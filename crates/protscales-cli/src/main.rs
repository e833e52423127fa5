//! The `scales` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    protscales_cli::terminal::main(std::env::args_os()).into()
}
