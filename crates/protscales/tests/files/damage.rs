//! Whatever happens to a file, each reader gives a result or an error that names it.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use protscales::Run;
use protscales::io::{self, Source};

use crate::{annotations, counts, networks, tabbed, tables};

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn readers_survive_damage(which: Index, edits in prop::collection::vec((any::<Index>(), 0_usize..12, "[\t\n ,;\"#|@:>=.0-9a-cé-]{0,3}"), 1..5)) {
        let mitab = networks::mitab();
        let fixtures = [annotations::EMAPPER, annotations::KOFAMSCAN, annotations::ROARY, counts::MATRIX, networks::STRING, networks::BIOGRID, &mitab, tables::NAMES, tables::GFF, tables::OBO];
        let mut bytes = tabbed(fixtures[which.index(fixtures.len())]).into_bytes();
        for (place, removed, added) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), added.bytes());
        }
        let (source, names, run) = (Source::memory("damaged", bytes), tables::names(), Run::silent());
        let errors = [
            io::read_annotation(&source, None, &run).err(),
            io::read_counts(std::slice::from_ref(&source), None, &run).err(),
            io::read_network(&source, &run).err(),
            io::read_terms(std::slice::from_ref(&source), &names, &mut Default::default(), &run).err(),
            io::read_names(&source, &run).err(),
            io::read_genes(&source, &run).err(),
            io::read_taxonomy(&source, &run).err(),
            io::read_expression(&source, &names, &run).err(),
            io::read_marks(&source, &names, &run).err(),
        ];
        prop_assert!(errors.iter().flatten().all(|error| error.to_string().contains("damaged")));
    }
}
