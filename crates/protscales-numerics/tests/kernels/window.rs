use proptest::prelude::*;
use protscales_numerics::Matrix;
use protscales_numerics::progress::Silent;
use protscales_numerics::window::{PairDepth, Slide, Window, standardise};

use crate::{cases, pearson, related_rows};

fn naive_depth(x: &[f32], y: &[f32], slide: Slide) -> Option<u32> {
    let half = slide.start.width() / 2;
    let fails = |&centre: &usize| {
        let columns = centre - half - 1..centre + half;
        pearson(&x[columns.clone()], &y[columns]) < slide.threshold
    };
    let depth = (slide.start.centre()..=x.len() - half).find(fails);
    (depth != Some(slide.start.centre())).then(|| depth.unwrap_or(x.len() - half) as u32)
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn depths_match_a_fresh_correlation_in_every_window(
        rows in 1..70_usize, first in 1..20_usize, half in 2..20_usize, more in 0..90_usize, threshold in 0.05..0.8, seed: u64,
    ) {
        let slide = Slide { start: Window::new(first, first + 2 * half), threshold };
        let vectors = related_rows(rows, slide.start.last + more, seed);
        let pairs = (0..rows).flat_map(|a| (a + 1..rows).map(move |b| (a, b)));
        let naive = |(a, b)| Some(PairDepth { a: a as u32, b: b as u32, depth: naive_depth(vectors.row(a), vectors.row(b), slide)? });
        prop_assert_eq!(slide.pair_depths(&vectors, &Silent).unwrap(), pairs.filter_map(naive).collect::<Vec<_>>());
    }

    #[test]
    fn products_of_standardised_rows_are_correlations(rows in 1..230_usize, first in 1..9_usize, width in 3..50_usize, seed: u64) {
        let (vectors, window) = (related_rows(rows, 60, seed), Window::new(first, first + width - 1));
        let gram = standardise(&vectors, window).gram();
        for (a, b) in (0..rows).flat_map(|a| (0..rows).map(move |b| (a, b))) {
            let expected = pearson(&vectors.row(a)[window.columns()], &vectors.row(b)[window.columns()]);
            prop_assert!((f64::from(gram.row(a)[b]) - expected).abs() < 1e-4);
        }
    }
}

#[test]
fn a_constant_row_correlates_with_nothing() {
    let vectors = Matrix::from_rows(2, 30, |_, row| row.fill(0.1));
    let slide = Slide { start: Window::new(1, 11), threshold: 0.3 };
    assert_eq!(standardise(&vectors, slide.start).dot(0, 1), 0.0);
    assert!(slide.pair_depths(&vectors, &Silent).unwrap().is_empty());
}
