use protscales_numerics::parsimony::{GAIN_COST, LANES, changes};
use protscales_numerics::random::stream;
use rand::RngExt;

/// The cost of a history that gives every node a state, as a bit.
fn cost(parents: &[u32], states: u32) -> u32 {
    let has = |node: u32| states >> node & 1 == 1;
    let step = |(node, &parent): (u32, &u32)| match (node > 0 && has(parent), has(node)) {
        (false, true) => GAIN_COST,
        (true, false) => 1,
        _ => 0,
    };
    (0..).zip(parents).map(step).sum()
}

#[test]
fn the_history_gives_the_leaves_and_none_is_cheaper() {
    for seed in 0..40 {
        let mut random = stream(seed, 0);
        let parents: Vec<u32> = (0..11).map(|node| random.random_range(0..node.max(1))).collect();
        let leaves: Vec<_> = (1..11).filter(|node| !parents.contains(node)).zip(0..).collect();
        let draw = |_| leaves.iter().map(|_| random.random_bool(0.5)).collect();
        let traits: Vec<Vec<bool>> = (0..=seed as usize % LANES).map(draw).collect();
        for (found, has) in changes(&parents, &leaves, &traits).iter().zip(&traits) {
            let mut states = 0;
            for (node, parent) in (0..).zip(&parents) {
                let own = found.iter().find(|change| change.node == node);
                states |= own.map_or(states >> parent & 1, |change| change.is_gain.into()) << node;
            }
            let fits = |states: &u32| {
                leaves.iter().all(|&(leaf, place)| (states >> leaf & 1 == 1) == has[place])
            };
            assert!(fits(&states));
            let least = (0..1 << 11).filter(fits).map(|states| cost(&parents, states)).min();
            assert_eq!(Some(cost(&parents, states)), least);
        }
    }
}
