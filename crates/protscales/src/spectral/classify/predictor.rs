//! Applying a classifier to a proteome.

use itertools::Itertools;
use protscales_numerics::forest::Screen;
use rayon::prelude::*;

use super::classifier::{Classifier, Method};
use super::forests::{self, Wanted, band_rows};
use super::neural::FamilyScores;
use super::neural::judging::{Judge, Side};
use super::prediction::{Interaction, Prediction, Room};
use crate::data::genome::Genome;
use crate::spectral::context::{Basis, Lines, Omitted, Order};
use crate::spectral::query::{find, uncovered};
use crate::spectral::{Profiles, Reference};
use crate::{Error, Result, Run};

/// The partners that are listed for a query.
const PARTNERS: usize = 25;
/// About as many of a model's families as one genome has.
const USUAL_FAMILIES: usize = 3000;

/// Which pairs are listed, and on what evidence. By default, those that are called on all of it.
#[derive(Debug, Clone, Default)]
pub struct PredictOptions {
    /// Only the pairs of this protein, whatever their class.
    pub query: Option<String>,
    /// This many of the most probable pairs, whatever their class.
    pub top: Option<usize>,
    /// The evidence to leave out.
    pub without: Vec<Omitted>,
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
    classifier: &'a Classifier,
    /// The quick tests of its forests, if it has any.
    screens: Vec<Screen>,
    /// The scores of all of the model's families, where enough genomes share them.
    shared: Option<FamilyScores>,
}

impl<'a> Predictor<'a> {
    /// Gets ready for about this many genomes. Their number changes only the time that it takes.
    pub fn new(reference: &'a Reference, genomes: usize, run: &Run) -> Result<Self> {
        let (model, classifier) = (reference.model(), reference.classifier()?);
        let (families, mut screens, mut shared) = (model.families().len(), Vec::new(), None);
        match &classifier.method {
            Method::Forests(forests) => screens = forests.screens(),
            Method::Neural(neural)
                if genomes > 1 && genomes * USUAL_FAMILIES.pow(2) >= families.pow(2) =>
            {
                shared = match neural.scorer(model, (0..families as u32).collect()) {
                    Err(Error::Limit(_)) => None,
                    scorer => Some(scorer?.score_all(run)?),
                };
            }
            Method::Neural(_) => {}
        }
        Ok(Self { reference, classifier, screens, shared })
    }

    /// The pairs that `options` asks for.
    pub fn predict<'g>(
        &self,
        genome: &'g Genome,
        options: &PredictOptions,
        run: &Run,
    ) -> Result<Prediction<'g>> {
        let (model, second) = (self.reference.model(), self.reference.sequences());
        let profiles = Profiles::new(model, genome)?;
        let second_profiles = second.map(|own| Profiles::new(own.model(), genome)).transpose()?;
        let query = options.query.as_ref().map(|name| find(name, genome)).transpose()?;
        let (top, room) = (options.top.or(query.map(|_| PARTNERS)), Room::new(&profiles)?);
        let lacks =
            |own: &Profiles| query.is_some_and(|query| own.of_protein[query as usize].is_none());
        let order = self.order(genome, &profiles, options, run);
        let (mut interactions, mut listed) = match &self.classifier.method {
            // Forests know only co-occurrence.
            Method::Forests(_) if lacks(&profiles) => Default::default(),
            Method::Forests(forests) => {
                let wanted = top.map_or(Wanted::Interacting, |_| Wanted::All);
                let vectors = model.vectors(&profiles.families);
                let calls = forests.calls(&self.screens, &vectors, &profiles, wanted, run)?;
                forests::listing::list(calls, &profiles, query, top.unwrap_or(usize::MAX), &room)?
            }
            Method::Neural(neural) => {
                let own = Side::new(self.reference, &profiles, self.shared.as_ref())?;
                let other = second
                    .zip(second_profiles.as_ref())
                    .map(|(own, profiles)| Side::new(own, profiles, None));
                let sides = Basis::of(model).beside(own, other.transpose()?);
                let judge = Judge::new(neural, genome, sides, &order, &options.without);
                match query.zip(top) {
                    Some((query, top)) => judge.of_query(query, top, run)?,
                    None => (judge.of_genome(top, &room, run)?, vec![0; genome.proteins.len()]),
                }
            }
        };
        if let Some((query, name)) = query.zip(options.query.as_ref())
            && interactions.is_empty()
            && lacks(&profiles)
        {
            return Err(uncovered(name, query, second.map_or(model, Reference::model), genome));
        }
        for found in &mut interactions {
            found.ranks = [found.pair.0, found.pair.1].map(|protein| {
                listed[protein as usize] += 1;
                listed[protein as usize]
            });
        }
        run.progress.begin("Gathering evidence", 0);
        self.add_spectrum(&mut interactions, &profiles);
        run.progress.advance(0)?;
        let covered = Basis::of(model).beside(profiles, second_profiles);
        Ok(Prediction {
            proteome: genome,
            covered,
            query,
            uses_order: order.is_known(),
            interactions,
        })
    }

    /// The gene order, if it is wanted and the classifier has learned to use it.
    fn order(
        &self,
        genome: &Genome,
        profiles: &Profiles,
        options: &PredictOptions,
        run: &Run,
    ) -> Order {
        let has_learned = matches!(&self.classifier.method, Method::Neural(neural) if neural.joint.lines.contains(Lines::DISTANCE));
        match (options.without.contains(&Omitted::Order), has_learned) {
            (false, true) => return Order::of(genome, self.reference.model(), profiles, run),
            (false, false) if genome.has_coordinates() => run.note(
                "gene order is not used, since the classifier has not learned it; use the built-in \
                 one, or train one with `gff` under the default preset",
            ),
            _ => {}
        }
        Order::default()
    }

    /// Gives each pair of covered proteins its correlations in the bands and its depth.
    fn add_spectrum(&self, interactions: &mut [Interaction], profiles: &Profiles) {
        let of_pair = |found: &Interaction| {
            profiles.of_pair(found.pair).map(|(a, b)| [a.min(b) as u32, a.max(b) as u32])
        };
        // In this order, one row of each pair stays in the cache.
        let mut pairs: Vec<[u32; 2]> = interactions.iter().filter_map(of_pair).collect();
        pairs.par_sort_unstable();
        pairs.dedup();
        let used = pairs.concat().into_iter().sorted_unstable().dedup().collect_vec();
        let vectors = self.reference.model().vectors(&profiles.select(&used).families);
        let (rows, settings) =
            (band_rows(&vectors, self.classifier.header.bands), self.reference.model().settings());
        let measure = |pair: &[u32; 2]| {
            let [a, b] = pair.map(|profile| used.partition_point(|&other| other < profile));
            (
                rows.each_ref().map(|rows| rows.dot(a, b).clamp(-1.0, 1.0)),
                settings.slide.depth(vectors.row(a), vectors.row(b)).unwrap_or(settings.floor()),
            )
        };
        let measured: Vec<_> = pairs.par_iter().map(measure).collect();
        interactions.par_iter_mut().for_each(|found| {
            if let Some(Ok(place)) = of_pair(found).map(|pair| pairs.binary_search(&pair)) {
                (found.correlations, found.depth) = measured[place];
            }
        });
    }
}
