//! Undirected graphs.

/// An edge between two different nodes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edge {
    /// The lower node.
    pub a: u32,
    /// The higher node.
    pub b: u32,
    /// Its strength.
    pub weight: f32,
}

/// Each node's neighbours and the weights to them. They ascend if the edges do.
pub fn neighbours(nodes: usize, edges: &[Edge]) -> Vec<Vec<(u32, f32)>> {
    let mut degrees = vec![0; nodes];
    edges.iter().flat_map(|edge| [edge.a, edge.b]).for_each(|node| degrees[node as usize] += 1);
    let mut lists: Vec<_> =
        degrees.into_iter().map(|degree| Vec::with_capacity(degree + 1)).collect();
    for &Edge { a, b, weight } in edges {
        lists[a as usize].push((b, weight));
        lists[b as usize].push((a, weight));
    }
    lists
}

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

/// For each edge, the cosine between the neighbourhoods of its ends. Each node is its own
/// neighbour, as strongly as its strongest one.
pub fn shared_neighbours(nodes: usize, edges: &[Edge]) -> Vec<f32> {
    let mut lists = neighbours(nodes, edges);
    for (list, node) in lists.iter_mut().zip(0..) {
        let largest = list.iter().map(|entry| entry.1).fold(f32::MIN_POSITIVE, f32::max);
        list.push((node, largest));
        let length = list.iter().map(|entry| (entry.1 / largest).powi(2)).sum::<f32>().sqrt();
        list.iter_mut().for_each(|entry| entry.1 = entry.1 / largest / length);
    }
    // The longer list is spread out once for all of its edges, and the shorter is walked.
    let mut shorter: Vec<Vec<(usize, u32)>> = vec![Vec::new(); nodes];
    for (index, &Edge { a, b, .. }) in edges.iter().enumerate() {
        let (long, short) =
            if lists[a as usize].len() >= lists[b as usize].len() { (a, b) } else { (b, a) };
        shorter[long as usize].push((index, short));
    }
    let (mut spread, mut cosines) = (vec![0.0; nodes], vec![0.0; edges.len()]);
    for (list, partners) in lists.iter().zip(shorter) {
        list.iter().for_each(|&(node, weight)| spread[node as usize] = weight);
        for (index, partner) in partners {
            cosines[index] = lists[partner as usize]
                .iter()
                .map(|&(node, weight)| spread[node as usize] * weight)
                .sum();
        }
        list.iter().for_each(|&(node, _)| spread[node as usize] = 0.0);
    }
    cosines
}
