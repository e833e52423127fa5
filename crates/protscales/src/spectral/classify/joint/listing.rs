//! Picking the pairs that are asked for, without ever holding all of them.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::Joint;
use super::evidence::{Evidence, PairEvidence, Span};
use crate::spectral::classify::prediction::{Grounds, Interaction, Room};
use crate::spectral::context::{Context, Lines, Row};
use crate::spectral::labels::{Class, Pair};
use crate::{Result, Run};

/// The pairs are gone through in about this many blocks. Each raises the bar for the next.
const BLOCKS: usize = 16;

/// The logit of a probability, less a margin for rounding.
fn least_logit(probability: f32) -> f32 {
    (probability / (1.0 - probability)).ln().min(8.0) - 1e-3
}

/// A classifier's joining stage, with the evidence of one genome.
pub struct Listing<'a> {
    pub joint: &'a Joint,
    pub evidence: &'a Evidence<'a>,
    /// Whether known binding is among the evidence.
    pub has_known_binding: bool,
}

impl Listing<'_> {
    /// Sorts the most probable first, and ties by their profiles.
    fn standing(&self, pair: Pair, direct: f32, indirect: f32) -> impl Ord + Copy + Sync + use<> {
        let [a, b] = [pair.0, pair.1].map(|own| self.evidence.profile(own));
        (Reverse(((direct + indirect).to_bits(), direct.to_bits())), a.min(b), a.max(b))
    }

    fn order(&self, found: &Interaction) -> impl Ord + use<> {
        let (a, b) = found.pair;
        let pair =
            if self.evidence.profile(a) <= self.evidence.profile(b) { (a, b) } else { (b, a) };
        (self.standing(found.pair, found.direct, found.indirect), pair)
    }

    fn grounds(&self, pair: PairEvidence) -> Grounds {
        let context = pair.context.copied().unwrap_or_default();
        let given =
            |line: Lines, value: f32| if pair.lines.contains(line) { value } else { f32::NAN };
        // Profiles of sequences mean little without the homology of the two.
        let homology = Context { homology: context.homology, ..Context::default() };
        let alone = |lines: Lines, context| match pair.lines.contains(lines) {
            true => self
                .joint
                .judge(PairEvidence { lines, context, ..pair }, f32::MIN)
                .map_or(0.0, |[any, _]| any),
            false => f32::NAN,
        };
        Grounds {
            cooccurrence: alone(Lines::COOCCURRENCE, None),
            sequence_cooccurrence: alone(
                Lines::SEQUENCES,
                Some(&homology).filter(|own| own.homology > 0.0),
            ),
            homology: if context.homology > 0.0 {
                context.homology
            } else {
                given(Lines::SEQUENCES, 0.0)
            },
            gene_order: given(Lines::DISTANCE, context.operon),
            genes_apart: if context.genes_apart > 0 {
                context.genes_apart as f32
            } else {
                f32::NAN
            },
            known_binding: if self.has_known_binding { context.known } else { f32::NAN },
            shared_terms: given(Lines::TERMS, context.terms.cosine),
            shared_names: given(
                Lines::NAMES,
                context.words.cosine.max(context.stems.rarity.sqrt()),
            ),
        }
    }

    /// A protein's pairs whose logit of any interaction reaches `least`.
    fn row(&self, own: u32, span: Span, least: f32, row: &mut Row) -> Vec<Interaction> {
        let mut found = Vec::new();
        self.evidence.visit(own, span, row, |partner, evidence| {
            if let Some([any, direct]) = self.joint.judge(evidence, least) {
                let (pair, class) =
                    ((own.min(partner), own.max(partner)), self.joint.class([any, direct]));
                found.push(Interaction::new(
                    pair,
                    class,
                    direct,
                    any - direct,
                    self.grounds(evidence),
                ));
            }
        });
        found
    }

    /// The `top` most probable pairs, or else those that are called; the most probable first.
    pub(in crate::spectral::classify) fn of_genome(
        &self,
        top: Option<usize>,
        room: &Room,
        run: &Run,
    ) -> Result<Vec<Interaction>> {
        let (contexts, [any, direct]) = (self.evidence.contexts, self.joint.thresholds);
        let mut least = if top.is_some() { f32::MIN } else { least_logit(any.min(direct)) };
        let (proteins, mut found) = (contexts.len() as u32, Vec::new());
        run.progress.begin("Judging pairs of proteins", contexts.len());
        // Blocks grow from a few proteins, so that the bar is high before most pairs meet it.
        let (mut start, mut size) = (0, 16);
        while start < proteins {
            let block = start..proteins.min(start + size);
            let rows = block
                .clone()
                .into_par_iter()
                .map_init(|| contexts.row(), |row, own| self.row(own, Span::OwnShare, least, row));
            found.par_extend(
                rows.flatten_iter().filter(|own| top.is_some() || own.class != Class::None),
            );
            if let Some(top) = top.filter(|&top| found.len() > top + top / 2) {
                let (_, last, _) = found.select_nth_unstable_by_key(top, |own| self.order(own));
                least = least_logit(last.direct + last.indirect);
                found.truncate(top);
            }
            room.ensure(found.len())?;
            run.progress.advance(block.len())?;
            (start, size) = (block.end, (2 * size).min((proteins / BLOCKS as u32).clamp(16, 400)));
        }
        found.par_sort_unstable_by_key(|own| self.order(own));
        found.truncate(top.unwrap_or(usize::MAX));
        Ok(found)
    }

    /// The `top` most probable pairs of one protein.
    pub fn of_query(&self, query: u32, top: usize) -> Vec<Interaction> {
        let mut found = self.row(query, Span::All, f32::MIN, &mut self.evidence.contexts.row());
        found.sort_unstable_by_key(|own| self.order(own));
        found.truncate(top);
        found
    }

    /// For each partner in a query's pairs, how many better pairs it has.
    pub fn count_better(&self, query: u32, found: &[Interaction]) -> Vec<u32> {
        let contexts = self.evidence.contexts;
        let count_better = |row: &mut Row, own: &Interaction| {
            let partner = own.pair.0 + own.pair.1 - query;
            let (bar, mut better) = (self.standing(own.pair, own.direct, own.indirect), 0);
            let least = least_logit(own.direct + own.indirect);
            self.evidence.visit(partner, Span::All, row, |other, evidence| {
                if let Some([any, direct]) = self.joint.judge(evidence, least) {
                    let is_better = self.standing((partner, other), direct, any - direct) < bar;
                    better += u32::from(is_better && other != query);
                }
            });
            (partner, better)
        };
        let counted: Vec<_> = found.par_iter().map_init(|| contexts.row(), count_better).collect();
        let mut better = vec![0; contexts.len()];
        counted.into_iter().for_each(|(partner, count)| better[partner as usize] = count);
        better
    }
}
