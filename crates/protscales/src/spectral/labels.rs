//! Pairs of proteins whose class is known.

use protscales_numerics::random::Stream;

use super::context::Order;
use super::{Model, Profiles};
use crate::data::genome::Genome;
use crate::data::names::Names;
use crate::data::network::Network;
use crate::text::{examples, thousands};
use crate::{Error, Result, Run, Set};

/// Two proteins of a proteome, the lower first.
pub type Pair = (u32, u32);

/// The fewest pairs of a class that can be learned or judged.
const FEWEST_PAIRS: usize = 10;

const NEGATIVES_PER_DIRECT_PAIR: usize = 1000;

/// How two proteins work together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Not that we can tell.
    None,
    /// In one pathway or process.
    Indirect,
    /// In one complex.
    Direct,
}

impl Class {
    /// All, in the order of their numbers.
    pub const ALL: [Self; 3] = [Self::None, Self::Indirect, Self::Direct];

    /// Whether it is any interaction, and whether a direct one.
    pub fn truth(self) -> [bool; 2] {
        [self != Self::None, self == Self::Direct]
    }

    /// Its name in tables.
    pub fn name(self) -> &'static str {
        ["none", "indirect", "direct"][self as usize]
    }
}

/// The benchmark pairs that can be scored: both proteins are covered, and they share no family.
#[derive(Debug, Clone, Default)]
pub struct Labels {
    /// Pairs that bind.
    pub direct: Set<Pair>,
    /// Pairs that work together without binding.
    pub indirect: Set<Pair>,
    /// Other pairs that must not serve as negatives.
    pub known: Set<Pair>,
}

/// The pairs of some networks that can be scored, ascending. The rest are counted in a note.
pub(crate) fn usable_pairs(
    networks: &[Network],
    names: &Names,
    profiles: &Profiles,
    run: &Run,
) -> Result<Set<Pair>> {
    let mut pairs = Set::default();
    for network in networks {
        let edges = network.resolve_noted(names, run)?;
        let covered: Vec<Pair> = edges
            .iter()
            .map(|edge| (edge.a, edge.b))
            .filter(|&pair| profiles.of_pair(pair).is_some())
            .collect();
        let usable: Vec<Pair> =
            covered.iter().copied().filter(|&pair| profiles.can_score(pair)).collect();
        if usable.len() < edges.len() {
            let [used, uncovered, related] =
                [usable.len(), edges.len() - covered.len(), covered.len() - usable.len()]
                    .map(thousands);
            run.note(format!(
                "{}: {used} pairs are used; {uncovered} hold a protein that the model does \
                 not cover, and {related} are pairs of paralogs",
                network.origin
            ));
        }
        pairs.extend(usable);
    }
    pairs.sort_unstable();
    Ok(pairs)
}

/// A genome whose pairs have known classes, as one model sees it. Holding the three together keeps
/// labels from being used with another genome or model.
#[derive(Debug)]
pub struct LabelledGenome<'a> {
    pub(crate) model: &'a Model,
    pub(crate) genome: &'a Genome,
    pub(crate) profiles: Profiles,
    /// The covered proteins that may be learned from, and their pairs.
    pub(crate) taught: Profiles,
    pub(crate) labels: Labels,
    pub(crate) order: Order,
}

impl<'a> LabelledGenome<'a> {
    /// `networks` are the direct pairs, the indirect ones, and others that are no negatives.
    pub fn new(
        model: &'a Model,
        genome: &'a Genome,
        networks: [&[Network]; 3],
        run: &Run,
    ) -> Result<Self> {
        let profiles = Profiles::new(model, genome)?;
        let labels = Labels::new(networks, &genome.names(), &profiles, run)?;
        let order = Order::of(genome, model, &profiles, run);
        Ok(Self { model, genome, taught: profiles.clone(), profiles, labels, order })
    }

    /// The same genome, of which only some proteins and their pairs may be learned from.
    pub(crate) fn teaching(&self, taught: Profiles) -> Self {
        let (profiles, order) = (self.profiles.clone(), self.order.clone());
        Self { labels: self.labels.within(&taught), taught, profiles, order, ..*self }
    }

    /// The pairs that can be learned from or judged.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// The proteins that the model covers.
    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }
}

impl Labels {
    /// A pair in both classes is direct, since proteins that bind also work together.
    fn new(
        [direct, indirect, known]: [&[Network]; 3],
        names: &Names,
        profiles: &Profiles,
        run: &Run,
    ) -> Result<Self> {
        let usable = |networks| usable_pairs(networks, names, profiles, run);
        let mut labels =
            Self { direct: usable(direct)?, indirect: usable(indirect)?, known: usable(known)? };
        let twice: Vec<String> = labels
            .indirect
            .intersection(&labels.direct)
            .map(|&(a, b)| format!("{} {}", names.id(a), names.id(b)))
            .collect();
        if !twice.is_empty() {
            run.note(format!(
                "{} pairs are given as both direct and indirect ({}); they count as direct",
                thousands(twice.len()),
                examples(&twice)
            ));
        }
        labels.indirect.retain(|pair| !labels.direct.contains(pair));
        labels
            .known
            .retain(|pair| !labels.direct.contains(pair) && !labels.indirect.contains(pair));
        labels.ensure_enough(
            "once pairs that share a family, are not covered or are in both classes are left out",
        )?;
        Ok(labels)
    }

    /// Fails if a class has too few pairs; `when` says of which proteins.
    pub fn ensure_enough(&self, when: &str) -> Result<()> {
        match [("direct", &self.direct), ("indirect", &self.indirect)]
            .into_iter()
            .find(|class| class.1.len() < FEWEST_PAIRS)
        {
            None => Ok(()),
            Some((class, pairs)) => Err(Error::Data(format!(
                "only {} {class} pairs remain {when}, and {FEWEST_PAIRS} are needed; \
                 give more with `{class}`",
                pairs.len()
            ))),
        }
    }

    /// The pairs whose proteins are both among these.
    #[must_use]
    pub fn within(&self, profiles: &Profiles) -> Self {
        let keep = |pairs: &Set<Pair>| {
            pairs.iter().copied().filter(|&pair| profiles.of_pair(pair).is_some()).collect()
        };
        Self {
            direct: keep(&self.direct),
            indirect: keep(&self.indirect),
            known: keep(&self.known),
        }
    }

    /// The class of a pair; `None` if it is only known not to be a negative.
    pub fn class(&self, pair: Pair) -> Option<Class> {
        match () {
            () if self.direct.contains(&pair) => Some(Class::Direct),
            () if self.indirect.contains(&pair) => Some(Class::Indirect),
            () => (!self.known.contains(&pair)).then_some(Class::None),
        }
    }

    /// The direct and the indirect pairs.
    pub fn positives(&self) -> impl Iterator<Item = (Pair, Class)> {
        self.direct
            .iter()
            .map(|&pair| (pair, Class::Direct))
            .chain(self.indirect.iter().map(|&pair| (pair, Class::Indirect)))
    }

    /// The paper's gold standard: all positives, and 1,000 negatives for each direct pair.
    pub fn with_negatives(&self, profiles: &Profiles, random: &mut Stream) -> Vec<(Pair, Class)> {
        let negatives = profiles.draw_pairs(
            NEGATIVES_PER_DIRECT_PAIR * self.direct.len(),
            |pair| self.class(pair) == Some(Class::None),
            random,
        );
        self.positives().chain(negatives.into_iter().map(|pair| (pair, Class::None))).collect()
    }
}
