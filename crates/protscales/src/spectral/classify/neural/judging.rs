//! Applying the default predictor to a genome. A query has only the pairs scored that it needs.

use std::borrow::Cow;

use super::{FamilyScorer, FamilyScores, NeuralClassifier};
use crate::data::genome::Genome;
use crate::spectral::classify::classifier::Method;
use crate::spectral::classify::joint::evidence::{Evidence, Scored};
use crate::spectral::classify::joint::listing::Listing;
use crate::spectral::classify::prediction::{Interaction, Room};
use crate::spectral::context::{Basis, Contexts, KnownBinding, Omitted, Order};
use crate::spectral::{Profiles, Reference};
use crate::{Error, Result, Run};

enum Scores<'a> {
    Ready(&'a FamilyScores),
    OnDemand(Box<FamilyScorer<'a>>),
}

/// A genome as one model sees it.
pub struct Side<'a> {
    profiles: &'a Profiles,
    scores: Scores<'a>,
}

impl<'a> Side<'a> {
    /// `ready` holds the scores of all of the model's families, if they are at hand.
    pub fn new(
        reference: &'a Reference,
        profiles: &'a Profiles,
        ready: Option<&'a FamilyScores>,
    ) -> Result<Self> {
        let scores = match (ready, &reference.classifier()?.method) {
            (Some(scores), _) => Scores::Ready(scores),
            (None, Method::Neural(neural)) => Scores::OnDemand(
                neural.scorer(reference.model(), profiles.distinct_families())?.into(),
            ),
            (None, Method::Forests(_)) => {
                return Err(Error::Parameter("forests cannot join two models; give one".into()));
            }
        };
        Ok(Self { profiles, scores })
    }

    /// The scores of the pairs of some proteins, or of all.
    fn score(&self, proteins: Option<&[u32]>, run: &Run) -> Result<Cow<'a, FamilyScores>> {
        match (&self.scores, proteins) {
            (Scores::Ready(scores), _) => Ok(Cow::Borrowed(scores)),
            (Scores::OnDemand(scorer), None) => scorer.score_all(run).map(Cow::Owned),
            (Scores::OnDemand(scorer), Some(proteins)) => {
                let profiles =
                    proteins.iter().filter_map(|&own| self.profiles.of_protein[own as usize]);
                let families = profiles.flat_map(|own| &self.profiles.families[own as usize]);
                scorer.score_some(families.copied(), run).map(Cow::Owned)
            }
        }
    }
}

/// A classifier with all that is known of one genome.
pub struct Judge<'a> {
    neural: &'a NeuralClassifier,
    sides: [Option<Side<'a>>; Basis::COUNT],
    contexts: Contexts<'a>,
    has_known_binding: bool,
}

impl<'a> Judge<'a> {
    pub fn new(
        neural: &'a NeuralClassifier,
        genome: &Genome,
        sides: [Option<Side<'a>>; Basis::COUNT],
        order: &'a Order,
        without: &[Omitted],
    ) -> Self {
        let has_known_binding = neural.known.len() > 0
            && genome.has_families()
            && !without.contains(&Omitted::Knowledge);
        let known = if has_known_binding { &neural.known } else { &KnownBinding::default() };
        let profiles = sides.each_ref().map(|side| side.as_ref().map(|side| side.profiles));
        let contexts =
            Contexts::new(genome, profiles, order, known, neural.joint.lines.without(without));
        Self { neural, sides, contexts, has_known_binding }
    }

    /// Hands `list` the evidence on the pairs of some proteins, or of all.
    fn with_listing<T>(
        &self,
        proteins: Option<&[u32]>,
        run: &Run,
        list: impl FnOnce(Listing) -> T,
    ) -> Result<T> {
        let [families, sequences] = self.sides.each_ref().map(|side| {
            side.as_ref()
                .map(|side| Ok::<_, Error>((side.profiles, side.score(proteins, run)?)))
                .transpose()
        });
        let scores = [families?, sequences?];
        let scored =
            scores.each_ref().map(|own| own.as_ref().map(|own| Scored::new(own.0, &own.1)));
        let evidence = &Evidence::new(&self.contexts, scored);
        Ok(list(Listing {
            joint: &self.neural.joint,
            evidence,
            has_known_binding: self.has_known_binding,
        }))
    }

    /// The `top` most probable pairs, or else those that are called.
    pub(in crate::spectral::classify) fn of_genome(
        &self,
        top: Option<usize>,
        room: &Room,
        run: &Run,
    ) -> Result<Vec<Interaction>> {
        self.with_listing(None, run, |listing| listing.of_genome(top, room, run))?
    }

    /// The `top` most probable pairs of one protein, and how many better pairs each partner has.
    pub fn of_query(
        &self,
        query: u32,
        top: usize,
        run: &Run,
    ) -> Result<(Vec<Interaction>, Vec<u32>)> {
        let found =
            self.with_listing(Some(&[query]), run, |listing| listing.of_query(query, top))?;
        let partners: Vec<u32> = found.iter().map(|own| own.pair.0 + own.pair.1 - query).collect();
        let better =
            self.with_listing(Some(&partners), run, |listing| listing.count_better(query, &found))?;
        Ok((found, better))
    }
}
