//! Undirected graphs.

/// For each node, the lowest node of its connected component.
///
/// ```
/// assert_eq!(protscales_numerics::graph::components(4, [(3, 1)]), [0, 1, 2, 1]);
/// ```
pub fn components(nodes: usize, edges: impl IntoIterator<Item = (u32, u32)>) -> Vec<u32> {
    fn root(parents: &mut [u32], mut node: u32) -> u32 {
        while parents[node as usize] != node {
            parents[node as usize] = parents[parents[node as usize] as usize];
            node = parents[node as usize];
        }
        node
    }
    let mut parents: Vec<u32> = (0..nodes as u32).collect();
    for (a, b) in edges {
        let (a, b) = (root(&mut parents, a), root(&mut parents, b));
        parents[a.max(b) as usize] = a.min(b);
    }
    (0..nodes as u32).map(|node| root(&mut parents, node)).collect()
}

/// The items of each label, largest group first and then by first item.
pub fn groups<L: Ord + Copy>(labels: &[L]) -> Vec<Vec<u32>> {
    let mut items: Vec<u32> = (0..labels.len() as u32).collect();
    items.sort_by_key(|&item| labels[item as usize]);
    let runs = items.chunk_by(|&a, &b| labels[a as usize] == labels[b as usize]);
    let mut groups: Vec<Vec<u32>> = runs.map(Vec::from).collect();
    groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group[0]));
    groups
}
