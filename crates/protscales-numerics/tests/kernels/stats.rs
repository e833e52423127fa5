use proptest::prelude::*;
use protscales_numerics::stats::{
    Line, benjamini_hochberg, hypergeometric_tail, quantiles, rank_sum,
};
use statrs::distribution::{Discrete, Hypergeometric};

use crate::cases;

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn the_hypergeometric_tail_is_the_sum_of_its_terms(inside in 0..60_u64, only_drawn in 0..900_u64, only_marked in 0..900_u64, neither in 1..4000_u64) {
        let (drawn, marked) = (inside + only_drawn, inside + only_marked);
        let all = drawn + only_marked + neither;
        let law = Hypergeometric::new(all, marked, drawn).unwrap();
        let expected: f64 = (inside..=drawn.min(marked)).map(|k| law.ln_pmf(k).exp()).sum();
        let found = hypergeometric_tail(inside as usize, drawn as usize, marked as usize, all as usize);
        prop_assert!((found / expected - 1.0).abs() < 1e-8, "{found} {expected}");
    }
}

#[test]
fn q_values_never_fall_as_p_values_rise() {
    assert_eq!(
        benjamini_hochberg(&[0.01, 0.012, 0.06, 0.9], 10),
        [0.06, 0.06, 0.06 * 10.0 / 3.0, 1.0]
    );
}

#[test]
fn quantiles_interpolate() {
    assert_eq!(quantiles(vec![4.0, 1.0, 3.0, 2.0], [0.0, 0.5, 1.0]), [1.0, 2.5, 4.0]);
}

#[test]
fn the_rank_sum_test_matches_a_worked_example() {
    // The first sample's ranks sum to 6, against a mean of 10.5 and a variance of 5.25.
    assert!((rank_sum(&[1.0, 2.0, 3.0], &[4.0, 5.0, 6.0]) - 0.049_534_6).abs() < 1e-6);
    assert_eq!(rank_sum(&[1.0, 1.0], &[1.0, 1.0]), 1.0);
}

#[test]
fn a_line_is_recovered() {
    let line = Line::through(&[(0.0, 1.0), (1.0, -1.0), (2.0, -3.0)]);
    assert_eq!((line.slope, line.intercept, line.r_squared), (-2.0, 1.0, 1.0));
}
