//! The terms of the regression that joins the lines of evidence.

use super::evidence::{Cooccurrence, PairEvidence, SequenceCooccurrence};
use crate::spectral::context::{Context, Lines};

/// What the terms are made from.
pub(super) struct Inputs<'a> {
    families: &'a Cooccurrence,
    sequences: SequenceCooccurrence,
    context: &'a Context,
    /// One over the square root of the distance in genes.
    near: f32,
    /// The logit of binding, scaled to about 0 for an unrelated pair and 2 for a complex.
    strength: f32,
    /// The same for sequence profiles.
    sequence_strength: f32,
}

/// One term. Classifiers store its name, so a change of its value needs a new name.
pub(crate) struct Term {
    pub name: &'static str,
    /// The lines that a pair must have for it.
    pub needs: [Lines; 2],
    value: fn(&Inputs) -> f32,
}

const fn term(name: &'static str, needs: [Lines; 2], value: fn(&Inputs) -> f32) -> Term {
    Term { name, needs, value }
}

const NONE: Lines = Lines::NONE;
const FAMILY: Lines = Lines::COOCCURRENCE;
const DISTANCE: Lines = Lines::DISTANCE;
const OPERON: Lines = Lines::OPERON;
const SHARED: Lines = Lines::TERMS;
const NAMES: Lines = Lines::NAMES;
const SEQUENCES: Lines = Lines::SEQUENCES;

/// The first terms need only families, and the next ones also sequences. All others are zero without a context.
pub(super) const OF_FAMILIES: usize = 8;
pub(super) const PLAIN: usize = 15;
pub(crate) const COUNT: usize = 45;

/// The products matter: gene order counts most where families have paralogs or co-occur weakly, and
/// shared knowledge says less of neighbours, which are annotated alike.
pub(crate) const TERMS: [Term; COUNT] = [
    term("one", [NONE; 2], |_| 1.0),
    term("any_logit", [FAMILY; 2], |x| x.families.means[0]),
    term("any_best_margin", [FAMILY; 2], |x| x.families.margins[0]),
    term("direct_logit", [FAMILY; 2], |x| x.families.means[1]),
    term("direct_best_margin", [FAMILY; 2], |x| x.families.margins[1]),
    term("paralogs", [FAMILY; 2], |x| x.families.paralogs),
    term("families", [FAMILY; 2], |x| x.families.families),
    term("strong_logit", [FAMILY; 2], |x| (x.strength - 1.0).max(0.0)),
    term("sequence_any", [SEQUENCES; 2], |x| x.sequences.logits[0]),
    term("sequence_direct", [SEQUENCES; 2], |x| x.sequences.logits[1]),
    term("sequence_strong", [SEQUENCES; 2], |x| (x.sequence_strength - 1.0).max(0.0)),
    term("sequence_paralogs", [SEQUENCES; 2], |x| x.sequences.paralogs),
    term("sequence_homologs", [SEQUENCES; 2], |x| x.sequences.homologs),
    term("sequence*logit", [SEQUENCES, FAMILY], |x| {
        x.sequence_strength.max(0.0) * x.strength.max(0.0)
    }),
    term("sequence*paralogs", [SEQUENCES, FAMILY], |x| x.sequence_strength * x.families.paralogs),
    term("homology", [SEQUENCES; 2], |x| x.context.homology.sqrt()),
    term("homology*sequence", [SEQUENCES; 2], |x| x.context.homology.sqrt() * x.sequence_strength),
    term("homology*near", [SEQUENCES, DISTANCE], |x| x.context.homology.sqrt() * x.near),
    term("near*sequence", [DISTANCE, SEQUENCES], |x| x.near * x.sequence_strength),
    term("near*homologs", [DISTANCE, SEQUENCES], |x| x.near * x.sequences.homologs),
    term("sequence_rival", [DISTANCE, SEQUENCES], |x| x.context.rival() * (1.0 - x.context.operon)),
    term("operon*sequence", [OPERON, SEQUENCES], |x| x.context.operon * x.sequence_strength),
    term("near", [DISTANCE; 2], |x| x.near),
    term("near*near", [DISTANCE; 2], |x| x.near * x.near),
    term("near*logit", [DISTANCE, FAMILY], |x| x.near * x.strength),
    term("near*paralogs", [DISTANCE, FAMILY], |x| x.near * x.families.paralogs),
    term("rival", [DISTANCE, FAMILY], |x| x.context.rival() * (1.0 - x.context.operon)),
    term("operon", [OPERON; 2], |x| x.context.operon),
    term("coupled", [OPERON; 2], |x| x.context.coupled),
    term("operon*near", [OPERON; 2], |x| x.context.operon * x.near * x.near),
    term("operon*size", [OPERON; 2], |x| x.context.operon * damped(x.context.operon_size)),
    term("operon*logit", [OPERON, FAMILY], |x| x.context.operon * x.strength),
    term("operon*paralogs", [OPERON, FAMILY], |x| x.context.operon * x.families.paralogs),
    term("terms", [SHARED; 2], |x| x.context.terms.cosine.sqrt()),
    term("terms*near", [SHARED, DISTANCE], |x| x.context.terms.cosine.sqrt() * x.near),
    term("rare_terms", [SHARED; 2], |x| damped(10.0 * x.context.terms.rarity)),
    term("rare_terms*near", [SHARED, DISTANCE], |x| damped(10.0 * x.context.terms.rarity * x.near)),
    term("words", [NAMES; 2], |x| x.context.words.cosine.sqrt()),
    term("words*near", [NAMES, DISTANCE], |x| x.context.words.cosine.sqrt() * x.near),
    term("rare_words", [NAMES; 2], |x| damped(10.0 * x.context.words.rarity)),
    term("rare_words*near", [NAMES, DISTANCE], |x| damped(10.0 * x.context.words.rarity * x.near)),
    term("stem", [NAMES; 2], |x| x.context.stems.rarity.sqrt().sqrt()),
    term("stem*near", [NAMES, DISTANCE], |x| x.context.stems.rarity.sqrt().sqrt() * x.near),
    term("subunits", [NAMES; 2], |x| f32::from(x.context.subunits)),
    term("subunits*near", [NAMES, DISTANCE], |x| f32::from(x.context.subunits) * x.near),
];

/// Grows like a logarithm over the usual range, at the cost of two roots.
#[inline]
fn damped(value: f32) -> f32 {
    4.0 * ((1.0 + value).sqrt().sqrt() - 1.0)
}

/// The first `N` terms of a pair.
#[inline]
pub(super) fn values<const N: usize>(pair: PairEvidence) -> [f32; N] {
    let none = Context::default();
    let (families, sequences, context) =
        (pair.cooccurrence, pair.sequences, pair.context.unwrap_or(&none));
    let near =
        if context.genes_apart == 0 { 0.0 } else { (context.genes_apart as f32).sqrt().recip() };
    let [strength, sequence_strength] =
        [families.means[1], sequences.logits[1]].map(|logit| (logit + 7.0) / 3.0);
    let inputs = Inputs { families, sequences, context, near, strength, sequence_strength };
    std::array::from_fn(|term| (TERMS[term].value)(&inputs))
}

/// The place of a term.
pub(crate) fn position(name: &str) -> Option<usize> {
    TERMS.iter().position(|term| term.name == name)
}
