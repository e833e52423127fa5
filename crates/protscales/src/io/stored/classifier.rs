//! The file of a classifier.

use itertools::Itertools;
use protscales_numerics::forest::Forest;
use protscales_numerics::perceptron::{OUTPUTS, Perceptron};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Result;
use crate::data::array::Array;
use crate::io::store::Store;
use crate::preset::Learner;
use crate::spectral::classify::classifier::{Classifier, Header, Method};
use crate::spectral::classify::forests::{Forests, TREES};
use crate::spectral::classify::joint::Joint;
use crate::spectral::classify::joint::terms::{self, TERMS};
use crate::spectral::classify::neural::NeuralClassifier;
use crate::spectral::classify::neural::background::{Background, FACTS, LISTED, NEIGHBOURS};
use crate::spectral::classify::neural::features::{self, INPUTS};
use crate::spectral::context::{KnownBinding, Lines};

const KIND: &str = "classifier";
const FORMAT_VERSION: u64 = 2;

/// The array of each basis's network.
const NETWORKS: [&str; 2] = ["network", "sequence_network"];

/// The terms of format 1, for any and for a direct interaction.
const FIRST_TERMS: [[&str; 5]; OUTPUTS] = [
    ["one", "any_logit", "any_best_margin", "paralogs", "families"],
    ["one", "direct_logit", "direct_best_margin", "paralogs", "families"],
];

#[derive(Serialize, Deserialize)]
struct Content {
    #[serde(flatten)]
    header: Header,
    /// Forests and format 1 have none.
    #[serde(default)]
    features: Option<Features>,
    #[serde(default)]
    known_binding: KnownBinding,
}

/// What the stored weights stand for.
#[derive(Serialize, Deserialize)]
struct Features {
    /// The inputs of the network.
    network: Vec<String>,
    /// The terms of the regressions.
    terms: Vec<String>,
    /// The lines of evidence of each regression.
    regressions: Vec<Vec<String>>,
}

impl Features {
    fn of(joint: &Joint) -> Self {
        let names = |set: Lines| set.names().into_iter().map(String::from).collect();
        Self {
            network: features::names(),
            terms: TERMS.iter().map(|term| term.name.into()).collect(),
            regressions: joint.lines.subsets().map(names).collect(),
        }
    }
}

impl Classifier {
    /// Whether a stored file holds a classifier.
    pub fn is_in(store: &Store) -> bool {
        store.kind() == KIND
    }

    /// The classifier in a stored file.
    pub fn from_store(store: &Store) -> Result<Self> {
        let Content { header, features, known_binding } = store.content(KIND, FORMAT_VERSION)?;
        let header = Header { format_version: Some(store.version()), ..header };
        let method = match header.procedure.learner {
            Learner::Forests => Method::Forests(load_forests(store, &header)?),
            Learner::Neural => {
                Method::Neural(Box::new(load_neural(store, &header, features, known_binding)?))
            }
        };
        Ok(Self { header, method })
    }

