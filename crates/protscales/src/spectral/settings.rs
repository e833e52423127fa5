//! The parameters that a model remembers, and how they follow from its rank.

use protscales_numerics::window::{Slide, Window};
use serde::{Deserialize, Serialize};

use crate::data::family::FamilyKind;
use crate::error::require;
use crate::{Procedure, Result};

/// The components that the paper keeps, and for which its windows are meant.
pub const PAPER_COMPONENTS: usize = 3050;
const PAPER_WIDTH: usize = 101;
const PAPER_THRESHOLD: f64 = 0.29;
const PAPER_PHYLOGENY: usize = 33;
const PAPER_PATHWAYS: usize = 223;
pub(super) const PAPER_LAST: usize = 3000;
const PAPER_CUTS: [u32; 3] = [50, 300, 1000];
/// The default cuts at full rank. Most modules part between the first two of the paper's.
const DEFAULT_CUTS: [u32; 4] = [50, 150, 300, 1000];

/// The fewest components that leave the scaled window room to slide.
const LEAST_SCALED_RANK: usize = 49;
/// The deepest cut lies within this share of the way from the first window to the last.
const DEEPEST_CUT: f64 = 0.75;

/// The neighbour whose correlation a pair of sequence profiles must reach.
const HUB_RANK: usize = 50;
/// With that correction, this many more of the leading components can be used.
const HUB_COMPONENTS: usize = 10;

/// How a model's spectrum is read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The rules that go with these numbers.
    #[serde(rename = "preset")]
    pub procedure: Procedure,
    /// The window in which a query's neighbours are found.
    pub neighbours: Window,
    /// The sliding window and threshold of spectral depth.
    pub slide: Slide,
    /// The depths at which modules are reported, ascending.
    pub cuts: Vec<u32>,
    /// The bands of phylogeny, of pathways and of complexes.
    pub bands: [Window; 3],
    /// If set, a pair must correlate in the first window at least as well as its two proteins do,
    /// on average, with their neighbours of this rank. Proteins of one lineage all look alike, and
    /// this keeps only those that stand out among them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hub_rank: Option<usize>,
}

impl Settings {
    /// The least rank at which a preset gives sound results.
    pub fn least_rank(procedure: Procedure) -> usize {
        if procedure.scales_to_rank { LEAST_SCALED_RANK } else { PAPER_PATHWAYS + 2 }
    }

    /// The settings of a preset for a model of this rank, which is at least [`Self::least_rank`].
    pub fn new(procedure: Procedure, rank: usize) -> Self {
        if !procedure.scales_to_rank {
            return Self {
                procedure,
                neighbours: Window::new(PAPER_PHYLOGENY + 1, PAPER_PHYLOGENY + PAPER_WIDTH),
                slide: Slide { start: Window::new(1, PAPER_WIDTH), threshold: PAPER_THRESHOLD },
                cuts: PAPER_CUTS.into(),
                bands: bands(PAPER_PHYLOGENY, PAPER_PATHWAYS, rank),
                hub_rank: None,
            };
        }
        let scale = (rank as f64 / PAPER_COMPONENTS as f64).min(1.0);
        let shrink = |components: usize, factor: f64| (components as f64 * factor).round() as usize;
        let phylogeny = shrink(PAPER_PHYLOGENY, scale.sqrt());
        let width = shrink(PAPER_WIDTH, scale.cbrt()) | 1;
        let slide = slide_after(phylogeny, width);
        Self::around(slide, bands(phylogeny, shrink(PAPER_PATHWAYS, scale.sqrt()), rank), rank)
    }

    /// As [`Self::new`], for one kind of family. Sequence profiles span few genomes, so they get
    /// the paper's wide window from an early component on, and a correction for hubs.
    pub fn of_kind(kind: &FamilyKind, procedure: Procedure, rank: usize) -> Self {
        let usual = Self::new(procedure, rank);
        if *kind != FamilyKind::Sequence || !procedure.scales_to_rank {
            return usual;
        }
        let skipped = usual.bands[0].last.saturating_sub(HUB_COMPONENTS);
        let slide = slide_after(skipped, PAPER_WIDTH.min((rank / 2) | 1));
        Self { hub_rank: Some(HUB_RANK), ..Self::around(slide, usual.bands, rank) }
    }

    /// Default rules with this window, and cuts placed to suit it.
    pub fn around(slide: Slide, bands: [Window; 3], rank: usize) -> Self {
        let (first, last) = (slide.start.centre() as f64, slide.last_centre(rank) as f64);
        let paper_first = (PAPER_PHYLOGENY + PAPER_WIDTH.div_ceil(2)) as f64;
        // Depths spread in proportion to the window's width.
        let place = |cut: u32| {
            let beyond =
                (f64::from(cut) - paper_first) * slide.start.width() as f64 / PAPER_WIDTH as f64;
            (first + beyond.min(DEEPEST_CUT * (last - first))).round().max(1.0) as u32
        };
        let mut cuts = DEFAULT_CUTS.map(place).to_vec();
        cuts.dedup();
        Self {
            procedure: Procedure::default(),
            neighbours: slide.start,
            slide,
            cuts,
            bands,
            hub_rank: None,
        }
    }

    /// The depth of a pair that fails the first window.
    pub fn floor(&self) -> u32 {
        if self.procedure.failed_pairs_have_no_depth { 0 } else { self.slide.start.centre() as u32 }
    }

    /// Fails unless a model of this rank can be read this way.
    pub fn check(&self, rank: usize) -> Result<()> {
        let Slide { start, threshold } = self.slide;
        for window in [self.neighbours, start].iter().chain(&self.bands) {
            require!(
                window.fits(rank),
                "window {window} does not fit the model's components 1-{rank}; choose one that does"
            );
        }
        require!(
            start.width() % 2 == 1,
            "window {start} has no centre; give it an odd number of components"
        );
        require!(
            threshold > 0.0 && threshold < 1.0,
            "threshold {threshold} is out of range; choose a correlation between 0 and 1"
        );
        require!(
            !self.cuts.is_empty() && self.cuts.is_sorted_by(|a, b| a < b),
            "give one depth or more, ascending"
        );
        Ok(())
    }
}

/// A first window of this width. Fisher's z of n values has variance 1 / (n - 3), and scaling the
/// threshold by it keeps the chance of a spurious correlation the same as the window narrows.
fn slide_after(skipped: usize, width: usize) -> Slide {
    let stretch = ((PAPER_WIDTH - 3) as f64 / (width - 3) as f64).sqrt();
    let threshold = ((PAPER_THRESHOLD.atanh() * stretch).tanh() * 100.0).round() / 100.0;
    Slide { start: Window::new(skipped + 1, skipped + width), threshold }
}

/// Bands that end at these components, and at the last that carries information.
pub(super) fn bands(phylogeny: usize, pathways: usize, rank: usize) -> [Window; 3] {
    [
        Window::new(1, phylogeny),
        Window::new(phylogeny + 1, pathways),
        Window::new(pathways + 1, rank.min(PAPER_LAST)),
    ]
}
