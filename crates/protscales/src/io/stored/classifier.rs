//! The file of a classifier.

use itertools::Itertools;
use protscales_numerics::forest::Forest;
use protscales_numerics::perceptron::{OUTPUTS, Perceptron};
use serde_json::{Value, json};

use crate::Result;
use crate::data::array::Array;
use crate::io::store::Store;
use crate::preset::Learner;
use crate::spectral::classify::classifier::{Classifier, Header, Method};
use crate::spectral::classify::forests::{Forests, TREES};
use crate::spectral::classify::neural::background::{Background, FACTS, LISTED, NEIGHBOURS};
use crate::spectral::classify::neural::features::INPUTS;
use crate::spectral::classify::neural::{NeuralClassifier, TERMS};

const KIND: &str = "classifier";
const FORMAT_VERSION: u64 = 2;

impl Classifier {
    /// Whether a stored file holds a classifier.
    pub fn is_in(store: &Store) -> bool {
        store.kind() == KIND
    }

    /// The classifier in a stored file.
    pub fn from_store(store: &Store) -> Result<Self> {
        let header = Header {
            format_version: Some(store.version()),
            ..store.content(KIND, FORMAT_VERSION)?
        };
        let method = match header.procedure.learner {
            Learner::Forests => Method::Forests(load_forests(store, &header)?),
            Learner::Neural => Method::Neural(Box::new(load_neural(store, &header)?)),
        };
        Ok(Self { header, method })
    }

    /// The classifier, ready to be written.
    pub fn to_store(&self) -> Store {
        let store = Store::new(KIND, FORMAT_VERSION, &self.header);
        match &self.method {
            Method::Forests(forests) => save_forests(forests, store),
            Method::Neural(neural) => save_neural(neural, store),
        }
    }

    /// What `scales info` shows.
    pub fn describe(&self) -> Value {
        let header = &self.header;
        let rounded = |threshold: f32| (f64::from(threshold) * 1e4).round() / 1e4;
        let method = match &self.method {
            Method::Forests(forests) => json!({"forests": forests.forests.len()}),
            Method::Neural(neural) => {
                json!({
                    "least_probability": rounded(neural.thresholds[0]),
                    "least_p_direct": rounded(neural.thresholds[1]),
                })
            }
        };
        json!({
            "kind": KIND,
            "format_version": header.format_version.unwrap_or(FORMAT_VERSION),
            "preset": header.procedure,
            "calls": method,
            "namespace": header.family_kind.to_string(),
            "bands": header.bands.map(|band| band.to_string()),
            "proteins": header.proteins,
            "direct_pairs": header.pairs[0],
            "indirect_pairs": header.pairs[1],
            "seed": header.seed,
            "scored_on": self.scores().1,
            "scores": header.scores,
            "model_fingerprint": header.model,
        })
    }
}

fn save_forests(Forests { forests, .. }: &Forests, store: Store) -> Store {
    let words: Vec<Vec<u32>> = forests.iter().map(Forest::to_words).collect();
    let sizes = words.iter().map(|words| words.len() as u32).collect();
    store.with("forest_sizes", &Array::flat(sizes)).with("forests", &Array::flat(words.concat()))
}

fn load_forests(store: &Store, &Header { bands, .. }: &Header) -> Result<Forests> {
    let sizes: Array<u32> = store.array("forest_sizes", &[None])?;
    let words: Array<u32> = store.array("forests", &[None])?;
    let mut rest = &words[..];
    let forests = sizes.iter().map(|&size| {
        Forest::from_words(rest.split_off(..size as usize)?, bands.len())
            .filter(|forest| forest.trees() == TREES)
    });
    let forests = forests.collect::<Option<Vec<_>>>().filter(|forests| !forests.is_empty());
    Ok(Forests { bands, forests: forests.ok_or_else(|| store.damaged("its trees"))? })
}

fn save_neural(neural: &NeuralClassifier, store: Store) -> Store {
    store
        .with("network", &Array::flat(neural.network.to_values()))
        .with("thresholds", &Array::flat(neural.thresholds.into()))
        .with("coefficients", &Array::new(neural.coefficients.concat(), &[OUTPUTS, TERMS]))
        .with("genome_tree", &neural.background.tree)
        .with("family_facts", &neural.background.facts)
        .with("family_neighbours", &neural.background.neighbours)
}

fn load_neural(store: &Store, header: &Header) -> Result<NeuralClassifier> {
    let network = Perceptron::from_values(&store.array("network", &[None])?, INPUTS)
        .ok_or_else(|| store.damaged("its network"))?;
    let coefficients: Array<f32> = store.array("coefficients", &[Some(OUTPUTS), Some(TERMS)])?;
    let thresholds: Array<f32> = store.array("thresholds", &[Some(OUTPUTS)])?;
    if !coefficients.iter().all(|value| value.is_finite())
        || !thresholds.iter().all(|value| (0.0..1.0).contains(value))
    {
        return Err(store.damaged("its calibration"));
    }
    Ok(NeuralClassifier {
        background: load_background(store, header)?,
        network,
        coefficients: std::array::from_fn(|output| coefficients.as_chunks().0[output]),
        thresholds: std::array::from_fn(|output| thresholds[output]),
    })
}

fn load_background(store: &Store, header: &Header) -> Result<Background> {
    let [genomes, families] = header.shape;
    let tree: Array<u32> = store.array("genome_tree", &[None, Some(2)])?;
    let facts: Array<f32> = store.array("family_facts", &[Some(families), Some(FACTS)])?;
    let shape = [Some(families), Some(LISTED.len()), Some(NEIGHBOURS)];
    let neighbours: Array<u32> = store.array("family_neighbours", &shape)?;

    let follows_children =
        |(place, &node): (usize, &u32)| (node as usize) < genomes.saturating_add(place / 2);
    let is_tree = !tree.is_empty()
        && tree.iter().enumerate().all(follows_children)
        && tree.iter().all_unique();
    // A family stands out among its own neighbours, so several empty lists in a row are lost ones.
    let has_hole = !store.has_checksum()
        && neighbours.chunks_exact(4 * NEIGHBOURS).any(|lists| lists.iter().all(|&word| word == 0));
    if !is_tree || has_hole || !facts.iter().all(|fact| fact.is_finite()) {
        return Err(store.damaged("its background"));
    }
    Ok(Background { bands: header.bands, tree, facts, neighbours })
}
