//! Products of a sparse block with a dense one that stays in the fastest cache.

use faer::MatRef;

use crate::simd::{Real, add_scaled, vectorised};

/// The most columns in a block, and so the rows of the dense factor.
pub(super) const DEPTH: usize = 96;

/// The entries of a block that are not zero, row by row.
pub(super) struct Block<T> {
    starts: Vec<usize>,
    columns: Vec<u8>,
    values: Vec<T>,
}

impl<T: Real> Block<T> {
    pub fn of(dense: MatRef<'_, f64>, convert: impl Fn(f64) -> T) -> Self {
        let mut block = Self { starts: vec![0], columns: Vec::new(), values: Vec::new() };
        let (mut columns, mut values) = ([0; DEPTH], [T::default(); DEPTH]);
        for row in dense.row_iter() {
            // Writing every cell and stepping on only past entries avoids a branch.
            let mut next = 0;
            for (&value, column) in row.iter().zip(0..) {
                (columns[next], values[next]) = (column, convert(value));
                next += usize::from(value != 0.0);
            }
            block.columns.extend_from_slice(&columns[..next]);
            block.values.extend_from_slice(&values[..next]);
            block.starts.push(block.values.len());
        }
        block
    }

    /// The column and value of each entry in a row.
    #[inline(always)]
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, T)> {
        let span = self.starts[row]..self.starts[row + 1];
        let columns = self.columns[span.clone()].iter().map(|&column| usize::from(column));
        columns.zip(self.values[span].iter().copied())
    }

    /// Adds to `target` the product of the rows from `first` on with `dense`.
    pub fn add_product<const N: usize>(
        &self,
        first: usize,
        dense: &[[T; N]],
        target: &mut [[T; N]],
    ) {
        vectorised!(for (stored, row) in target.iter_mut().zip(first..self.starts.len() - 1) {
            // Through a copy, the compiler keeps all lanes in registers.
            let mut sums = *stored;
            for (column, value) in self.row(row) {
                add_scaled(&mut sums, value, &dense[column]);
            }
            *stored = sums;
        });
    }
}
