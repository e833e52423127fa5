//! Applying a classifier to a proteome.

use itertools::Itertools;
use protscales_numerics::forest::Screen;
use rayon::prelude::*;

use super::classifier::{Classifier, Method};
use super::forests::{Forests, band_rows};
use super::neural::{FamilyScores, NeuralClassifier};
use super::prediction::{Interaction, Prediction, involves, paralogous};
use super::{Call, Wanted};
use crate::data::genome::Genome;
use crate::spectral::query::locate;
use crate::spectral::{Model, Profiles};
use crate::text::thousands;
use crate::{Result, Run, limits};

/// The partners that are listed for a query.
const PARTNERS: usize = 25;
/// What a listed pair takes, with its table; and a pair of paralogs.
const BYTES_A_PAIR: [usize; 2] = [200, 30];

/// Which pairs are listed. By default, those that are called direct or indirect.
#[derive(Debug, Clone, Default)]
pub struct Listing {
    /// Only the pairs of this protein, whatever their class.
    pub query: Option<String>,
    /// This many of the most probable pairs, whatever their class.
    pub top: Option<usize>,
}

/// Sorts the most probable first.
fn order(call: &Call) -> impl Ord + Copy + use<> {
    (std::cmp::Reverse((call.any().to_bits(), call.direct.to_bits())), call.profiles)
}

/// Keeps the calls of one profile. Returns how many better pairs each protein loses by that.
fn narrow(calls: &mut Vec<Call>, own: u32, profiles: &Profiles) -> Vec<u32> {
    let partner = |call: &Call| {
        let (a, b) = call.profiles;
        (a == own || b == own).then_some((a + b - own) as usize)
    };
    let (mut with_own, mut better) = (vec![None; profiles.len()], vec![0; profiles.len()]);
    calls.iter().for_each(|call| {
        partner(call).into_iter().for_each(|other| with_own[other] = Some(order(call)))
    });
    for call in &*calls {
        let (a, b) = (call.profiles.0 as usize, call.profiles.1 as usize);
        for (this, other) in [(a, b), (b, a)] {
            if with_own[this].is_some_and(|own| order(call) < own) {
                better[this] += profiles.members[other].len() as u32;
            }
        }
    }
    calls.retain(|call| partner(call).is_some());
    profiles
        .of_protein
        .iter()
        .map(|profile| profile.map_or(0, |profile| better[profile as usize]))
        .collect()
}

enum Prepared<'a> {
    Forests(&'a Forests, Vec<Screen>),
    Neural(&'a NeuralClassifier, FamilyScores),
}

/// A classifier that has done the work that many proteomes share.
pub struct Predictor<'a> {
    model: &'a Model,
    classifier: &'a Classifier,
    prepared: Prepared<'a>,
}

impl<'a> Predictor<'a> {
    /// Gets ready for proteomes whose families are all among those of `profiles`.
    pub fn new(
        model: &'a Model,
        classifier: &'a Classifier,
        profiles: &Profiles,
        run: &Run,
    ) -> Result<Self> {
        classifier.check(model)?;
        let prepared = match &classifier.method {
            Method::Forests(forests) => Prepared::Forests(forests, forests.screens()),
            Method::Neural(neural) => Prepared::Neural(
                neural,
                neural.score_families(model, &profiles.distinct_families(), run)?,
            ),
        };
        Ok(Self { model, classifier, prepared })
    }

    pub(in crate::spectral) fn calls(
        &self,
        profiles: &Profiles,
        wanted: Wanted,
        run: &Run,
    ) -> Result<Vec<Call>> {
        if wanted == Wanted::All {
            let job = format!("ranking all pairs of {} proteins", thousands(profiles.covered()));
            limits::ensure_memory(
                &job,
                size_of::<Call>() * profiles.len().pow(2),
                "give one genome's proteins",
            )?;
        }
        match &self.prepared {
            Prepared::Forests(forests, screens) => forests.calls(
                screens,
                &self.model.vectors(&profiles.families),
                profiles,
                wanted,
                run,
            ),
            Prepared::Neural(neural, scores) => Ok(neural.calls(scores, profiles, wanted)),
        }
    }

    /// The pairs that `listing` asks for.
    pub fn predict<'p>(
        &self,
        proteome: &'p Genome,
        profiles: &'p Profiles,
        listing: &Listing,
        run: &Run,
    ) -> Result<Prediction<'p>> {
        let query = listing
            .query
            .as_ref()
            .map(|name| locate(name, self.model, proteome, profiles))
            .transpose()?;
        let top = listing.top.or(query.map(|_| PARTNERS));
        let mut calls =
            self.calls(profiles, top.map_or(Wanted::Interacting, |_| Wanted::All), run)?;
        let mut listed = match query {
            Some((_, own)) => narrow(&mut calls, own, profiles),
            None => vec![0; proteome.proteins.len()],
        };
        let (top, query) = (top.unwrap_or(usize::MAX), query.map(|(protein, _)| protein));
        if top < calls.len() {
            calls.select_nth_unstable_by_key(top, order);
            calls.truncate(top);
            calls.shrink_to_fit();
        }
        let count = |(a, b)| profiles.count_pairs(a, b);
        let pairs = calls.iter().map(|call| count(call.profiles)).sum::<usize>().min(top);
        let bytes = BYTES_A_PAIR[0] * pairs
            + BYTES_A_PAIR[1] * paralogous(profiles).map(count).sum::<usize>();
        let job = format!("listing the pairs of {} proteins", thousands(profiles.covered()));
        limits::ensure_memory(&job, bytes, "give one genome's proteins")?;
        run.progress.begin("Gathering evidence", 0);
        let explained = self.explain(calls, profiles);
        run.progress.advance(0)?;

        let mut interactions = Vec::new();
        for (Call { profiles: (a, b), direct, indirect, class }, correlations, depth) in explained {
            for pair in profiles
                .protein_pairs(a, b)
                .filter(|&pair| involves(query, pair))
                .take(top - interactions.len())
            {
                let ranks = [pair.0, pair.1].map(|protein| {
                    listed[protein as usize] += 1;
                    listed[protein as usize]
                });
                interactions.push(Interaction {
                    pair,
                    class,
                    direct,
                    indirect,
                    correlations,
                    depth,
                    ranks,
                });
            }
        }
        Ok(Prediction { proteome, profiles, query, interactions })
    }

    /// Each call with its correlations in the bands and its depth, the most probable first.
    fn explain(&self, mut calls: Vec<Call>, profiles: &Profiles) -> Vec<(Call, [f32; 3], u32)> {
        calls.par_sort_unstable_by_key(|call| call.profiles);
        let used: Vec<u32> = calls
            .iter()
            .flat_map(|call| [call.profiles.0, call.profiles.1])
            .sorted_unstable()
            .dedup()
            .collect();
        let vectors = self.model.vectors(&profiles.select(&used).families);
        let (rows, settings) =
            (band_rows(&vectors, self.classifier.header.bands), self.model.settings());
        let explain = |call: Call| {
            let [a, b] = [call.profiles.0, call.profiles.1]
                .map(|profile| used.partition_point(|&other| other < profile));
            (
                call,
                rows.each_ref().map(|rows| rows.dot(a, b).clamp(-1.0, 1.0)),
                settings.slide.depth(vectors.row(a), vectors.row(b)).unwrap_or(settings.floor()),
            )
        };
        let mut explained: Vec<_> = calls.into_par_iter().map(explain).collect();
        explained.par_sort_unstable_by_key(|found| order(&found.0));
        explained
    }
}
