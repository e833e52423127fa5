//! A query protein and the proteins that correlate with it.

use super::hubs::Correlations;
use crate::Result;
use crate::data::genome::Genome;
use crate::spectral::query::locate;
use crate::spectral::{Model, Profiles, Settings};

/// The protein that a hierarchy is built around.
#[derive(Debug, Clone)]
pub struct Query {
    /// Its index in the proteome.
    pub protein: u32,
    /// The share of the model's genomes that have one of its families.
    pub prevalence: f64,
    /// Its correlation with each covered profile.
    pub correlations: Vec<f32>,
    /// The covered profiles that make the hierarchy, its own among them.
    pub neighbours: Vec<u32>,
    /// The covered profiles that are left out because they are anti-correlated.
    pub anticorrelated: Vec<u32>,
}

impl Query {
    pub(super) fn new(
        name: &str,
        model: &Model,
        proteome: &Genome,
        covered: &Profiles,
        settings: &Settings,
        all: &Correlations,
    ) -> Result<Self> {
        let (protein, own) = locate(name, model, proteome, covered)?;
        let correlations: Vec<f32> =
            (0..covered.len() as u32).map(|other| all.between(own, other)).collect();
        let r = |profile: u32| f64::from(correlations[profile as usize]);
        let related = (0..covered.len() as u32).filter(|&profile| {
            profile == own
                || r(profile).abs() > settings.slide.threshold && all.stands_out(own, profile)
        });
        let (neighbours, anticorrelated) = related.partition(|&profile| {
            !settings.procedure.separates_anticorrelated || r(profile) >= 0.0
        });
        Ok(Self {
            protein,
            prevalence: model.prevalence(&covered.families[own as usize]),
            correlations,
            neighbours,
            anticorrelated,
        })
    }
}
