//! Loops that the compiler turns into the widest vector instructions that the processor has.
//!
//! Sums keep a fixed number of partial results, so their value does not depend on that width.

use std::ops::AddAssign;

/// Compiles a block once per instruction set, and runs the best version.
#[macro_export]
macro_rules! vectorised {
    ($body:expr) => {
        $crate::dispatch(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorised;

/// The bound makes the closure `FnOnce`. Other kinds are called through a shim that is not
/// inlined, and so lose the instruction set.
#[inline(always)]
#[doc(hidden)]
pub fn dispatch<R>(work: impl FnOnce() -> R) -> R {
    pulp::Arch::new().dispatch(work)
}

pub(crate) trait Real: Copy + Default + AddAssign {
    /// `self + a * b`, rounded once.
    fn plus_product(self, a: Self, b: Self) -> Self;
}

impl Real for f32 {
    #[inline(always)]
    fn plus_product(self, a: Self, b: Self) -> Self {
        a.mul_add(b, self)
    }
}

impl Real for f64 {
    #[inline(always)]
    fn plus_product(self, a: Self, b: Self) -> Self {
        a.mul_add(b, self)
    }
}

const LANES: usize = 16;

#[inline(always)]
pub(crate) fn dot<T: Real>(a: &[T], b: &[T]) -> T {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [T::default(); LANES];
    for (x, y) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..LANES {
            sums[lane] = sums[lane].plus_product(x[lane], y[lane]);
        }
    }
    for ((sum, &x), &y) in sums.iter_mut().zip(a_rest).zip(b_rest) {
        *sum = sum.plus_product(x, y);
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
pub(crate) fn add_scaled<T: Real>(target: &mut [T], factor: T, source: &[T]) {
    for (t, &s) in target.iter_mut().zip(source) {
        *t = t.plus_product(factor, s);
    }
}

/// `x` to a positive power, within about a millionth, for `x` from 0 to 1. Unlike `powf`, it
/// vectorises. Results below 2^-80 are raised to that, which keeps clear of slow subnormals.
#[inline(always)]
pub(crate) fn power(x: f32, exponent: f32) -> f32 {
    use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
    // x = m 2^e with m near one, where ln m = 2 atanh((m - 1) / (m + 1)) converges quickly.
    let e = (x.to_bits() as i32 - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let m = f32::from_bits((x.to_bits() as i32 - (e << 23)) as u32);
    let t = (m - 1.0) / (m + 1.0);
    let log =
        e as f32 + 2.0 * LOG2_E * t * (1.0 + t * t * (1.0 / 3.0 + t * t * (0.2 + t * t / 7.0)));
    let y = if log * exponent > -80.0 { log * exponent } else { -80.0 };
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let whole = y + ROUNDER;
    let r = (y - (whole - ROUNDER)) * LN_2;
    let rest = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0)))));
    f32::from_bits(rest.to_bits().wrapping_add(whole.to_bits() << 23))
}
