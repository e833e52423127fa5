use proptest::prelude::*;
use protscales_numerics::graph::{components, groups};
use protscales_numerics::linkage::{Linkage, Tree};
use protscales_numerics::window::PairDepth;

use crate::cases;

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn single_linkage_gives_connected_components(
        depths in prop::collection::btree_map((0..25_u32, 0..25_u32), 1..20_u32, 0..60), cut in 0..20_u32,
    ) {
        let pairs: Vec<PairDepth> = depths.into_iter().filter(|((a, b), _)| a < b).map(|((a, b), depth)| PairDepth { a, b, depth }).collect();
        let edges = pairs.iter().filter(|pair| pair.depth > cut).map(|pair| (pair.a, pair.b));
        let tree = Tree::new(25, &pairs, 0, Linkage::Single);
        prop_assert_eq!(groups(&tree.cut(cut.into())), groups(&components(25, edges)));
    }
}

#[test]
fn average_linkage_does_not_chain_through_one_pair() {
    let pairs =
        [(0, 1, 900), (2, 3, 900), (1, 2, 400)].map(|(a, b, depth)| PairDepth { a, b, depth });
    let sizes = |linkage| {
        groups(&Tree::new(4, &pairs, 0, linkage).cut(300.0))
            .iter()
            .map(Vec::len)
            .collect::<Vec<_>>()
    };
    assert_eq!(sizes(Linkage::Single), [4]);
    assert_eq!(sizes(Linkage::Average), [2, 2]);
}

#[test]
fn one_item_is_one_cluster() {
    assert_eq!(Tree::new(1, &[], 0, Linkage::Average).cut(5.0), [0]);
}
