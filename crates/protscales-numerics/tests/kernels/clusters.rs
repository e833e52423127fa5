use proptest::prelude::*;
use protscales_numerics::graph::{Edge, components, shared_neighbours};
use protscales_numerics::mcl::mcl;
use protscales_numerics::overlap::overlapping;
use protscales_numerics::partition::Agreement;
use protscales_numerics::progress::Silent;
use protscales_numerics::random::{random_pairs, stream};
use rand::RngExt;

use crate::{cases, on_threads};

/// Groups of eight, with noise between them.
fn planted(nodes: u32, seed: u64) -> Vec<Edge> {
    let mut draws = stream(seed, 0);
    let pairs = (0..nodes).flat_map(|a| (a + 1..nodes).map(move |b| (a, b)));
    let edge =
        |(a, b)| {
            draws
                .random_bool(if a / 8 == b / 8 { 0.6 } else { 2.0 / f64::from(nodes) })
                .then(|| Edge { a, b, weight: draws.random_range(0.2..1.0) })
        };
    pairs.filter_map(edge).collect()
}

/// The weights, with each node's largest on the diagonal.
fn dense(nodes: usize, edges: &[Edge]) -> Vec<Vec<f64>> {
    let mut rows = vec![vec![0.0; nodes]; nodes];
    for &Edge { a, b, weight } in edges {
        (rows[a as usize][b as usize], rows[b as usize][a as usize]) =
            (weight.into(), weight.into());
    }
    rows.iter_mut()
        .enumerate()
        .for_each(|(node, row)| row[node] = row.iter().copied().fold(1e-9, f64::max));
    rows
}

fn naive_mcl(nodes: usize, edges: &[Edge], inflation: f64) -> Vec<u32> {
    let normalise = |row: Vec<f64>| {
        row.iter()
            .map(|x| x / row.iter().sum::<f64>())
            .map(|x| if x < 1e-30 { 0.0 } else { x })
            .collect::<Vec<_>>()
    };
    let mut flow: Vec<_> = dense(nodes, edges).into_iter().map(normalise).collect();
    for _ in 0..60 {
        let step = |from: &Vec<f64>| {
            (0..nodes)
                .map(|to| {
                    (0..nodes).map(|via| from[via] * flow[via][to]).sum::<f64>().powf(inflation)
                })
                .collect()
        };
        flow = flow.iter().map(step).map(normalise).collect();
    }
    let pairs = (0..nodes as u32).flat_map(|a| (0..nodes as u32).map(move |b| (a, b)));
    components(nodes, pairs.filter(|&(a, b)| flow[a as usize][b as usize] > 0.01))
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn mcl_agrees_with_dense_unpruned_mcl(nodes in 20_u32..90, inflation in 1.6_f32..4.0, seed: u64) {
        let edges = planted(nodes, seed);
        let found = mcl(nodes as usize, &edges, inflation, &Silent).unwrap();
        let items: Vec<_> = naive_mcl(nodes as usize, &edges, inflation.into()).into_iter().zip(found).collect();
        prop_assert!(Agreement::of(&items).adjusted() > 0.97);
    }

    #[test]
    fn shared_neighbours_are_cosines(nodes in 10_u32..60, seed: u64) {
        let edges = planted(nodes, seed);
        let rows = dense(nodes as usize, &edges);
        let dot = |a: u32, b: u32| rows[a as usize].iter().zip(&rows[b as usize]).map(|(x, y)| x * y).sum::<f64>();
        for (&Edge { a, b, .. }, found) in edges.iter().zip(shared_neighbours(nodes as usize, &edges)) {
            prop_assert!((f64::from(found) - dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()).abs() < 1e-5);
        }
    }

    #[test]
    fn random_pairs_are_all_pairs_once(items in 0_usize..40, seed: u64) {
        let mut found: Vec<_> = random_pairs(items, &mut stream(seed, 0)).collect();
        found.sort_unstable();
        prop_assert_eq!(found, (0..items).flat_map(|a| (a + 1..items).map(move |b| (a, b))).collect::<Vec<_>>());
    }
}

#[test]
fn mcl_does_not_depend_on_threads() {
    let edges = planted(1500, 1);
    let [one, three] =
        [1, 3].map(|threads| on_threads(threads, || mcl(1500, &edges, 1.8, &Silent).unwrap()));
    assert_eq!(one, three);
}

#[test]
fn a_shared_subunit_is_in_both_complexes() {
    let clique = |first: u32| {
        (first..first + 5)
            .flat_map(move |a| (a + 1..first + 5).map(move |b| Edge { a, b, weight: 1.0 }))
    };
    let found = overlapping(9, &clique(0).chain(clique(4)).collect::<Vec<_>>(), &Silent).unwrap();
    for complex in [[0, 1, 2, 3, 4], [4, 5, 6, 7, 8]] {
        assert!(found.iter().any(|cluster| cluster.nodes == complex), "{found:?}");
    }
}

#[test]
fn chance_is_taken_out_of_mutual_information() {
    let mut draws = stream(0, 0);
    let unrelated = Agreement::of(
        &(0..2000).map(|item| (item % 100, draws.random_range(0..500))).collect::<Vec<_>>(),
    );
    assert!(unrelated.normalised() > 0.4);
    assert!(unrelated.adjusted().abs() < 0.01 && unrelated.balanced().abs() < 0.01);
}

/// A clique of `size` nodes with uneven weights, each with a few leaves of its own beyond it.
fn large_clique(size: u32) -> Vec<Edge> {
    let mut draws = stream(1, 0);
    let pairs = (0..size).flat_map(|a| (a + 1..size).chain([size + a / 4]).map(move |b| (a, b)));
    pairs.map(|(a, b)| Edge { a, b, weight: draws.random_range(0.5..1.0) }).collect()
}

#[test]
fn the_dense_product_of_hubs_gives_the_same_cosines() {
    let (nodes, edges) = (750, large_clique(600));
    let rows = dense(nodes, &edges);
    let dot = |a: u32, b: u32| {
        rows[a as usize].iter().zip(&rows[b as usize]).map(|(x, y)| x * y).sum::<f64>()
    };
    for (&Edge { a, b, .. }, found) in
        edges.iter().zip(shared_neighbours(nodes, &edges)).step_by(37)
    {
        assert!((f64::from(found) - dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()).abs() < 1e-5);
    }
}

#[test]
fn a_clique_stays_whole_when_its_nodes_have_too_many_edges_to_keep() {
    let found = overlapping(1625, &large_clique(1300), &Silent).unwrap();
    assert_eq!(found[0].nodes, Vec::from_iter(0..1300));
}
