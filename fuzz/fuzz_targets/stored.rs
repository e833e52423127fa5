//! The loaders of models and classifiers, on any bytes. Seed the corpus with small real ones.
#![no_main]

use protscales::io::Source;
use protscales::io::store::Store;
use protscales::spectral::Model;
use protscales::spectral::classify::Classifier;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(store) = Store::open(&Source::memory("input", bytes.to_vec())) else { return };
    Model::from_store(&store).map(|model| (model.describe(), model.counts_of(&[0]))).ok();
    Classifier::from_store(&store).map(|classifier| classifier.describe()).ok();
});
