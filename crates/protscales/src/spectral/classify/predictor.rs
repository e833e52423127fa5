//! Applying a classifier to a proteome.

use itertools::Itertools;
use protscales_numerics::forest::Screen;
use rayon::prelude::*;

use super::classifier::{Classifier, Method};
use super::forests::listing::{Call, list};
use super::forests::{Wanted, band_rows};
use super::neural::FamilyScores;
use super::neural::judging::{Judge, Side};
use super::prediction::{Interaction, Prediction, Room};
use crate::data::genome::Genome;
use crate::spectral::context::{Basis, Lines, Omitted, Order};
use crate::spectral::query::{Queries, uncovered};
use crate::spectral::{Profiles, Reference};
use crate::{Error, Result, Run};

/// The partners that are listed for a query.
const PARTNERS: usize = 25;
/// About as many of a model's families as one genome has.
const USUAL_FAMILIES: usize = 3000;

/// Which pairs are listed, and on what evidence. By default, those that are called on all of it.
#[derive(Debug, Clone, Default)]
pub struct PredictOptions {
    /// Only the pairs of these proteins, whatever their class.
    pub query: Queries,
    /// This many of the most probable pairs, in all or for each query, whatever their class.
    pub top: Option<usize>,
    /// The evidence to leave out.
    pub without: Vec<Omitted>,
}

/// A classifier that is ready to list one genome's pairs.
enum Lister<'a> {
    Forests(Vec<Call>),
    Neural(Box<Judge<'a>>),
}

impl Lister<'_> {
    fn of_genome(
        self,
        profiles: &Profiles,
        top: Option<usize>,
        room: &Room,
        run: &Run,
    ) -> Result<Vec<Interaction>> {
        match self {
            Self::Forests(calls) => {
                Ok(list(calls, profiles, None, top.unwrap_or(usize::MAX), room)?.0)
            }
            Self::Neural(judge) => judge.of_genome(top, room, run),
        }
    }

    /// The best pairs of one protein, and how many better pairs each partner has.
    fn of_query(
        &self,
        profiles: &Profiles,
        query: u32,
        top: usize,
        room: &Room,
        run: &Run,
    ) -> Result<(Vec<Interaction>, Vec<u32>)> {
        match self {
            // Forests know only co-occurrence.
            Self::Forests(_) if profiles.of_protein[query as usize].is_none() => {
                Ok(Default::default())
            }
            Self::Forests(calls) => list(calls.clone(), profiles, Some(query), top, room),
            Self::Neural(judge) => judge.of_query(query, top, run),
        }
    }
}

/// Says where each pair stands among those of its proteins, which have so many `better` ones.
fn ranked(mut interactions: Vec<Interaction>, mut better: Vec<u32>) -> Vec<Interaction> {
    for found in &mut interactions {
        found.ranks = [found.pair.0, found.pair.1].map(|protein| {
            better[protein as usize] += 1;
            better[protein as usize]
        });
    }
    interactions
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
        let queries = options.query.find(model, genome)?;
        let room = Room::new(&profiles)?;
        let order = self.order(genome, &profiles, options, run);
        let lister = match &self.classifier.method {
            Method::Forests(forests) => {
                let wanted = if options.top.is_none() && queries.is_empty() {
                    Wanted::Interacting
                } else {
                    Wanted::All
                };
                let vectors = model.vectors(&profiles.families);
                Lister::Forests(forests.calls(&self.screens, &vectors, &profiles, wanted, run)?)
            }
            Method::Neural(neural) => {
                let own = Side::new(self.reference, &profiles, self.shared.as_ref())?;
                let other = second
                    .zip(second_profiles.as_ref())
                    .map(|(own, profiles)| Side::new(own, profiles, None));
                let sides = Basis::of(model).beside(own, other.transpose()?);
                Lister::Neural(Judge::new(neural, genome, sides, &order, &options.without).into())
            }
        };
        let mut interactions = Vec::new();
        if queries.is_empty() {
            interactions = ranked(
                lister.of_genome(&profiles, options.top, &room, run)?,
                vec![0; genome.proteins.len()],
            );
        } else {
            for (query, &protein) in queries
                .iter()
                .flat_map(|own| own.proteins.iter().map(move |protein| (own, protein)))
            {
                let (found, better) = lister.of_query(
                    &profiles,
                    protein,
                    options.top.unwrap_or(PARTNERS),
                    &room,
                    run,
                )?;
                if found.is_empty() && profiles.of_protein[protein as usize].is_none() {
                    return Err(uncovered(
                        &query.name,
                        protein,
                        second.map_or(model, Reference::model),
                        genome,
                    ));
                }
                interactions.extend(ranked(found, better));
            }
            interactions = interactions.into_iter().unique_by(|own| own.pair).collect();
            interactions.sort_by_key(|own| !(own.direct + own.indirect).to_bits());
            drop(lister);
        }
        run.progress.begin("Gathering evidence", 0);
        self.add_spectrum(&mut interactions, &profiles);
        run.progress.advance(0)?;
        let covered = Basis::of(model).beside(profiles, second_profiles);
        Ok(Prediction {
            proteome: genome,
            covered,
            queries,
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
                "gene order is not used, since the classifier was not trained with it; use the built-in \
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
