use protscales_numerics::progress::{Interrupted, Silent};
use protscales_numerics::random::stream;
use protscales_numerics::search::{evolution, harmony};
use rand::RngExt;

use crate::on_threads;

fn hill(point: &[f64]) -> Result<f64, Interrupted> {
    Ok(-point.iter().zip([0.2, 0.9, 0.5, 0.0]).map(|(x, top)| (x - top).powi(2)).sum::<f64>())
}

#[test]
fn harmony_search_on_threads_is_the_sequential_one() {
    let scored = |point: Vec<f64>| (point.clone(), hill(&point).unwrap());
    let mut memory: Vec<_> = (0..harmony::MEMORY)
        .map(|number| scored(stream(7, number).random_iter().take(4).collect()))
        .collect();
    for iteration in 0..1500 {
        let new = scored(harmony::improvise(&memory, 7, iteration));
        let worst = memory.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        if new.1 > worst.1 {
            *worst = new;
        }
    }
    let best = memory.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    for threads in [1, 5] {
        assert_eq!(
            on_threads(threads, || harmony::search(4, 1500, 7, &hill, &Silent))
                .unwrap()
                .pop()
                .unwrap()
                .point,
            best.0
        );
    }
}

#[test]
fn evolution_beats_harmony_in_a_tenth_of_the_evaluations() {
    let [found, again] = [1, 3].map(|threads| {
        on_threads(threads, || evolution::search(&[0.5; 4], 1000, 0, &hill, &Silent)).unwrap()
    });
    assert_eq!(found, again);
    assert!(
        found.last().unwrap().value
            >= harmony::search(4, 10_000, 0, &hill, &Silent).unwrap().last().unwrap().value
    );
}
