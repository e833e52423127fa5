//! All lines of evidence on the pairs of a genome, one protein at a time.

use protscales_numerics::perceptron::OUTPUTS;

use crate::spectral::Profiles;
use crate::spectral::classify::neural::FamilyScores;
use crate::spectral::context::{Basis, Context, Contexts, Lines, Row};
use crate::spectral::sequences::PARALOGY;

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

/// What the network of sequences says of two proteins' profiles.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct SequenceCooccurrence {
    pub logits: [f32; OUTPUTS],
    /// The logarithm of the product of their numbers of paralogs.
    pub paralogs: f32,
    /// The same for all of their homologs.
    pub homologs: f32,
}

/// The evidence on one pair.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PairEvidence<'a> {
    pub lines: Lines,
    pub cooccurrence: &'a Cooccurrence,
    pub sequences: SequenceCooccurrence,
    pub context: Option<&'a Context>,
}

/// Which of a protein's pairs are visited.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Span {
    All,
    /// Those that no other protein's share holds.
    OwnShare,
}

/// Some proteins, and the scores of their families in one basis.
#[derive(Clone, Copy)]
pub(crate) struct Scored<'a> {
    profiles: &'a Profiles,
    scores: &'a FamilyScores,
}

impl<'a> Scored<'a> {
    pub fn new(profiles: &'a Profiles, scores: &'a FamilyScores) -> Self {
        Self { profiles, scores }
    }

    #[inline]
    fn profile(self, protein: u32) -> Option<usize> {
        self.profiles.of_protein[protein as usize].map(|own| own as usize)
    }

    /// The profiles that a profile is paired with.
    fn others(self, profile: usize, span: Span) -> std::ops::Range<usize> {
        0..if span == Span::All { self.profiles.len() } else { profile }
    }

    /// The mean and the best logits of two profiles; `None` if they share a family.
    #[inline]
    fn between(self, a: usize, b: usize) -> Option<([f32; OUTPUTS], [f32; OUTPUTS])> {
        self.scores.between(&self.profiles.families[a.max(b)], &self.profiles.families[a.min(b)])
    }
}

pub(crate) struct Evidence<'a> {
    pub contexts: &'a Contexts<'a>,
    families: Option<Scored<'a>>,
    sequences: Option<Scored<'a>>,
    /// For each basis and profile, the logarithms of its numbers of paralogs, and of families or homologs.
    sizes: [Vec<[f32; 2]>; Basis::COUNT],
}

impl<'a> Evidence<'a> {
    /// The scores must hold the pairs of each protein that is visited.
    pub fn new(contexts: &'a Contexts<'a>, scored: [Option<Scored<'a>>; Basis::COUNT]) -> Self {
        let sizes = [Basis::Families, Basis::Sequences].map(|basis| {
            let Some(Scored { profiles, .. }) = scored[basis as usize] else { return Vec::new() };
            let size = |(members, families): (&Vec<u32>, &Vec<u32>)| {
                let paralogs = contexts.paralogs(basis, members[0]).map_or(1, <[u32]>::len);
                [paralogs, families.len() + profiles.homologs.of(families[0]).count()]
                    .map(|count| (count as f32).ln())
            };
            profiles.members.iter().zip(&profiles.families).map(size).collect()
        });
        let [families, sequences] = scored;
        Self { contexts, families, sequences, sizes }
    }

    /// A protein's profile, in the first basis that is at hand.
    pub fn profile(&self, protein: u32) -> Option<usize> {
        self.families.or(self.sequences)?.profile(protein)
    }

    #[inline]
    fn joint_sizes(&self, basis: Basis, a: usize, b: usize) -> [f32; 2] {
        let sizes = &self.sizes[basis as usize];
        [0, 1].map(|kind| sizes[a][kind] + sizes[b][kind])
    }

    /// `None` if the two profiles share a family.
    #[inline]
    fn of_families(&self, a: usize, b: usize) -> Option<Cooccurrence> {
        let (means, best) = self.families?.between(a, b)?;
        let [paralogs, families] = self.joint_sizes(Basis::Families, a, b);
        let margins = std::array::from_fn(|output| best[output] - means[output]);
        Some(Cooccurrence { means, margins, paralogs, families })
    }

    /// `None` unless both have profiles, and are no paralogs.
    #[inline]
    fn of_sequences(
        &self,
        own: u32,
        partner: u32,
        context: Option<&Context>,
    ) -> Option<SequenceCooccurrence> {
        let scored =
            self.sequences.filter(|_| context.is_none_or(|own| own.homology < PARALOGY))?;
        let (a, b) = (scored.profile(own)?, scored.profile(partner)?);
        let [paralogs, homologs] = self.joint_sizes(Basis::Sequences, a, b);
        Some(SequenceCooccurrence { logits: scored.between(a, b)?.0, paralogs, homologs })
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
        let (row, none) = (&*row, &Cooccurrence::default());
        let mut offer = |partner: u32, cooccurrence: &Cooccurrence, sequences: Option<_>| {
            let lines = self.contexts.lines(own) & self.contexts.lines(partner);
            let lines = lines.minus(Lines::SEQUENCES.when(sequences.is_none()));
            let (sequences, context) = (sequences.unwrap_or_default(), row.get(partner));
            // Homologs are annotated alike whatever they do. To make up for that, a regression with
            // knowledge would mark down all homologs, the α and β of ATP synthase among them.
            let are_homologs =
                lines.contains(Lines::SEQUENCES) && context.is_some_and(|own| own.homology > 0.0);
            let lines = lines.minus((Lines::TERMS | Lines::NAMES).when(are_homologs));
            visit(partner, PairEvidence { lines, cooccurrence, sequences, context });
        };
        let of_sequences = |partner: u32| self.of_sequences(own, partner, row.get(partner));
        let with_profile =
            |scored: Option<Scored<'a>>| scored.and_then(|all| Some((all, all.profile(own)?)));
        let [families, sequences] = [self.families, self.sequences].map(with_profile);
        let covers = |own: Option<(Scored, usize)>, partner| {
            own.is_some_and(|own| own.0.profile(partner).is_some())
        };

        if let Some((scored, profile)) = families {
            for other in scored.others(profile, span) {
                let Some(cooccurrence) = &self.of_families(profile, other) else { continue };
                for &partner in &scored.profiles.members[other] {
                    offer(partner, cooccurrence, of_sequences(partner));
                }
            }
        }
        if let Some((scored, profile)) = sequences {
            for &partner in
                scored.others(profile, span).flat_map(|other| &scored.profiles.members[other])
            {
                if !covers(families, partner)
                    && let Some(found) = of_sequences(partner)
                {
                    offer(partner, none, Some(found));
                }
            }
        }
        for &(partner, _) in &row.found {
            let is_wanted = if span == Span::All { partner != own } else { partner < own };
            if is_wanted && !covers(families, partner) && !covers(sequences, partner) {
                offer(partner, none, None);
            }
        }
    }
}
