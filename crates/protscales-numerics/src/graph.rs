//! Undirected graphs.

use crate::Matrix;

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
    let hubs = Hubs::new(&lists);
    // The longer list is spread out once for all of its edges, and the shorter is walked.
    let mut shorter: Vec<Vec<(usize, u32)>> = vec![Vec::new(); nodes];
    let mut cosines = vec![0.0; edges.len()];
    for (index, &Edge { a, b, .. }) in edges.iter().enumerate() {
        cosines[index] = hubs.product(a, b).unwrap_or(0.0);
        let (long, short) =
            if lists[a as usize].len() >= lists[b as usize].len() { (a, b) } else { (b, a) };
        shorter[long as usize].push((index, short));
    }
    let mut spread = vec![0.0; nodes];
    for ((list, partners), own) in lists.iter().zip(shorter).zip(0..) {
        list.iter().for_each(|&(node, weight)| spread[node as usize] = weight);
        for (index, partner) in partners {
            let rest = hubs.other_neighbours(own, partner).unwrap_or(&lists[partner as usize]);
            cosines[index] +=
                rest.iter().map(|&(node, weight)| spread[node as usize] * weight).sum::<f32>();
        }
        list.iter().for_each(|&(node, _)| spread[node as usize] = 0.0);
    }
    cosines
}

/// The nodes with so many neighbours that one dense product is far faster than walking their lists.
struct Hubs {
    /// Each node's place among the hubs.
    places: Vec<Option<u32>>,
    /// The dot products of the hubs' neighbourhoods, over the neighbours that are hubs too.
    products: Matrix,
    /// Each hub's other neighbours.
    others: Vec<Vec<(u32, f32)>>,
}

impl Hubs {
    const FEWEST_NEIGHBOURS: usize = 512;
    /// The dense matrix has at most this many cells for each entry of the lists that it replaces.
    const CELLS_AN_ENTRY: usize = 8;

    fn new(lists: &[Vec<(u32, f32)>]) -> Self {
        let mut hubs: Vec<usize> =
            (0..lists.len()).filter(|&node| lists[node].len() >= Self::FEWEST_NEIGHBOURS).collect();
        hubs.sort_by_key(|&node| std::cmp::Reverse(lists[node].len()));
        let is_dense =
            |&(place, &node): &(usize, &usize)| place < Self::CELLS_AN_ENTRY * lists[node].len();
        hubs.truncate(hubs.iter().enumerate().take_while(is_dense).count());
        let mut places = vec![None; lists.len()];
        hubs.iter().zip(0..).for_each(|(&node, place)| places[node] = Some(place));
        let among_hubs = Matrix::from_rows(hubs.len(), hubs.len(), |hub, row| {
            for &(node, weight) in &lists[hubs[hub]] {
                places[node as usize].into_iter().for_each(|place| row[place as usize] = weight);
            }
        });
        let is_other = |entry: &(u32, f32)| places[entry.0 as usize].is_none();
        let others =
            hubs.iter().map(|&hub| lists[hub].iter().copied().filter(is_other).collect()).collect();
        let products = if hubs.is_empty() { Matrix::default() } else { among_hubs.gram() };
        Self { places, products, others }
    }

    /// `None` unless both are hubs.
    #[inline]
    fn product(&self, a: u32, b: u32) -> Option<f32> {
        Some(
            self.products.row(self.places[a as usize]? as usize)[self.places[b as usize]? as usize],
        )
    }

    /// What [`Self::product`] leaves out of the neighbours of `b`. `None` unless both are hubs.
    #[inline]
    fn other_neighbours(&self, a: u32, b: u32) -> Option<&Vec<(u32, f32)>> {
        self.places[a as usize]?;
        Some(&self.others[self.places[b as usize]? as usize])
    }
}
