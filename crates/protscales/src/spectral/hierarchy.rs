//! Spectral depths and nested modules (Zaydman et al. 2022), around one protein or over a whole genome.
//!
//! A pair's depth is how far into the spectrum its two proteins stay correlated. Modules are the
//! clusters of a hierarchical clustering by depth, at several cuts.

mod copies;
mod graph;
pub(super) mod hubs;
mod modules;
mod neighbours;
mod newick;
mod stability;
mod suggestions;
mod tables;

use std::borrow::Cow;

use protscales_numerics::Matrix;
use protscales_numerics::linkage::{Linkage, Tree};
use protscales_numerics::window::{PairDepth, Window};
use serde::Serialize;

use self::hubs::Correlations;
pub use self::modules::{Module, nest};
pub use self::neighbours::Neighbourhood;
pub use self::suggestions::{HiddenTest, Suggestion};
use super::context::Order;
use super::{Model, Profiles, Queries, Reference, Settings};
use crate::data::genome::Genome;
use crate::data::names::Names;
use crate::enrich::{Terms, Vocabulary};
use crate::error::require;
use crate::text::thousands;
use crate::{Procedure, Result, Run, limits};

/// What a row of the table of depths takes while it is made and written.
const BYTES_A_ROW: usize = 70;

/// The resamples of the genomes that give support, unless another number is asked for.
pub const USUAL_RESAMPLES: usize = 20;
const MOST_RESAMPLES: usize = 10_000;

/// How a hierarchy is found. What is `None` follows the model.
#[derive(Debug, Clone, Default, Serialize)]
pub struct HierarchyOptions {
    /// The proteins whose neighbours make the hierarchy; without any, all covered proteins do.
    pub query: Queries,
    /// Windows, threshold, cuts and rules of this preset, in place of the model's.
    #[serde(rename = "preset")]
    pub procedure: Option<Procedure>,
    /// The depths at which modules are reported.
    pub depths: Option<Vec<u32>>,
    /// The first window, which is also where neighbours are found.
    pub window: Option<Window>,
    /// The correlation below which a pair's depth ends.
    pub threshold: Option<f64>,
    /// Single linkage by default, but average for a whole proteome under the default preset.
    pub linkage: Option<Linkage>,
    /// The resamples of genomes that give each module its support; none by default.
    #[serde(rename = "stability")]
    pub resamples: usize,
    /// The seed of the resamples.
    pub seed: u64,
}

impl HierarchyOptions {
    /// The model's settings with these changes.
    pub fn settings(&self, model: &Model) -> Result<Settings> {
        require!(
            self.resamples <= MOST_RESAMPLES,
            "{} resamples are too many; choose up to {MOST_RESAMPLES}",
            self.resamples
        );
        let mut settings = model.settings_of(self.procedure)?;
        if let Some(window) = self.window {
            (settings.neighbours, settings.slide.start) = (window, window);
            settings.check(model.rank())?;
            if settings.procedure.scales_to_rank {
                settings.cuts = Settings::around(settings.slide, settings.bands, model.rank()).cuts;
            }
        }
        settings.slide.threshold = self.threshold.unwrap_or(settings.slide.threshold);
        if let Some(depths) = &self.depths {
            settings.cuts.clone_from(depths);
            settings.cuts.sort_unstable();
            settings.cuts.dedup();
            let last = settings.slide.last_centre(model.rank());
            require!(
                depths.iter().all(|&depth| (depth as usize) < last),
                "no pair of this model is deeper than {last}; give `depths` below that"
            );
        }
        settings.check(model.rank())?;
        Ok(settings)
    }
}

/// The hierarchy of some proteins of a proteome.
#[derive(Debug)]
pub struct Hierarchy<'a> {
    /// The proteome.
    pub proteome: &'a Genome,
    /// The names of its proteins.
    pub names: Names,
    /// The settings that were used.
    pub settings: Settings,
    /// The linkage that was used.
    pub linkage: Linkage,
    /// The queries and their correlations, if there were any.
    pub query: Option<Neighbourhood>,
    /// All proteins that the model covers.
    pub covered: Profiles,
    /// The proteins of the hierarchy.
    pub profiles: Profiles,
    /// The modules of all cuts, shallow cuts first.
    pub modules: Vec<Module>,
    /// The depth of a pair whose correlation never falls.
    pub last_centre: u32,
    /// A row for each of its profiles.
    pub(crate) vectors: Matrix,
    pairs: Vec<PairDepth>,
    pub(crate) tree: Tree,
    terms: Terms,
    /// Functions for its uncharacterised proteins, the most worth testing first.
    pub suggestions: Vec<Suggestion>,
    /// How often such suggestions are right in this genome; only a whole proteome can tell.
    pub hidden_test: Option<HiddenTest>,
}

