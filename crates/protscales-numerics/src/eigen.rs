//! The leading eigenpairs of a symmetric matrix.
//!
//! This is two-stage tridiagonalisation (Bischof, Lang and Sun 2000). The matrix is reduced to a
//! band by matrix products. A further reduction to a tridiagonal gives
//! the eigenvalues, and inverse iteration on the band the wanted eigenvectors, all in `f64`. These
//! are carried back in `f32`, which is safe because an orthogonal map, unlike the reduction, does
//! not magnify rounding errors by the inverse gaps between eigenvalues.
//!
//! faer has a solver too, but it finds every vector, in one stage. For 3,050 components of a
//! 4,949 x 6,909 matrix it takes 3.3 times as long as our whole decomposition, on two AMD EPYC
//! cores with AVX-512 (`examples/versus_faer.rs`).

mod chase;
mod factors;
mod inverse;
mod reduce;
mod reflections;
mod tridiagonal;

use self::reflections::BackTransformation;
use crate::matrix::Matrix;
use crate::progress::{Interrupted, Progress};
use crate::simd::dot;
use crate::strips::{Strips, WIDTH};

/// The number of subdiagonals in the band.
const BAND: usize = WIDTH;

/// Each column of a symmetric band, from its diagonal down.
type Band = [[f64; BAND + 1]];

/// Eigenvalues below this share of the largest are rounding noise.
const RANK_TOLERANCE: f64 = 1e-10;

/// At most `most` eigenvalues of a positive semidefinite matrix, descending, and their
/// eigenvectors as columns.
pub(crate) fn leading(
    matrix: Strips,
    order: usize,
    most: usize,
    progress: &dyn Progress,
) -> Result<(Vec<f64>, Matrix), Interrupted> {
    let (mut band, reflections) = reduce::to_band(matrix, progress)?;
    band.truncate(order);

    let (tridiagonal, back_transformation) = rayon::join(
        || chase::to_tridiagonal(&band, progress),
        || BackTransformation::new(reflections, order),
    );
    let mut values = tridiagonal?.eigenvalues(most.min(order));

    let floor = values.first().map_or(0.0, |largest| largest * RANK_TOLERANCE);
    values.retain(|&value| value > floor);
    let vectors = inverse::eigenvectors(&band, &values, progress)?;

    Ok((values, back_transformation.carry(vectors, progress)?))
}

/// Finds the reflection `I - tau v v'` that leaves only the first entry of `x`, and applies it.
/// Writes `v`, which must be as long as `x`, and returns `tau`.
#[inline(always)]
fn reflect(x: &mut [f64], v: &mut [f64]) -> f64 {
    let tail = dot(&x[1..], &x[1..]);
    v.fill(0.0);
    v[0] = 1.0;
    // Squares of smaller tails lose their precision, and with it the reflection's orthogonality.
    if tail < 1e-200 {
        return 0.0;
    }
    let head = -(x[0] * x[0] + tail).sqrt().copysign(x[0]);
    let (tau, scale) = ((head - x[0]) / head, (x[0] - head).recip());
    for (v, x) in v[1..].iter_mut().zip(&mut x[1..]) {
        *v = std::mem::take(x) * scale;
    }
    x[0] = head;
    tau
}
