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
use crate::spectral::{Model, Profiles, Reference};
use crate::text::thousands;
use crate::{Error, Result, Run, limits};

/// The partners that are listed for a query.
const PARTNERS: usize = 25;
/// About as many of a model's families as one genome has.
const USUAL_FAMILIES: usize = 3000;
/// What a listed pair takes, with its table; and a pair of paralogs.
const BYTES_A_PAIR: [usize; 2] = [200, 30];

/// Which pairs are listed. By default, those that are called direct or indirect.
#[derive(Debug, Clone, Default)]
pub struct PredictOptions {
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

/// Predicts the interactions of one genome.
pub fn predict<'g>(
    reference: &Reference,
    genome: &'g Genome,
    options: &PredictOptions,
    run: &Run,
) -> Result<Prediction<'g>> {
    Predictor::new(reference, 1, run)?.predict(genome, options, run)
}

/// Predicts the interactions of any number of genomes against one reference.
pub struct Predictor<'a> {
    reference: &'a Reference,
    /// The scores of all of the model's families, where enough genomes share them.
    shared: Option<Scorer<'a>>,
}

impl<'a> Predictor<'a> {
    /// Gets ready for about this many genomes. Their number changes only the time that it takes.
    pub fn new(reference: &'a Reference, genomes: usize, run: &Run) -> Result<Self> {
        let (model, classifier) = (reference.model(), reference.classifier()?);
        let pays = genomes > 1 && genomes * USUAL_FAMILIES.pow(2) >= model.families().len().pow(2);
        let shared = match pays
            .then(|| Scorer::new(model, classifier, &Profiles::of_families(model), run))
        {
            None | Some(Err(Error::Limit(_))) => None,
            Some(scorer) => Some(scorer?),
        };
        Ok(Self { reference, shared })
    }

    /// The pairs that `options` asks for.
    pub fn predict<'g>(
        &self,
        genome: &'g Genome,
        options: &PredictOptions,
        run: &Run,
    ) -> Result<Prediction<'g>> {
        let (model, classifier) = (self.reference.model(), self.reference.classifier()?);
        let profiles = Profiles::new(model, genome)?;
        match &self.shared {
            Some(scorer) => scorer.predict(genome, profiles, options, run),
            None => Scorer::new(model, classifier, &profiles, run)?
                .predict(genome, profiles, options, run),
        }
    }
}

/// A classifier that has scored the pairs of some families.
pub(in crate::spectral) struct Scorer<'a> {
    model: &'a Model,
    classifier: &'a Classifier,
    prepared: Prepared<'a>,
}

impl<'a> Scorer<'a> {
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

    /// The pairs that `options` asks for.
    fn predict<'p>(
        &self,
        proteome: &'p Genome,
        covered: Profiles,
        options: &PredictOptions,
        run: &Run,
    ) -> Result<Prediction<'p>> {
        let profiles = &covered;
        let query = options
            .query
            .as_ref()
            .map(|name| locate(name, self.model, proteome, profiles))
            .transpose()?;
        let top = options.top.or(query.map(|_| PARTNERS));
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
        Ok(Prediction { proteome, profiles: covered, query, interactions })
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