/// Finds the depths and the named modules of a query's neighbours, or of all covered proteins.
pub fn hierarchy<'a>(
    reference: &Reference,
    genome: &'a Genome,
    options: &HierarchyOptions,
    run: &Run,
) -> Result<Hierarchy<'a>> {
    let vocabulary = Vocabulary { sets: Vec::new(), ontology: Cow::Borrowed(reference.ontology()) };
    hierarchy_with_terms(reference, genome, &vocabulary, options, run)
}

/// As [`hierarchy`], with more terms to name the modules by than the genome's annotation has.
pub fn hierarchy_with_terms<'a>(
    reference: &Reference,
    proteome: &'a Genome,
    vocabulary: &Vocabulary,
    options: &HierarchyOptions,
    run: &Run,
) -> Result<Hierarchy<'a>> {
    let model = reference.model();
    let settings = options.settings(model)?;
    if settings.procedure != model.settings().procedure {
        let (asked, fitted) = (settings.procedure.preset, model.settings().procedure.preset);
        run.note(format!(
            "the model was fitted under the {fitted} preset, but the windows are those of the {asked} preset"
        ));
    }
    let covered = Profiles::new(model, proteome)?;
    let correlations = Correlations::new(model, &covered, &settings);
    let around =
        |queries| Neighbourhood::new(queries, model, proteome, &covered, &settings, &correlations);
    let query = Some(options.query.find(model, proteome)?)
        .filter(|own| !own.is_empty())
        .map(around)
        .transpose()?;
    let profiles =
        query.as_ref().map_or_else(|| covered.clone(), |query| covered.select(&query.neighbours));
    let job = format!("a hierarchy of {} proteins", thousands(profiles.covered()));
    let ensure_memory = |bytes| limits::ensure_memory(&job, bytes, "give one genome's proteins");
    ensure_memory(3 * profiles.len().pow(2))?;

    let (names, vectors) = (proteome.names(), model.vectors(&profiles.families));
    let linkage = options.linkage.unwrap_or(if query.is_some() {
        Linkage::Single
    } else {
        settings.procedure.genome_linkage
    });
    let among_covered =
        |own: u32| query.as_ref().map_or(own, |query| query.neighbours[own as usize]);
    let stands_out =
        |pair: &PairDepth| correlations.stands_out(among_covered(pair.a), among_covered(pair.b));
    let (found, terms) = rayon::join(
        || {
            let mut pairs = settings.slide.pair_depths(&vectors, run.progress)?;
            pairs.retain(stands_out);
            Ok::<_, crate::Error>((
                Tree::new(profiles.len(), &pairs, settings.floor(), linkage),
                pairs,
            ))
        },
        || {
            let background: Vec<bool> = covered.of_protein.iter().map(Option::is_some).collect();
            let lent = reference.glossary().term_sets(proteome, |own| Some(own as u32));
            let mut sets = vec![proteome.term_sets(), lent];
            sets.extend_from_slice(&vocabulary.sets);
            Terms::new(&sets, &vocabulary.ontology, &names, &background)
        },
    );
    let (tree, pairs) = found?;
    let rows = if query.is_some() {
        profiles.covered().pow(2) / 2
    } else {
        let within = (0..profiles.len() as u32).map(|own| (own, own));
        let listed = pairs.iter().map(|pair| (pair.a, pair.b)).chain(within);
        listed.map(|(a, b)| profiles.count_pairs(a, b)).sum()
    };
    ensure_memory(BYTES_A_ROW * rows)?;
    let last_centre = settings.slide.last_centre(model.rank()) as u32;
    let modules = nest(&tree, &profiles.members, &settings.cuts, last_centre);
    let mut hierarchy = Hierarchy {
        proteome,
        settings,
        linkage,
        query,
        covered,
        profiles,
        modules,
        last_centre,
        vectors,
        pairs,
        tree,
        terms,
        names,
        suggestions: Vec::new(),
        hidden_test: None,
    };
    hierarchy.name_modules();
    let order = Order::of(proteome, model, &hierarchy.covered, run);
    hierarchy.find_copies(&order);
    hierarchy.suggest_functions(&order);
    if options.resamples > 0 {
        hierarchy.measure_support(model, options.resamples, options.seed, run)?;
    }
    Ok(hierarchy)
}
