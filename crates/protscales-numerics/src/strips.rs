//! The lower half of a symmetric matrix, as strips of columns that each lie together in memory.

use bytemuck::{Pod, Zeroable};
use faer::{MatMut, MatRef};
use rayon::prelude::*;

/// The columns in a strip.
pub(crate) const WIDTH: usize = 32;

/// One row of a strip. It fills half the registers of AVX2, and never straddles a cache line.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Row(pub [f64; WIDTH]);

/// Strip `s` holds the rows from `s * WIDTH` down, so blocks on the diagonal are stored whole.
pub(crate) type Strips = Vec<Vec<Row>>;

/// A matrix of zeros, padded to whole strips.
pub(crate) fn zeros(order: usize) -> Strips {
    let strips = order.div_ceil(WIDTH);
    (0..strips).into_par_iter().map(|s| vec![Row::default(); (strips - s) * WIDTH]).collect()
}

pub(crate) fn view(rows: &[Row]) -> MatRef<'_, f64> {
    MatRef::from_row_major_slice(bytemuck::cast_slice(rows), rows.len(), WIDTH)
}

pub(crate) fn view_mut(rows: &mut [Row]) -> MatMut<'_, f64> {
    let height = rows.len();
    MatMut::from_row_major_slice_mut(bytemuck::cast_slice_mut(rows), height, WIDTH)
}
