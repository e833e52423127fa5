//! A query protein and the proteins that correlate with it.

use itertools::Itertools;
use protscales_numerics::window::standardise;

use crate::data::family::Namespace;
use crate::data::names::Match;
use crate::data::proteome::Proteome;
use crate::spectral::{Model, Profiles, Settings};
use crate::text::{clip, examples, quoted};
use crate::{Error, Preset, Result};

/// The protein that a hierarchy is built around.
#[derive(Debug, Clone)]
pub struct Query {
    /// Its index in the proteome.
    pub protein: u32,
    /// Its correlation with each covered profile.
    pub correlations: Vec<f32>,
    /// The covered profiles that make the hierarchy, its own among them.
    pub neighbours: Vec<u32>,
    /// The covered profiles that are left out because they are anti-correlated.
    pub opposed: Vec<u32>,
}

impl Query {
    pub(super) fn new(
        name: &str,
        model: &Model,
        proteome: &Proteome,
        covered: &Profiles,

        settings: &Settings,
    ) -> Result<Self> {
        let protein = find(name.trim(), proteome)?;
        let own = covered.of_protein[protein as usize]
            .ok_or_else(|| uncovered(name, protein, model, proteome))?;
        let windows = standardise(
            &model.leading_vectors(&covered.families, settings.neighbours.last),
            settings.neighbours,
        );
        let correlations: Vec<f32> =
            (0..covered.len()).map(|other| windows.dot(own as usize, other)).collect();
        let r = |profile: u32| f64::from(correlations[profile as usize]);
        let related = (0..covered.len() as u32)
            .filter(|&profile| profile == own || r(profile).abs() > settings.slide.threshold);
        let (neighbours, opposed) =
            related.partition(|&profile| settings.preset == Preset::Paper || r(profile) >= 0.0);
        Ok(Self { protein, correlations, neighbours, opposed })
    }
}

fn find(name: &str, proteome: &Proteome) -> Result<u32> {
    let names = proteome.names();
    let list = |proteins: &[u32]| {
        let show = |&protein: &u32| {
            let protein = &proteome.proteins[protein as usize];
            let others =
                [protein.name.as_str(), protein.full_id.rsplit('|').next().unwrap_or_default()];
            match others
                .iter()
                .filter(|name| !name.is_empty() && **name != protein.id())
                .join(", ")
                .as_str()
            {
                "" => clip(protein.id(), 60),
                others => format!("{} ({})", clip(protein.id(), 60), clip(others, 60)),
            }
        };
        proteins.iter().map(show).join(", ")
    };
    let (query, origin) = (quoted(name), &proteome.origin);
    Err(Error::Query(match names.find(name) {
        Match::One(protein) => return Ok(protein),
        Match::Several(proteins) => format!(
            "{origin}: {query} names several proteins: {}; give one of these ids",
            list(proteins)
        ),
        Match::Missing => match &names.suggestions(name)[..] {
            [] => format!(
                "{origin}: no protein is called {query}; give an id such as {}, or add gene names with --names",
                examples(proteome.ids().iter())
            ),
            near => format!("{origin}: no protein is called {query}; did you mean {}?", list(near)),
        },
    }))
}

fn uncovered(name: &str, protein: u32, model: &Model, proteome: &Proteome) -> Error {
    let (families, namespace) = (&proteome.proteins[protein as usize].families, model.namespace());
    let cause = match &families[..] {
        [] => format!("is in none of the {namespace}"),
        _ => format!(
            "is only in {}, which the model lacks as too rare or too constant",
            examples(families)
        ),
    };
    let remedy = match namespace {
        Namespace::Ko => {
            "KOs miss most uncharacterised proteins, so fit a model of eggNOG groups with `scales fit` and give it with --model"
        }
        _ => "query one of its partners, or fit a model on genomes that differ in it",
    };
    Error::Query(format!(
        "{}: {} {cause}, so it has no spectrum; {remedy}",
        proteome.origin,
        quoted(name)
    ))
}
