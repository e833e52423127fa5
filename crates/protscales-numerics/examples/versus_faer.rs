//! Times our truncated SVD beside the same route through faer's eigensolver, on random counts.
//!
//!     cargo run --release -p protscales-numerics --example versus_faer -- 4949 6909 3050

use std::ops::Range;
use std::time::Instant;

use faer::{Mat, Side};
use protscales_numerics::progress::Silent;
use protscales_numerics::random::stream;
use protscales_numerics::svd::{Columns, svd};
use rand::RngExt;

struct Dense(Mat<f64>);

impl Columns for Dense {
    fn shape(&self) -> (usize, usize) {
        self.0.shape()
    }

    fn fill(&self, column: usize, rows: Range<usize>, target: &mut [f64]) {
        target[..rows.len()].copy_from_slice(&self.0.col_as_slice(column)[rows]);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sizes: Vec<usize> =
        std::env::args().skip(1).map(|size| size.parse()).collect::<Result<_, _>>()?;
    let [rows, columns, components] = sizes[..] else {
        return Err("give ROWS COLUMNS COMPONENTS".into());
    };
    let mut random = stream(0, 0);
    let matrix = Dense(Mat::from_fn(rows, columns, |_, _| f64::from(random.random_bool(0.2))));

    let start = Instant::now();
    let ours = svd(&matrix, components, &Silent)?.values[0];
    println!("ours, with the Gram matrix and both sets of vectors: {:.1?}", start.elapsed());

    let gram = &matrix.0 * matrix.0.transpose();
    let start = Instant::now();
    let eigen = gram.self_adjoint_eigen(Side::Lower).map_err(|error| format!("{error:?}"))?;
    println!("faer, the eigenvectors of that Gram matrix alone: {:.1?}", start.elapsed());
    println!("largest singular value: {ours:.4} and {:.4}", eigen.S()[rows - 1].sqrt());
    Ok(())
}
