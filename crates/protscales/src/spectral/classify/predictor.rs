//! Applying a classifier to a proteome.

use itertools::Itertools;
use protscales_numerics::forest::Screen;
use rayon::prelude::*;

use super::classifier::{Classifier, Method};
use super::forests::{self, Forests, Wanted, band_rows};
use super::joint::evidence::Evidence;
use super::joint::listing::Listing;
use super::neural::{FamilyScores, NeuralClassifier};
use super::prediction::{Interaction, Prediction, Room};
use crate::data::genome::Genome;
use crate::spectral::context::{Contexts, KnownBinding, Lines, Omitted, Order};
use crate::spectral::query::{find, uncovered};
use crate::spectral::{Model, Profiles, Reference};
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
struct Scorer<'a> {
    model: &'a Model,
    classifier: &'a Classifier,
    prepared: Prepared<'a>,
}

impl<'a> Scorer<'a> {
    /// Gets ready for proteomes whose families are all among those of `profiles`.
    fn new(
        model: &'a Model,
        classifier: &'a Classifier,
        profiles: &Profiles,
        run: &Run,
    ) -> Result<Self> {
        let prepared = match &classifier.method {
            Method::Forests(forests) => Prepared::Forests(forests, forests.screens()),
            Method::Neural(neural) => Prepared::Neural(
                neural,
                neural.score_families(model, &profiles.distinct_families(), run)?,
            ),
        };
        Ok(Self { model, classifier, prepared })
    }

    /// The pairs that `options` asks for.
    fn predict<'p>(
        &self,
        genome: &'p Genome,
        profiles: Profiles,
        options: &PredictOptions,
        run: &Run,
    ) -> Result<Prediction<'p>> {
        let query = options.query.as_ref().map(|name| find(name, genome)).transpose()?;
        let top = options.top.or(query.map(|_| PARTNERS));
        let room = Room::new(&profiles)?;
        let is_query_uncovered =
            query.is_some_and(|own| profiles.of_protein[own as usize].is_none());
        let order = self.order(genome, &profiles, options, run);
        let (mut interactions, mut listed) = match &self.prepared {
            // Forests know only co-occurrence.
            Prepared::Forests(..) if is_query_uncovered => Default::default(),
            Prepared::Forests(forests, screens) => {
                let wanted = top.map_or(Wanted::Interacting, |_| Wanted::All);
                let vectors = self.model.vectors(&profiles.families);
                let calls = forests.calls(screens, &vectors, &profiles, wanted, run)?;
                forests::listing::list(calls, &profiles, query, top.unwrap_or(usize::MAX), &room)?
            }
            Prepared::Neural(neural, scores) => {
                let has_known_binding =
                    neural.known.len() > 0 && !options.without.contains(&Omitted::Knowledge);
                let known =
                    if has_known_binding { &neural.known } else { &KnownBinding::default() };
                let wanted = neural.joint.lines.without(&options.without);
                let contexts = Contexts::new(genome, &profiles, &order, known, wanted);
                let evidence = &Evidence::new(&contexts, &profiles, scores);
                let listing = Listing { joint: &neural.joint, evidence, has_known_binding };
                match query.zip(top) {
                    Some((query, top)) => listing.of_query(query, top),
                    None => (listing.of_genome(top, &room, run)?, vec![0; genome.proteins.len()]),
                }
            }
        };
        if let Some((query, name)) = query.zip(options.query.as_ref())
            && interactions.is_empty()
            && is_query_uncovered
        {
            return Err(uncovered(name, query, self.model, genome));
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
        Ok(Prediction {
            proteome: genome,
            profiles,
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
        let has_learned = matches!(self.prepared, Prepared::Neural(neural, _) if neural.joint.lines.contains(Lines::DISTANCE));
        match (options.without.contains(&Omitted::Order), has_learned) {
            (false, true) => return Order::of(genome, self.model, profiles, run),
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
        let vectors = self.model.vectors(&profiles.select(&used).families);
        let (rows, settings) =
            (band_rows(&vectors, self.classifier.header.bands), self.model.settings());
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