    /// The classifier, ready to be written.
    pub fn to_store(&self) -> Store {
        let mut content = Content {
            header: self.header.clone(),
            features: None,
            known_binding: KnownBinding::default(),
        };
        if let Method::Neural(neural) = &self.method {
            (content.features, content.known_binding) =
                (Some(Features::of(&neural.joint)), neural.known.clone());
        }
        let store = Store::new(KIND, FORMAT_VERSION, &content);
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
                    "least_probability": rounded(neural.joint.thresholds[0]),
                    "least_p_direct": rounded(neural.joint.thresholds[1]),
                "evidence": neural.joint.lines.names(),
                "known_family_pairs": neural.known.len(),
                })
            }
        };
        json!({
            "kind": KIND,
            "format_version": header.format_version.unwrap_or(FORMAT_VERSION),
            "preset": header.procedure,
            "trained_on": header.genome.as_ref().map(|genome| &genome.name),
        "models": header.other_models + 1,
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
    let Joint { lines, regressions, thresholds } = &neural.joint;
    let coefficients = lines.subsets().flat_map(|set| regressions[set.index()].concat()).collect();
    let networks = NETWORKS.into_iter().zip(&neural.networks);
    networks
        .filter_map(|(name, network)| Some((name, Array::flat(network.as_ref()?.to_values()))))
        .fold(store, |store, (name, values)| store.with(name, &values))
        .with("thresholds", &Array::flat(thresholds.to_vec()))
        .with(
            "coefficients",
            &Array::new(coefficients, &[lines.subsets().count(), OUTPUTS, TERMS.len()]),
        )
        .with("genome_tree", &neural.background.tree)
        .with("family_facts", &neural.background.facts)
        .with("family_neighbours", &neural.background.neighbours)
}

fn load_neural(
    store: &Store,
    header: &Header,
    features: Option<Features>,
    known: KnownBinding,
) -> Result<NeuralClassifier> {
    let mut joint = match &features {
        Some(features) => load_joint(store, features)?,
        None => load_first_joint(store)?,
    };
    let mut networks = [None, None];
    for (place, line) in [Lines::COOCCURRENCE, Lines::SEQUENCES].into_iter().enumerate() {
        if joint.lines.contains(line) {
            let network = Perceptron::from_values(&store.array(NETWORKS[place], &[None])?, INPUTS);
            networks[place] = Some(network.ok_or_else(|| store.damaged("its network"))?);
        }
    }
    let thresholds: Array<f32> = store.array("thresholds", &[Some(OUTPUTS)])?;
    joint.thresholds = std::array::from_fn(|output| thresholds[output]);
    if !joint.regressions.iter().flatten().flatten().all(|value| value.is_finite())
        || !thresholds.iter().all(|value| (0.0..1.0).contains(value))
        || !known.is_sound()
    {
        return Err(store.damaged("its calibration"));
    }
    Ok(NeuralClassifier { background: load_background(store, header)?, networks, joint, known })
}

/// Weights are found by their names, so that later releases can add features.
fn load_joint(store: &Store, stored: &Features) -> Result<Joint> {
    let unknown =
        |name: &str| store.too_new(format_args!("the feature {}", crate::text::quoted(name)));
    let mut inputs = stored.network.iter().zip_longest(features::names());
    if let Some(odd) = inputs.find(|pair| pair.as_ref().both().is_none_or(|(a, b)| *a != b)) {
        return Err(unknown(odd.left().map_or("", String::as_str)));
    }
    let place = |name: &String| terms::position(name).ok_or_else(|| unknown(name));
    let places: Vec<usize> = stored.terms.iter().map(place).try_collect()?;
    let shape = [stored.regressions.len(), OUTPUTS, places.len()].map(Some);
    let coefficients: Array<f32> = store.array("coefficients", &shape)?;
    let (mut joint, mut values) = (Joint::blank(Lines::NONE), coefficients.iter());
    for names in &stored.regressions {
        let add = |set, name: &String| {
            Lines::named(name).map(|line| set | line).ok_or_else(|| unknown(name))
        };
        let set = names.iter().try_fold(Lines::NONE, add)?;
        joint.lines = joint.lines | set;
        for ((output, &place), &value) in (0..OUTPUTS).cartesian_product(&places).zip(&mut values) {
            joint.regressions[set.index()][output][place] = value;
        }
    }
    Ok(joint)
}

/// Format 1 has one regression, on co-occurrence alone.
fn load_first_joint(store: &Store) -> Result<Joint> {
    let shape = [OUTPUTS, FIRST_TERMS[0].len()].map(Some);
    let coefficients: Array<f32> = store.array("coefficients", &shape)?;
    let (mut joint, mut values) = (Joint::blank(Lines::COOCCURRENCE), coefficients.iter());
    for (output, names) in FIRST_TERMS.into_iter().enumerate() {
        for (place, &value) in names.into_iter().filter_map(terms::position).zip(&mut values) {
            joint.regressions[Lines::COOCCURRENCE.index()][output][place] = value;
        }
    }
    Ok(joint)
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
