use std::ops::Range;

use faer::Mat;
use proptest::prelude::*;
use protscales_numerics::progress::{Interrupted, Progress, Silent};
use protscales_numerics::svd::{Columns, Svd, right_vectors, svd};

use crate::{cases, on_threads, related_rows};

struct Dense(Mat<f64>);

impl Columns for Dense {
    fn shape(&self) -> (usize, usize) {
        self.0.shape()
    }

    fn fill(&self, column: usize, rows: Range<usize>, target: &mut [f64]) {
        target.copy_from_slice(&self.0.col_as_slice(column)[rows]);
    }
}

fn random(rows: usize, columns: usize, seed: u64) -> Dense {
    let source = related_rows(rows, columns, seed);
    Dense(Mat::from_fn(rows, columns, |i, j| source.row(i)[j].into()))
}

/// Checks the definition, which holds whatever basis equal singular values get.
fn assert_decomposes(matrix: &Dense, found: &Svd) {
    let wide = |m: &protscales_numerics::Matrix| {
        Mat::from_fn(m.rows(), m.columns(), |i, j| f64::from(m.row(i)[j]))
    };
    let (u, v, rank) = (wide(&found.u), wide(&found.v), found.values.len());
    for factor in [&u, &v] {
        assert!((factor.transpose() * factor - Mat::<f64>::identity(rank, rank)).norm_max() < 1e-3);
    }
    let rebuilt = &u * faer::ColRef::from_slice(&found.values).as_diagonal() * v.transpose();
    assert!((rebuilt - &matrix.0).norm_max() < 1e-4 * matrix.0.norm_max());
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn the_right_vectors_alone_are_those_of_the_whole(rows in 80..200_usize, columns in 3..80_usize, seed: u64) {
        let gram = related_rows(rows, columns, seed).transposed().gram();
        let found = right_vectors(columns, |i, j| gram.row(i)[j].into(), 2, &Silent).unwrap();
        let expected = svd(&random(rows, columns, seed), 2, &Silent).unwrap().v;
        prop_assert!(found.values().iter().zip(expected.values()).all(|(a, b)| (a - b).abs() < 2e-3));
    }

    #[test]
    fn agrees_with_a_direct_svd(rows in 1..340_usize, columns in 1..600_usize, most in 1..200_usize, seed: u64) {
        let matrix = random(rows, columns, seed);
        let found = svd(&matrix, most, &Silent).unwrap();
        let expected = matrix.0.thin_svd().unwrap();
        prop_assert_eq!(found.values.len(), most.min(rows).min(columns));
        for (k, value) in found.values.iter().enumerate() {
            prop_assert!((value / expected.S()[k] - 1.0).abs() < 1e-7);
            let largest = expected.V().col(k).iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap();
            for (ours, theirs) in [(&found.v, expected.V()), (&found.u, expected.U())] {
                for i in 0..ours.rows() {
                    prop_assert!((f64::from(ours.row(i)[k]) - theirs[(i, k)] * largest.signum()).abs() < 1e-4);
                }
            }
        }
    }
}

#[test]
fn stops_at_the_numerical_rank() {
    let source = random(300, 70, 1);
    let repeated = Dense(Mat::from_fn(300, 280, |i, j| source.0[(i, j % 70)]));
    let found = svd(&repeated, 1000, &Silent).unwrap();
    assert_eq!(found.values.len(), 70);
    assert_decomposes(&repeated, &found);
}

#[test]
fn keeps_vectors_of_equal_singular_values_orthogonal() {
    let block = random(7, 5, 2);
    let copies = Dense(Mat::from_fn(280, 200, |i, j| {
        if i % 40 == j % 40 { block.0[(i / 40, j / 40)] } else { 0.0 }
    }));
    let rotation = random(280, 150, 3).0.qr().compute_thin_Q();
    for matrix in [copies, Dense(Mat::identity(150, 150)), Dense(rotation)] {
        assert_decomposes(&matrix, &svd(&matrix, 1000, &Silent).unwrap());
    }
}

/// The Gram matrix of a path has an eigenvalue equal to its diagonal, so a pivot vanishes.
#[test]
fn survives_vanishing_pivots() {
    for (length, copies) in [(3, 1), (99, 1), (3, 40), (35, 5)] {
        let paths = Dense(Mat::from_fn((length + 1) * copies, length * copies, |i, j| {
            f64::from(i == j || i == j + copies)
        }));
        assert_decomposes(&paths, &svd(&paths, 1000, &Silent).unwrap());
    }
}

#[test]
fn centres_sparse_columns_as_if_it_had_been_done_before() {
    struct Centred(Dense);
    impl Columns for Centred {
        fn shape(&self) -> (usize, usize) {
            self.0.shape()
        }
        fn fill(&self, column: usize, rows: Range<usize>, target: &mut [f64]) {
            self.0.fill(column, rows, target);
        }
        fn needs_centring(&self) -> bool {
            true
        }
    }
    for (rows, columns) in [(1700, 70), (70, 1700), (100, 100)] {
        let source = random(rows, columns, 6).0;
        let sparse = Mat::from_fn(rows, columns, |i, j| (source[(i, j)] - 0.3).max(0.0));
        let means: Vec<f64> = sparse.col_iter().map(|column| column.sum() / rows as f64).collect();
        let centred = Dense(Mat::from_fn(rows, columns, |i, j| sparse[(i, j)] - means[j]));
        let found = svd(&Centred(Dense(sparse)), 1000, &Silent).unwrap();
        assert!(found.values.len() < rows);
        assert_decomposes(&centred, &found);
    }
}

#[test]
fn a_matrix_of_zeros_has_no_component() {
    assert!(svd(&Dense(Mat::zeros(80, 90)), 10, &Silent).unwrap().values.is_empty());
}

#[test]
fn does_not_depend_on_threads() {
    let matrix = random(600, 700, 4);
    let [one, three] =
        [1, 3].map(|threads| on_threads(threads, || svd(&matrix, 300, &Silent).unwrap()));
    assert!(one.v == three.v && one.u == three.u);
}

#[test]
fn stops_when_asked() {
    struct Stop;
    impl Progress for Stop {
        fn begin(&self, _: &str, _: usize) {}
        fn advance(&self, _: usize) -> Result<(), Interrupted> {
            Err(Interrupted)
        }
    }
    assert!(svd(&random(80, 80, 5), 10, &Stop).is_err());
}
