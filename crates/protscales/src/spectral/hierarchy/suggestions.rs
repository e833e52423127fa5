//! Functions for uncharacterised proteins, by a weighted vote of their partners and neighbours
//! (guilt by association, Schwikowski et al. 2000). Paralogs have no vote, since they would only
//! repeat the annotator's guess.

use itertools::Itertools;
use rayon::prelude::*;

use super::Hierarchy;
use crate::enrich::gene_label;
use crate::spectral::context::Order;
use crate::{Map, Table};

/// The deepest partners that vote.
const MOST_PARTNERS: usize = 15;
/// A gene that surely shares the operon has this weight, where the deepest partner has one.
const OPERON_WEIGHT: f32 = 0.5;
const LEAST_OPERON: f32 = 0.1;
/// The weight of the vote for no function, which keeps a few weak partners from being sure.
const DOUBT: f32 = 0.3;
/// The proteins of known function that the test hides, one at a time.
const MOST_HIDDEN: usize = 1000;
const FEWEST_HIDDEN: usize = 100;
/// A function with a smaller share of the vote is not suggested.
const LEAST_CONFIDENCE: f32 = 0.1;
/// Suggestions of this confidence are worth a test at the bench.
const CONFIDENT: f32 = 0.5;

/// A function for one protein.
#[derive(Debug, Clone)]
pub struct Suggestion {
    /// The protein.
    pub protein: u32,
    /// Its shallowest and deepest module that is more than paralogs.
    modules: Option<[u32; 2]>,
    vote: Option<Vote>,
    /// Whether it has the function already, or shares a family with a known protein of its module.
    repeats_annotation: bool,
}

#[derive(Debug, Clone)]
struct Vote {
    function: u32,
    confidence: f32,
    /// Those that voted for it by co-occurring, and by lying in its operon.
    partners: Vec<u32>,
    neighbours: Vec<u32>,
}

/// What came of hiding the annotation of known proteins.
#[derive(Debug, Clone, Copy, serde::Serialize)]
pub struct HiddenTest {
    /// The proteins that were hidden.
    pub hidden: usize,
    /// Those that got a suggestion, and those whose annotation has it.
    pub all: [usize; 2],
    /// The same for suggestions with a confidence of a half or more.
    pub confident: [usize; 2],
}

/// A protein with its weight as a partner, and as a neighbour.
type Voters = Map<u32, [f32; 2]>;

