//! Prints the sizes of the modules that a table of depths gives at a cut: `nest FILE CUT`.

use protscales::Run;
use protscales::io::read_network;
use protscales::spectral::hierarchy::nest;
use protscales_numerics::linkage::{Linkage, Tree};
use protscales_numerics::window::PairDepth;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, file, cut] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: nest FILE CUT".into());
    };
    let depths = read_network(&file.parse()?, &Run::silent())?;
    let pairs: Vec<_> = depths
        .edges
        .iter()
        .map(|edge| PairDepth { a: edge.a, b: edge.b, depth: edge.weight as u32 })
        .collect();
    let members: Vec<_> = (0..depths.labels.len() as u32).map(|protein| vec![protein]).collect();
    let modules = nest(
        &Tree::new(members.len(), &pairs, 0, Linkage::Single),
        &members,
        &[cut.parse()?],
        u32::MAX,
    );
    println!("{:?}", modules.iter().map(|module| module.proteins.len()).collect::<Vec<_>>());
    Ok(())
}
