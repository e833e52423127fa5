//! The proteins that correlate with some queries.

use itertools::Itertools;

use super::hubs::Correlations;
use crate::Result;
use crate::data::genome::Genome;
use crate::spectral::query::{Query, proteins_of, uncovered};
use crate::spectral::{Model, Profiles, Settings};

/// The queries that a hierarchy is built around, and their neighbours.
#[derive(Debug, Clone)]
pub struct Neighbourhood {
    /// The queries.
    pub queries: Vec<Query>,
    /// Each covered profile's correlation with the query that is closest to it.
    pub correlations: Vec<f32>,
    /// The covered profiles that make the hierarchy, those of the queries among them.
    pub neighbours: Vec<u32>,
    /// The covered profiles that are left out because they are anti-correlated.
    pub anticorrelated: Vec<u32>,
}

impl Neighbourhood {
    pub(super) fn new(
        queries: Vec<Query>,
        model: &Model,
        proteome: &Genome,
        covered: &Profiles,
        settings: &Settings,
        all: &Correlations,
    ) -> Result<Self> {
        let (profiles, threshold) = (0..covered.len() as u32, settings.slide.threshold);
        // For each centre and profile, their correlation and whether it counts.
        let mut centres: Vec<Vec<(f32, bool)>> = Vec::new();
        for Query { name, proteins, family } in &queries {
            let own = proteins
                .iter()
                .filter_map(|&own| covered.of_protein[own as usize])
                .unique()
                .collect_vec();
            if let (Some(&protein), []) = (proteins.first(), &own[..]) {
                return Err(uncovered(name, protein, model, proteome));
            }
            let judge = |own: u32, other: u32| {
                let r = all.between(own, other);
                (r, own == other || f64::from(r.abs()) > threshold && all.stands_out(own, other))
            };
            centres.extend(
                own.iter().map(|&own| profiles.clone().map(|other| judge(own, other)).collect()),
            );
            // A genome without the family may still have what goes with it.
            let absent = family
                .filter(|_| own.is_empty())
                .map(|family| all.with_family(model, family, settings));
            centres.extend(
                absent.map(|row| {
                    row.into_iter().map(|r| (r, f64::from(r.abs()) > threshold)).collect()
                }),
            );
        }
        let closest = |profile: u32| {
            let own = centres.iter().map(|centre| centre[profile as usize]);
            own.max_by_key(|&(r, counts)| (counts, r > 0.0, r.abs().to_bits())).unwrap_or_default()
        };
        let (correlations, counts): (Vec<f32>, Vec<bool>) = profiles.clone().map(closest).unzip();
        let (neighbours, anticorrelated) =
            profiles.filter(|&own| counts[own as usize]).partition(|&own| {
                !settings.procedure.separates_anticorrelated || correlations[own as usize] >= 0.0
            });
        Ok(Self { queries, correlations, neighbours, anticorrelated })
    }

    /// The proteins of all queries.
    pub fn proteins(&self) -> Vec<u32> {
        proteins_of(&self.queries)
    }
}