impl Hierarchy<'_> {
    /// For each profile, its deepest partners and their weights from 0 to 1.
    fn weighted_partners(&self) -> Vec<Vec<(u32, f32)>> {
        let first = self.settings.slide.start.centre() as f32;
        let weight = |depth: u32| {
            ((depth as f32 / first).ln() / (self.last_centre as f32 / first).ln()).powi(2)
        };
        let mut partners = vec![Vec::new(); self.profiles.len()];
        for pair in self
            .pairs
            .iter()
            .filter(|own| !self.profiles.share_family(own.a as usize, own.b as usize))
        {
            partners[pair.a as usize].push((pair.b, weight(pair.depth)));
            partners[pair.b as usize].push((pair.a, weight(pair.depth)));
        }
        partners.par_iter_mut().for_each(|own| {
            own.sort_unstable_by_key(|&(partner, weight)| (!weight.to_bits(), partner));
            own.truncate(MOST_PARTNERS);
        });
        partners
    }

    fn voters(&self, protein: u32, partners: &[Vec<(u32, f32)>], order: &Order) -> Voters {
        let mut voters = Voters::default();
        for &(profile, weight) in self.profiles.of_protein[protein as usize]
            .iter()
            .flat_map(|&own| &partners[own as usize])
        {
            let members = &self.profiles.members[profile as usize];
            members
                .iter()
                .for_each(|&own| voters.entry(own).or_default()[0] = weight / members.len() as f32);
        }
        for gene in order.neighbours(protein).iter().filter(|own| own.operon > LEAST_OPERON) {
            if self.covered.can_score((protein, gene.protein)) {
                voters.entry(gene.protein).or_default()[1] = OPERON_WEIGHT * gene.operon;
            }
        }
        voters.retain(|&own, _| self.terms.functions(own).next().is_some());
        voters
    }

    /// The function with the most votes for its rarity. Two different families must vote for it.
    fn vote(&self, voters: &Voters) -> Option<Vote> {
        let ballots = voters.iter().flat_map(|(&voter, weights)| {
            self.terms
                .functions(voter)
                .map(move |function| (function, voter, weights[0] + weights[1]))
        });
        let ballots = ballots.sorted_unstable_by_key(|own| (own.0, own.1)).collect_vec();
        let total = DOUBT + voters.values().flatten().sum::<f32>();
        let tallies = ballots
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|own| own.iter().any(|other| self.covered.can_score((own[0].1, other.1))));
        let tallies = tallies
            .map(|own| (own, own.iter().map(|ballot| ballot.2).sum::<f32>() / total))
            .filter(|own| own.1 >= LEAST_CONFIDENCE);
        let merit =
            |&(own, share): &(&[(u32, u32, f32)], f32)| share * self.terms.specificity(own[0].0);
        let (best, confidence) = tallies.max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
        let as_kind = |kind: usize| {
            best.iter().map(|own| own.1).filter(|own| voters[own][kind] > 0.0).collect()
        };
        Some(Vote { function: best[0].0, confidence, partners: as_kind(0), neighbours: as_kind(1) })
    }

    /// The suggestions with a confidence of a half or more that the annotation does not imply.
    pub fn confident_suggestions(&self) -> usize {
        let fresh = self.suggestions.iter().filter(|own| !own.repeats_annotation);
        fresh.flat_map(|own| &own.vote).filter(|vote| vote.confidence >= CONFIDENT).count()
    }

    fn has_function(&self, protein: u32, vote: &Vote) -> bool {
        self.terms.functions(protein).contains(&vote.function)
    }

    pub(super) fn suggest_functions(&mut self, order: &Order) {
        // An annotation that describes nothing does not say that nothing is known.
        if !self.proteome.has_names() || self.proteome.has_borrowed_names {
            return;
        }
        let is_unknown =
            |protein: &u32| self.proteome.proteins[*protein as usize].is_uncharacterised();
        let mut modules = Map::<u32, [u32; 2]>::default();
        for (module, index) in self.modules.iter().zip(0..).filter(|own| !own.0.only_paralogs) {
            module
                .proteins
                .iter()
                .filter(|own| is_unknown(own))
                .for_each(|&own| modules.entry(own).or_insert([index; 2])[1] = index);
        }
        let partners = self.weighted_partners();
        let vote = |protein: u32| self.vote(&self.voters(protein, &partners, order));
        let suggest = |protein: u32| {
            let (modules, vote) = (modules.get(&protein).copied(), vote(protein));
            let mates = modules.iter().flat_map(|own| &self.modules[own[1] as usize].proteins);
            let repeats_annotation = mates
                .filter(|own| !is_unknown(own))
                .any(|&own| !self.covered.can_score((protein, own)))
                || vote.as_ref().is_some_and(|own| self.has_function(protein, own));
            (modules.is_some() || vote.is_some()).then_some(Suggestion {
                protein,
                modules,
                vote,
                repeats_annotation,
            })
        };
        let (unknown, mut known): (Vec<u32>, Vec<u32>) =
            self.proteins().into_iter().partition(is_unknown);
        let mut suggestions: Vec<_> = unknown.into_par_iter().filter_map(suggest).collect();
        suggestions.sort_by_key(|own| {
            (
                own.vote.is_none(),
                own.repeats_annotation,
                own.vote.as_ref().map(|vote| !vote.confidence.to_bits()),
            )
        });

        known.retain(|&own| self.query.is_none() && self.terms.functions(own).next().is_some());
        let hidden = known.par_iter().step_by(known.len().div_ceil(MOST_HIDDEN).max(1));
        let outcomes: Vec<_> = hidden
            .map(|&own| vote(own).map(|vote| (vote.confidence, self.has_function(own, &vote))))
            .collect();
        let from = |least: f32| {
            let made = outcomes.iter().flatten().filter(|own| own.0 >= least);
            [made.clone().count(), made.filter(|own| own.1).count()]
        };
        let test =
            HiddenTest { hidden: outcomes.len(), all: from(0.0), confident: from(CONFIDENT) };
        (self.suggestions, self.hidden_test) =
            (suggestions, Some(test).filter(|own| own.hidden >= FEWEST_HIDDEN));
    }

    pub(super) fn suggestion_table(&self) -> Table {
        let ((ids, labels), none) = (self.module_levels(), self.modules.len() as u32);
        let protein = |index: u32| &self.proteome.proteins[index as usize];
        let module = |row: &Suggestion, level: usize| row.modules.map_or(none, |own| own[level]);
        let genes =
            |proteins: &[u32]| gene_label(proteins.iter().map(|&own| protein(own).display()));
        let partners =
            |row: &Suggestion| match (&row.vote, self.modules.get(module(row, 1) as usize)) {
                (Some(vote), _) => genes(&vote.partners),
                (None, module) => {
                    let members = module.into_iter().flat_map(|own| &own.proteins).copied();
                    genes(&members.filter(|&own| !protein(own).is_uncharacterised()).collect_vec())
                }
            };
        Table::of("uncharacterised", &self.suggestions)
            .text("protein", |row| protein(row.protein).id())
            .text("name", |row| &protein(row.protein).name)
            .text("description", |row| &protein(row.protein).description)
            .label("shallow_module", &ids, |row| module(row, 0))
            .label("shallow_label", &labels, |row| module(row, 0))
            .label("deep_module", &ids, |row| module(row, 1))
            .label("deep_label", &labels, |row| module(row, 1))
            .integer("depth", |row| {
                self.modules.get(module(row, 1) as usize).map_or(0, |own| own.depth)
            })
            .text("partners", partners)
            .text("suggestion", |row| {
                row.vote.as_ref().map_or("", |own| self.terms.function_name(own.function))
            })
            .number("confidence", |row| {
                row.vote.as_ref().map_or(f32::NAN, |own| (own.confidence * 100.0).round() / 100.0)
            })
            .text("neighbours", |row| {
                row.vote.as_ref().map_or(String::new(), |own| genes(&own.neighbours))
            })
            .flag("repeats_annotation", |row| row.repeats_annotation)
            .build()
    }
}
