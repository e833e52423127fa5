use proptest::prelude::*;
use protscales_numerics::information::{BINS, Contrast, WIDTH, curves};
use protscales_numerics::progress::Silent;
use protscales_numerics::random::{random_pairs, stream};

use crate::{cases, pearson, related_rows};

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn information_is_that_of_each_bootstrap(columns in 5_usize..80, seed: u64) {
        let (rows, mut random) = (related_rows(45, columns, seed), stream(seed, 0));
        let (inside, outside) = random_pairs(45, &mut random).map(|(a, b)| (a as u32, b as u32)).partition(|(a, b)| a % 3 == b % 3);
        let contrasts = [Contrast::new(inside, outside, 4, &mut random)];
        let found = curves(&rows, &contrasts, &Silent).unwrap().remove(0);
        prop_assert_eq!(found.len(), columns + 1 - WIDTH);
        for (start, estimate) in found.iter().enumerate() {
            let bits = |number: usize| {
                let window = |row: u32| &rows.row(row as usize)[start..start + WIDTH];
                let shares = contrasts[0].bootstrap(number).map(|pairs| {
                    let mut shares = [0.0; BINS];
                    pairs.iter().for_each(|&(a, b)| shares[(((pearson(window(a), window(b)) + 1.0) * 4.0) as usize).min(BINS - 1)] += 1.0 / pairs.len() as f64);
                    shares
                });
                let term = |own: f64, other: f64| if own > 0.0 { 0.5 * own * (2.0 * own / (own + other)).log2() } else { 0.0 };
                shares[0].iter().zip(shares[1]).map(|(&a, b)| term(a, b) + term(b, a)).sum::<f64>()
            };
            prop_assert!((estimate.mean - (0..4).map(bits).sum::<f64>() / 4.0).abs() < 1e-3);
        }
    }
}
