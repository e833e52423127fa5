//! The fewest gains and losses on a tree that explain which leaves have a trait (Sankoff 1975).

/// A gain costs as much as this many losses, since genes are lost more readily than acquired.
pub const GAIN_COST: u32 = 2;

/// A gain or a loss on the branch that leads to a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    /// The node. A gain at the root means that the common ancestor had the trait.
    pub node: u32,
    /// Whether the trait was gained.
    pub is_gain: bool,
}

/// The traits that go through the tree together, as the lanes of one vector.
pub const LANES: usize = 16;

/// For each of up to [`LANES`] traits, the cheapest changes in the order of their nodes. Each node
/// follows its parent, and the root is its own. `leaves` gives each leaf with its place in the traits.
/// Of equal histories, changes come late.
///
/// ```
/// # use protscales_numerics::parsimony::{Change, changes};
/// let found = changes(&[0, 0, 0], &[(1, 0), (2, 1)], &[vec![false, true]]);
/// assert_eq!(found, [[Change { node: 2, is_gain: true }]]);
/// ```
pub fn changes(parents: &[u32], leaves: &[(u32, usize)], traits: &[Vec<bool>]) -> Vec<Vec<Change>> {
    const GAIN: i16 = GAIN_COST as i16;
    // How much more all below a node costs if that node has the trait than if it lacks it.
    let mut excess = vec![[0_i16; LANES]; parents.len()];
    for (lane, has) in traits.iter().enumerate() {
        for &(leaf, place) in leaves {
            excess[leaf as usize][lane] = if has[place] { i16::MIN } else { i16::MAX };
        }
    }
    for node in (1..parents.len()).rev() {
        let (own, above) = (excess[node], &mut excess[parents[node] as usize]);
        *above = std::array::from_fn(|lane| above[lane].saturating_add(own[lane].clamp(-GAIN, 1)));
    }
    let (mut states, mut found) = (vec![0_u16; parents.len()], vec![Vec::new(); traits.len()]);
    for (node, own) in excess.iter().enumerate() {
        let at_most = |most: i16| {
            (0..LANES).fold(0, |bits, lane| bits | u16::from(own[lane] <= most) << lane)
        };
        let inherited = states[parents[node] as usize];
        states[node] = inherited & at_most(1) | at_most(-GAIN - 1);
        let mut changed = states[node] ^ inherited;
        while changed != 0 {
            let lane = changed.trailing_zeros() as usize;
            found[lane].push(Change { node: node as u32, is_gain: inherited >> lane & 1 == 0 });
            changed &= changed - 1;
        }
    }
    found
}
