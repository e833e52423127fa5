//! All lines of evidence on the pairs of a genome, one protein at a time.

use protscales_numerics::perceptron::OUTPUTS;

use crate::spectral::Profiles;
use crate::spectral::classify::neural::FamilyScores;
use crate::spectral::context::{Context, Contexts, Lines, Row};

/// What the network says of the families of two proteins.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cooccurrence {
    /// The mean logits of the pairs of their families.
    pub means: [f32; OUTPUTS],
    /// How far the best pair lies above the mean.
    pub margins: [f32; OUTPUTS],
    /// The logarithm of the product of their numbers of paralogs, which could be the true partners.
    pub paralogs: f32,
    /// The logarithm of the product of their numbers of families.
    pub families: f32,
}

/// The evidence on one pair.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PairEvidence<'a> {
    pub lines: Lines,
    pub cooccurrence: &'a Cooccurrence,
    pub context: Option<&'a Context>,
}

/// Which of a protein's pairs are visited.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Span {
    All,
    /// Those that no other protein's share holds.
    OwnShare,
}

pub(crate) struct Evidence<'a> {
    pub contexts: &'a Contexts<'a>,
    /// The proteins whose families were scored.
    pub profiles: &'a Profiles,
    scores: &'a FamilyScores,
    /// For each profile, the logarithms of its numbers of paralogs and of families.
    sizes: Vec<[f32; 2]>,
}

impl<'a> Evidence<'a> {
    /// `scores` must hold all families of `profiles`.
    pub fn new(
        contexts: &'a Contexts<'a>,
        profiles: &'a Profiles,
        scores: &'a FamilyScores,
    ) -> Self {
        let size = |(members, families): (&Vec<u32>, &Vec<u32>)| {
            [contexts.paralogs(members[0]).len(), families.len()].map(|count| (count as f32).ln())
        };
        let sizes = profiles.members.iter().zip(&profiles.families).map(size).collect();
        Self { contexts, profiles, scores, sizes }
    }

    /// `None` if the two profiles share a family.
    #[inline]
    fn cooccurrence(&self, a: usize, b: usize) -> Option<Cooccurrence> {
        let (a, b) = (a.max(b), a.min(b));
        let (means, best) =
            self.scores.between(&self.profiles.families[a], &self.profiles.families[b])?;
        Some(Cooccurrence {
            means,
            margins: std::array::from_fn(|output| best[output] - means[output]),
            paralogs: self.sizes[a][0] + self.sizes[b][0],
            families: self.sizes[a][1] + self.sizes[b][1],
        })
    }

    /// Visits a protein's partners that have any evidence, and share no family with it.
    #[inline]
    pub fn visit(
        &self,
        own: u32,
        span: Span,
        row: &mut Row,
        mut visit: impl FnMut(u32, PairEvidence),
    ) {
        self.contexts.fill(own, row);
        let lines = |partner: u32| self.contexts.lines(own) & self.contexts.lines(partner);
        let profile_of = |protein: u32| self.profiles.of_protein[protein as usize];
        if let Some(profile) = profile_of(own).map(|profile| profile as usize) {
            for other in 0..if span == Span::All { self.profiles.len() } else { profile } {
                let Some(cooccurrence) = &self.cooccurrence(profile, other) else { continue };
                for &partner in &self.profiles.members[other] {
                    visit(
                        partner,
                        PairEvidence {
                            lines: lines(partner),
                            cooccurrence,
                            context: row.get(partner),
                        },
                    );
                }
            }
        }
        let cooccurrence = &Cooccurrence::default();
        for (partner, context) in &row.found {
            let is_wanted = if span == Span::All { *partner != own } else { *partner < own };
            if is_wanted && profile_of(own).and(profile_of(*partner)).is_none() {
                visit(
                    *partner,
                    PairEvidence { lines: lines(*partner), cooccurrence, context: Some(context) },
                );
            }
        }
    }
}
