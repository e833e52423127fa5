//! The leading eigenpairs of a symmetric matrix.
//!
//! The matrix is reduced to a band by matrix products, and from there to a tridiagonal, all in
//! `f64`. Only the wanted eigenvectors are then found. They are carried back in `f32`, which is
//! safe because an orthogonal map, unlike the reduction, does not magnify rounding errors by the
//! inverse gaps between eigenvalues.

mod band;
mod chase;
mod tridiagonal;

use faer::Mat;

use crate::matrix::Matrix;
use crate::progress::{Interrupted, Progress};
use crate::simd::dot;

/// The number of subdiagonals between the two stages.
const BAND: usize = 64;

/// The edge of the tiles that threads work on. Tiles on the diagonal are stored whole.
pub(crate) const TILE: usize = 256;

/// Eigenvalues below this share of the largest are rounding noise.
const RANK_TOLERANCE: f64 = 1e-10;

/// At most `most` eigenvalues, descending, and their eigenvectors as columns.
///
/// Reads the tiles of `matrix` on and below the diagonal.
pub(crate) fn leading(
    mut matrix: Mat<f64>,
    most: usize,
    progress: &dyn Progress,
) -> Result<(Vec<f64>, Matrix), Interrupted> {
    let panels = band::reduce(&mut matrix, progress)?;
    let band = chase::Band::of(&matrix);
    drop(matrix);
    let (tridiagonal, sweeps) = band.reduce(progress)?;

    let mut values = tridiagonal.eigenvalues();
    let floor = values.first().map_or(0.0, |largest| largest * RANK_TOLERANCE);
    values.retain(|&value| value > floor);
    values.truncate(most);

    let vectors = tridiagonal.eigenvectors(&values);
    let mut vectors = sweeps.carry_back(vectors, progress)?;
    band::carry_back(&panels, &mut vectors, progress)?;
    Ok((values, vectors))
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
