use clap::{Args, CommandFactory};
use clap_complete::Shell;
use protscales::Result;

use crate::Cli;
use crate::context::Context;
use crate::outcome::Outcome;

#[derive(Debug, Args)]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

impl Arguments {
    pub fn run(&self, _: &Context) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "scales", &mut script);
        crate::terminal::print(&|out| out.write_all(&script))?;
        Ok(Outcome::default())
    }
}
