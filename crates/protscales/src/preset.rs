//! The two presets, and the one table that says what each of them means.

use protscales_numerics::linkage::Linkage;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

/// A named [`Procedure`].
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Preset {
    /// What measures best.
    #[default]
    Default,
    /// The published procedures.
    Paper,
}

/// What tells the classes of pairs apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Learner {
    /// Random forests on the correlations in three bands (Zaydman et al. 2022).
    Forests,
    /// Neural networks on many similarities, with calibrated probabilities.
    Neural,
}

/// What is kept from training for a test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Split {
    /// Whole complexes, operons and families, scored over all of their pairs.
    Families,
    /// Two fifths of the gold standard's pairs, as in the paper. Their families are seen in training.
    Pairs,
}

/// How modules are compared with functional ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Measure {
    /// Mutual information beyond chance, divided by the geometric mean of how much each side groups.
    Balanced,
    /// Adjusted mutual information (Vinh et al. 2010). It gains from every weak edge, so modules swell.
    Ami,
    /// Normalised mutual information, as in Taghipour et al. (2017). Most of it is chance.
    Nmi,
}

/// How the weights of sources are searched.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, EnumString, VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Search {
    /// An evolution strategy, which starts from each source's own agreement.
    Evolution,
    /// Harmony search (Geem et al. 2001) from random weights, as in Taghipour et al. (2017).
    Harmony,
}

/// Every choice in which the presets differ. `docs/methods.md` gives the reasons. Files and records
/// hold only the preset's name.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "Preset", into = "Preset")]
#[non_exhaustive]
pub struct Procedure {
    /// The preset that it stands for.
    pub preset: Preset,

    /// Whether log(1 + count) is decomposed, or the count itself.
    pub log_counts: bool,
    /// Whether nearly empty genomes, and the core genome of close strains, are left out of a fit.
    pub filters_artefacts: bool,
    /// Whether windows, threshold and cuts are scaled to a model's rank, or are the paper's numbers.
    pub scales_to_rank: bool,

    /// Whether proteins that are anticorrelated with a query are kept out of its hierarchy.
    pub separates_anticorrelated: bool,
    /// Whether a pair that fails the first window has depth 0, or that window's centre.
    pub failed_pairs_have_no_depth: bool,
    /// How the pairs of a whole genome join into modules.
    pub genome_linkage: Linkage,

    /// Whether a cumulative curve sums only the information that clears the null.
    pub sums_only_significant: bool,
    /// Whether taxonomy, where there is one, sets the end of the phylogeny band.
    pub ends_phylogeny_by_taxonomy: bool,

    /// The classifier.
    pub learner: Learner,
    /// What a comparison of features holds out.
    pub split: Split,

    /// Whether integration uses the sources' own scores and shared neighbours, and cuts weak edges.
    pub refines_confidences: bool,
    /// The share of the objective that a unit of squared distance from the search's start costs.
    /// This ridge penalty keeps the search from fitting noise.
    pub search_penalty: f64,
    /// The agreement that the search maximises.
    pub measure: Measure,
    /// The search.
    pub search: Search,
    /// The clusterings that the search may try.
    pub iterations: usize,
    /// The inflation of MCL, unless the search tunes it.
    pub inflation: Option<f64>,
    /// The share of the functional modules that the search does not see.
    pub held_out: f64,
}

impl From<Preset> for Procedure {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Default => Self {
                preset,
                log_counts: true,
                filters_artefacts: true,
                scales_to_rank: true,
                separates_anticorrelated: true,
                failed_pairs_have_no_depth: true,
                genome_linkage: Linkage::Average,
                sums_only_significant: true,
                ends_phylogeny_by_taxonomy: true,
                learner: Learner::Neural,
                split: Split::Families,
                refines_confidences: true,
                search_penalty: 0.3,
                measure: Measure::Balanced,
                search: Search::Evolution,
                iterations: 1000,
                inflation: None,
                held_out: 0.2,
            },
            Preset::Paper => Self {
                preset,
                log_counts: false,
                filters_artefacts: false,
                scales_to_rank: false,
                separates_anticorrelated: false,
                failed_pairs_have_no_depth: false,
                genome_linkage: Linkage::Single,
                sums_only_significant: false,
                ends_phylogeny_by_taxonomy: false,
                learner: Learner::Forests,
                split: Split::Pairs,
                refines_confidences: false,
                search_penalty: 0.0,
                measure: Measure::Nmi,
                search: Search::Harmony,
                iterations: 10_000,
                inflation: Some(2.0),
                held_out: 0.0,
            },
        }
    }
}

impl Default for Procedure {
    fn default() -> Self {
        Preset::default().into()
    }
}

impl From<Procedure> for Preset {
    fn from(procedure: Procedure) -> Self {
        procedure.preset
    }
}

impl Procedure {
    /// The procedure that a model was fitted by. Calibration changes a model's settings, but not this.
    pub(crate) fn that_fitted(log_counts: bool) -> Self {
        if log_counts { Preset::Default } else { Preset::Paper }.into()
    }
}
