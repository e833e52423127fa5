use clap::Args;
use protscales::request::CacheRequest;

#[derive(Debug, Args)]
pub struct Arguments {
    /// Delete all of it; what is needed will be made again
    #[arg(long)]
    clear: bool,
}

impl From<Arguments> for CacheRequest {
    fn from(given: Arguments) -> Self {
        Self { clear: given.clear }
    }
}
