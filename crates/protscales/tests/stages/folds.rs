use itertools::Itertools;
use protscales::data::genome::{CodingSequence, Protein};
use protscales::io::{Source, read_network};
use protscales::simulate::{SimulationOptions, simulate};
use protscales::spectral::fit::{FitOptions, fit};
use protscales::spectral::folds::Folds;
use protscales::spectral::labels::LabelledGenome;
use protscales::{Genome, Run};

const PROTEINS: u32 = 240;

#[test]
fn a_fold_holds_whole_complexes_and_operons_and_none_of_its_families_is_taught() {
    let run = Run::silent();
    let options = SimulationOptions { genomes: 80, families: 200, seed: 1 };
    let model =
        fit(simulate(&options, &run).unwrap().counts, &FitOptions::default(), &run).unwrap();
    // Genes 2n and 2n + 1 are an operon. The last proteins are paralogs of the first.
    let gene = |n: u32| {
        let start = i64::from(2000 * (n / 2) + 500 * (n % 2)) + 1;
        CodingSequence { id: format!("p{n}"), start, end: start + 490, ..CodingSequence::default() }
    };
    let mut genome = Genome::of_coding_sequences(
        String::new(),
        (0..PROTEINS).map(gene).collect(),
        &Default::default(),
    );
    let give = |(protein, family): (&mut Protein, &String)| protein.families = vec![family.clone()];
    genome.proteins.iter_mut().zip(model.families().iter().cycle()).for_each(give);
    // Each complex has a subunit in each of four operons.
    let complexes = (0..15).map(|n| [0, 30, 60, 90].map(|step| 2 * n + step)).collect_vec();
    let network = |pairs: Vec<(u32, u32)>| {
        let text = pairs.iter().map(|(a, b)| format!("p{a}\tp{b}\n")).join("");
        [read_network(&Source::memory("pairs", text), &run).unwrap()]
    };
    let direct = network(
        complexes.iter().flat_map(|own| own.iter().copied().tuple_combinations()).collect(),
    );
    let indirect = network((0..20).map(|n| (130 + n, 153 + n)).collect());
    let known = LabelledGenome::new(&model, &genome, [&direct, &indirect, &[]], &run).unwrap();

    for (count, seed) in [(2, 0), (3, 1), (5, 2)] {
        let folds = Folds::new(&known, count, seed, &run).unwrap();
        let held = (0..count).map(|fold| folds.held(fold, known.profiles())).collect_vec();
        assert!(held.iter().flat_map(|fold| fold.members.concat()).sorted().eq(0..PROTEINS));
        let fold_of =
            |protein: u32| held.iter().position(|own| own.of_protein[protein as usize].is_some());
        assert!(complexes.iter().all(|own| own.map(fold_of).iter().all_equal()));
        assert!((0..PROTEINS / 2).all(|n| fold_of(2 * n) == fold_of(2 * n + 1)));
        for (fold, held) in held.iter().enumerate() {
            let taught = folds.rest(fold, known.profiles()).distinct_families();
            assert!(
                taught.len() > 50 && taught.iter().chain(&held.distinct_families()).all_unique()
            );
        }
        assert_eq!([(0, 31), (0, 2)].map(|pair| folds.weight(pair)), [1, count]);
    }
}
