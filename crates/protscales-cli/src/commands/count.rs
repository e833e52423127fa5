use clap::Args;
use protscales::request::CountRequest;

use crate::arguments::{Genomes, OneFile};

#[derive(Debug, Args)]
pub struct Arguments {
    #[command(flatten)]
    file: OneFile,
    #[command(flatten)]
    inputs: Genomes,
}

impl From<Arguments> for CountRequest {
    fn from(given: Arguments) -> Self {
        Self { counts: given.inputs.into(), output: given.file.into() }
    }
}

impl Arguments {
    /// Takes the output away if it is standard output, and says whether it was.
    pub fn take_standard_output(&mut self) -> bool {
        self.file
            .output
            .take_if(|path| matches!(path.to_str(), Some("-" | "/dev/stdout")))
            .is_some()
    }
}
