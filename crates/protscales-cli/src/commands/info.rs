use clap::Args;
use protscales::io::Source;
use protscales::request::{InfoRequest, StoredInput};

#[derive(Debug, Args)]
pub struct Arguments {
    /// A model or a classifier; or builtin:model, or builtin:classifier
    file: Source,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

impl From<Arguments> for InfoRequest {
    fn from(given: Arguments) -> Self {
        Self { file: StoredInput::File(given.file) }
    }
}
