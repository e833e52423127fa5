//! `L D L'` of a shifted band, with another shift in each lane of the processor's vectors.
//!
//! Rows are not swapped, so all lanes take the same steps. Lanes never mix, so results do not
//! depend on their number.

use bytemuck::Zeroable;
use pulp::Simd;

use super::{BAND, Band};

/// Entries of a column that are summed in registers.
const HELD: usize = 8;
/// A pivot is raised to this share of its column: the root of the precision, at which the change
/// does no more harm than the growth that it prevents.
const LEAST_PIVOT: f64 = 1e-8;

/// Each column is the inverse of a pivot, the column of `L D` below it, and zeros. Columns of zeros
/// come first, so that every other has `BAND` before it.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column<Lanes>([Lanes; BAND + HELD]);

pub(super) struct Factors<S: Simd> {
    simd: S,
    columns: Vec<Column<S::f64s>>,
}

impl<S: Simd> Factors<S> {
    pub fn new(simd: S, order: usize) -> Self {
        Self { simd, columns: vec![Column(Zeroable::zeroed()); BAND + order] }
    }

    /// Factorises the band less `shifts`, with no pivot nearer to zero than `floor`.
    #[inline(always)]
    pub fn factorise(&mut self, band: &Band, shifts: S::f64s, floor: f64) {
        let simd = self.simd;
        for (j, source) in band.iter().enumerate() {
            let (earlier, rest) = self.columns[j..].split_at_mut(BAND);
            let column = &mut rest[0].0;
            column[BAND] = simd.splat_f64s(source[BAND]);
            let mut size = simd.abs_f64s(column[BAND]);
            for top in (0..BAND).step_by(HELD) {
                let mut held: [S::f64s; HELD] = Zeroable::zeroed();
                for (held, &entry) in held.iter_mut().zip(&source[top..top + HELD]) {
                    *held = simd.splat_f64s(entry);
                }
                if top == 0 {
                    held[0] = simd.sub_f64s(held[0], shifts);
                }
                for k in top..BAND {
                    let Column(earlier) = &earlier[k];
                    let weight = simd.mul_f64s(earlier[BAND - k], simd.neg_f64s(earlier[0]));
                    for (held, &entry) in held.iter_mut().zip(&earlier[BAND - k + top..][..HELD]) {
                        *held = simd.mul_add_f64s(entry, weight, *held);
                    }
                }
                for (stored, held) in column[top..top + HELD].iter_mut().zip(held) {
                    (*stored, size) = (held, simd.max_f64s(size, simd.abs_f64s(held)));
                }
            }
            let least =
                simd.mul_add_f64s(size, simd.splat_f64s(LEAST_PIVOT), simd.splat_f64s(floor));
            let is_small = simd.less_than_f64s(simd.abs_f64s(column[0]), least);
            column[0] =
                simd.div_f64s(simd.splat_f64s(1.0), simd.select_f64s(is_small, least, column[0]));
        }
    }

    /// Solves in place. `x` ends with `BAND` zeros.
    #[inline(always)]
    pub fn solve(&self, x: &mut [S::f64s]) {
        let (simd, columns) = (self.simd, &self.columns[BAND..]);
        for (j, Column(column)) in columns.iter().enumerate() {
            let head = simd.mul_f64s(x[j], simd.neg_f64s(column[0]));
            for (x, &entry) in x[j + 1..][..BAND].iter_mut().zip(&column[1..]) {
                *x = simd.mul_add_f64s(entry, head, *x);
            }
        }
        for (j, Column(column)) in columns.iter().enumerate().rev() {
            let (known, mut sums) =
                (x[j + 1..][..BAND].as_chunks::<4>().0, [simd.splat_f64s(0.0); 4]);
            // The newest entries come last, so the sums need not wait for them.
            for (entries, known) in column[1..=BAND].as_chunks::<4>().0.iter().zip(known).rev() {
                for i in 0..4 {
                    sums[i] = simd.mul_add_f64s(entries[i], known[i], sums[i]);
                }
            }
            let older = simd.add_f64s(simd.add_f64s(sums[3], sums[2]), sums[1]);
            x[j] = simd.mul_f64s(simd.sub_f64s(simd.sub_f64s(x[j], older), sums[0]), column[0]);
        }
    }
}
