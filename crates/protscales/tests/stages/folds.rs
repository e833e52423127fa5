use itertools::Itertools;
use protscales::data::genome::Protein;
use protscales::simulate::{SimulationOptions, simulate};
use protscales::spectral::fit::{FitOptions, fit};
use protscales::{Genome, HierarchyOptions, Reference, Run, hierarchy};

#[test]
fn folds_share_no_family_and_hold_every_protein_once() {
    let run = Run::silent();
    let simulation =
        simulate(&SimulationOptions { genomes: 80, families: 200, seed: 1 }, &run).unwrap();
    let reference = Reference::new(fit(simulation.counts, &FitOptions::default(), &run).unwrap());
    // Each family has a protein, and fused proteins chain the families together in fours.
    let families = reference.model().families().iter().cloned().collect_vec();
    let fused = families.chunks(4).flat_map(|four| four.windows(2));
    let proteins = families.chunks(1).chain(fused).enumerate().map(|(number, families)| Protein {
        full_id: format!("p{number}"),
        families: families.into(),
        ..Protein::default()
    });
    let genome = Genome { proteins: proteins.collect(), ..Genome::default() };
    let profiles =
        hierarchy(&reference, &genome, &HierarchyOptions::default(), &run).unwrap().covered;

    for (count, seed) in [(2, 0), (3, 1), (5, 2)] {
        let folds = profiles.folds(count, seed);
        assert!(folds.iter().flat_map(|fold| fold.distinct_families()).all_unique());
        let members = folds.iter().flat_map(|fold| fold.members.concat()).sorted();
        assert!(members.eq(0..genome.proteins.len() as u32));
        let (least, most) = folds.iter().map(|fold| fold.covered()).minmax().into_option().unwrap();
        assert!(most - least <= 7, "{least} to {most}");
    }
}
