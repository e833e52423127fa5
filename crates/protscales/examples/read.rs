//! Reads a network in any format, and prints its size.
//!
//!     cargo run --release --example read -- links.txt.gz::min=700

use protscales::{Run, io};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = std::env::args().nth(1).ok_or("give a network")?.parse()?;
    let network = io::read_network(&source, &Run::silent())?;
    println!("{} pairs of {} proteins", network.edges.len(), network.labels.len());
    Ok(())
}
