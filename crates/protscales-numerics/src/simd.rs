//! Loops that the compiler turns into the widest vector instructions that the processor has.
//!
//! Sums keep a fixed number of partial results, so their value does not depend on that width.

use std::ops::{AddAssign, Mul};

/// Compiles a block once per instruction set, and runs the best version.
macro_rules! vectorised {
    ($body:expr) => {
        $crate::simd::dispatch(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorised;

/// The bound makes the closure `FnOnce`. Other kinds are called through a shim that is not
/// inlined, and so lose the instruction set.
#[inline(always)]
pub(crate) fn dispatch<R>(work: impl FnOnce() -> R) -> R {
    pulp::Arch::new().dispatch(work)
}

const LANES: usize = 16;

#[inline(always)]
pub(crate) fn dot<T>(a: &[T], b: &[T]) -> T
where
    T: Copy + Default + Mul<Output = T> + AddAssign,
{
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [T::default(); LANES];
    for (x, y) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..LANES {
            sums[lane] += x[lane] * y[lane];
        }
    }
    for ((sum, &x), &y) in sums.iter_mut().zip(a_rest).zip(b_rest) {
        *sum += x * y;
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            let upper = sums[lane + half];
            sums[lane] += upper;
        }
    }
    sums[0]
}

/// `target += factor * source`
#[inline(always)]
pub(crate) fn add_scaled<T>(target: &mut [T], factor: T, source: &[T])
where
    T: Copy + Mul<Output = T> + AddAssign,
{
    for (t, &s) in target.iter_mut().zip(source) {
        *t += factor * s;
    }
}
