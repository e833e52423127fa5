//! Every reader of text, on any bytes.
#![no_main]

use protscales::Run;
use protscales::data::names::Names;
use protscales::io::{self, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (source, run) = (Source::memory("input", bytes.to_vec()), Run::silent());
    let (sources, mut names) = (std::slice::from_ref(&source), Names::default());
    names.add("a");
    names.add("b");
    io::read_annotation(&source, None, &run).ok();
    io::read_counts(sources, None, &run).ok();
    io::read_network(&source, &run).ok();
    io::read_terms(sources, &names, &mut Default::default(), &run).ok();
    io::read_names(&source, &run).ok();
    io::read_genes(&source, &run).ok();
    io::read_taxonomy(&source, &run).ok();
    io::read_marks(&source, &names, &run).ok();
    io::read_expression(&source, &names, &run).and_then(|levels| levels.resolve(&names, &run)).ok();
});
