//! Which terms may name a module of a bacterium.
//!
//! Annotators copy terms from orthologs anywhere in life, so a term can fit a module perfectly and
//! still be absurd: ATP synthase is on KEGG's map of photosynthesis.

use itertools::Itertools;
use rayon::prelude::*;

use super::Terms;

/// Prefixes of the KEGG maps that mislead in most bacteria: those of drugs, methanogens, carbon
/// fixation, one species' behaviour, and eukaryotes.
const FOREIGN_MAPS: [&str; 14] = [
    "ko00261", "ko00401", "ko00521", "ko00680", "ko00710", "ko00720", "ko0098", "ko015", "ko02024",
    "ko02025", "ko02026", "ko033", "ko04", "ko05",
];
/// Overviews, which hold most other maps.
const OVERVIEWS: [&str; 2] = ["ko011", "ko012"];
/// The GO terms of organelles, endomembranes, cilia, the extracellular matrix, whole organisms and immunity.
const EUKARYOTIC: [&str; 6] =
    ["GO:0043227", "GO:0012505", "GO:0005929", "GO:0031012", "GO:0032501", "GO:0002376"];

/// The share of a map's proteins that a larger map must hold to explain it.
const EXPLAINED_SHARE: f64 = 0.8;

fn starts_with_any(id: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| id.starts_with(start))
}

impl Terms {
    /// For each term, whether it may.
    pub(super) fn informative_terms(&self) -> Vec<bool> {
        let eukaryotic = self.ids.iter().map(|id| EUKARYOTIC.contains(&&id[..])).collect_vec();
        (0..self.ids.len())
            .into_par_iter()
            .map(|own| self.is_informative(own, &eukaryotic))
            .collect()
    }

    fn is_informative(&self, term: usize, eukaryotic: &[bool]) -> bool {
        let id = self.ids[term].as_str();
        // A bare id tells a reader nothing.
        if starts_with_any(&self.names[term], &["GO:", "ko0"]) {
            false
        } else if id.starts_with("ko0") {
            !starts_with_any(id, &FOREIGN_MAPS) && !self.is_explained_by_larger_map(term)
        } else {
            !self.implied[term].iter().any(|&above| eukaryotic[above as usize])
        }
    }

    /// Whether a KEGG map only seems to be in this genome. Maps share enzymes, so a genome with ATP
    /// synthase has part of the photosynthesis map. We take a map to be absent if a single larger
    /// map explains nearly all of its proteins.
    fn is_explained_by_larger_map(&self, map: usize) -> bool {
        let members = &self.members[map];
        let is_larger_map = |&&other: &&u32| {
            let id = &self.ids[other as usize];
            id.starts_with("ko0")
                && !starts_with_any(id, &OVERVIEWS)
                && self.members[other as usize].len() > members.len()
        };
        let others = members.iter().flat_map(|&protein| &self.of_protein[protein as usize]);
        others
            .filter(is_larger_map)
            .counts()
            .into_values()
            .any(|shared| shared as f64 / members.len() as f64 >= EXPLAINED_SHARE)
    }
}
