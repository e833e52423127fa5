use proptest::prelude::*;
use protscales_numerics::Matrix;
use protscales_numerics::forest::{Forest, Screen, winner};
use protscales_numerics::progress::Silent;
use protscales_numerics::random::stream;
use rand::RngExt;

use crate::{cases, on_threads};

fn samples(rows: usize, features: usize, seed: u64) -> (Matrix, Vec<u8>) {
    let samples = Matrix::from_rows(rows, features, |i, row| {
        row.iter_mut()
            .zip(stream(seed, i).random_iter::<u8>())
            .for_each(|(x, value)| *x = value.into())
    });
    let classes = (0..rows)
        .map(|i| {
            u8::from(samples.row(i)[0] > 200.0)
                * (1 + u8::from(samples.row(i)[features - 1] > 230.0))
        })
        .collect();
    (samples, classes)
}

fn grow(samples: &Matrix, classes: &[u8]) -> Forest {
    Forest::grow(samples, classes, 20, 1, None, &Silent).unwrap()
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn votes_are_those_of_walking_each_tree(features in 1_usize..5, seed: u64) {
        let (train, mut classes) = samples(600, features, seed);
        classes.iter_mut().step_by(17).for_each(|class| *class = 2);
        let (forest, test) = (grow(&train, &classes), samples(2000, features, !seed).0);
        let (words, screen) = (forest.to_words(), Screen::new(&forest));
        for (i, votes) in forest.votes(&screen, test.values()).into_iter().enumerate() {
            let (mut expected, mut rest) = ([0; 3], &words[..]);
            while let [size, nodes @ ..] = rest {
                let mut node = 0;
                while let Some(&value) = test.row(i).get(nodes[3 * node] as usize) {
                    node = nodes[3 * node + 2] as usize + usize::from(value > f32::from_bits(nodes[3 * node + 1]));
                }
                expected[nodes[3 * node + 2] as usize] += 1;
                rest = &nodes[3 * *size as usize..];
            }
            prop_assert_eq!(votes, expected);
            prop_assert!(screen.most_against(test.row(i)) >= (expected[1] + expected[2]) as usize);
        }
    }

    #[test]
    fn damaged_words_are_refused_or_harmless(place in 0_usize..200, word in 0_u32..40) {
        let (train, classes) = samples(200, 3, 1);
        let mut words = grow(&train, &classes).to_words();
        words[place] = word;
        if let Some(forest) = Forest::from_words(&words, 3) {
            prop_assert!(forest.votes(&Screen::new(&forest), train.values()).iter().all(|votes| votes.iter().sum::<u32>() as usize == forest.trees()));
        }
    }
}

#[test]
fn a_forest_learns_a_rule_on_any_threads_and_survives_its_file() {
    let ((train, classes), (test, truth)) = (samples(3000, 3, 1), samples(1000, 3, 2));
    let [forest, again] = [1, 3].map(|threads| on_threads(threads, || grow(&train, &classes)));
    assert_eq!(Forest::from_words(&forest.to_words(), 3), Some(again));
    let right = forest
        .votes(&Screen::new(&forest), test.values())
        .into_iter()
        .zip(truth)
        .filter(|&(votes, class)| winner(votes) == usize::from(class))
        .count();
    assert!(right > 985, "{right}");
}
