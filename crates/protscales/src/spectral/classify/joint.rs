//! The stage that judges pairs of proteins: stacked logistic regressions (Wolpert 1992) that join
//! the networks' scores of their profiles with gene order and existing knowledge.
//!
//! Each set of lines of evidence has a regression of its own, fitted on all pairs that have at least
//! those lines (pattern submodels, Mercaldo and Blume 2020). So a missing line counts neither for nor
//! against a pair, and proteins that nobody has studied are not marked down for that.

pub(super) mod evidence;
pub(super) mod fitting;
pub(super) mod listing;
pub(crate) mod terms;

use protscales_numerics::perceptron::OUTPUTS;
use protscales_numerics::stats::sigmoid;

use self::evidence::PairEvidence;
use self::terms::{COUNT, OF_FAMILIES, PLAIN};
use crate::spectral::context::{Context, Lines};
use crate::spectral::labels::Class;

/// The odds of a pair are multiplied by this if its families bind in the training genome and have no
/// paralogs. It is assumed, since one genome cannot show how often binding carries over to another.
const KNOWN_ODDS: f32 = 30.0;

/// The share of their probability of binding that subunits of parallel systems keep. It is assumed,
/// since benchmarks from coevolution see only families and list the crossed pairs too.
const CROSS_TALK: f32 = 0.2;

/// For each output, the coefficient of each term.
pub(crate) type Coefficients = [[f32; COUNT]; OUTPUTS];

/// Output 0 is any interaction, and output 1 a direct one.
#[derive(Debug, Clone)]
pub(crate) struct Joint {
    /// The lines that it has learned.
    pub lines: Lines,
    /// The regression of each set of those lines, by its index.
    pub regressions: Vec<Coefficients>,
    /// The least probabilities that are called.
    pub thresholds: [f32; OUTPUTS],
}

#[inline]
fn weighted_sum(terms: &[f32], coefficients: &[f32]) -> f32 {
    terms.iter().zip(coefficients).map(|(term, coefficient)| term * coefficient).sum()
}

/// The probabilities of any and of a direct interaction.
fn probabilities([any, direct]: [f32; OUTPUTS], parallel: f32) -> [f32; OUTPUTS] {
    let kept = 1.0 - (1.0 - CROSS_TALK) * parallel;
    [sigmoid(any), kept * sigmoid(direct).min(sigmoid(any))]
}

impl Joint {
    /// One that has learned these lines, with all coefficients at zero.
    pub fn blank(lines: Lines) -> Self {
        Self {
            lines,
            regressions: vec![[[0.0; COUNT]; OUTPUTS]; Lines::SETS],
            thresholds: [0.5; OUTPUTS],
        }
    }

    #[inline]
    fn logit(&self, pair: PairEvidence, output: usize) -> f32 {
        let coefficients = &self.regressions[pair.lines.index()][output];
        let Some(context) = pair.context else {
            return match pair.lines.contains(Lines::SEQUENCES) {
                true => weighted_sum(&terms::values::<PLAIN>(pair), coefficients),
                false => weighted_sum(&terms::values::<OF_FAMILIES>(pair), coefficients),
            };
        };
        let logit = weighted_sum(&terms::values::<COUNT>(pair), coefficients);
        if context.known == 0.0 {
            return logit;
        }
        // Among paralogs, the binding goes to the copies in one operon, or else is shared out.
        let apart = (1.0 - context.rival()) * (-pair.cooccurrence.paralogs / 2.0).exp();
        let share = context.operon + (1.0 - context.operon) * apart;
        logit + ((KNOWN_ODDS - 1.0) * context.known * share).ln_1p()
    }

    /// The probabilities of any and of a direct interaction, unless the first's logit is too low.
    #[inline]
    pub fn judge(&self, pair: PairEvidence, least_logit: f32) -> Option<[f32; OUTPUTS]> {
        let any = self.logit(pair, 0);
        let parallel = || pair.context.map_or(0.0, Context::parallel);
        (any >= least_logit).then(|| probabilities([any, self.logit(pair, 1)], parallel()))
    }

    pub fn class(&self, [any, direct]: [f32; OUTPUTS]) -> Class {
        match () {
            () if direct >= self.thresholds[1] => Class::Direct,
            () if any >= self.thresholds[0] => Class::Indirect,
            () => Class::None,
        }
    }
}
