//! What to call a module.

use itertools::Itertools;

use super::{Hit, Terms};
use crate::Map;
use crate::data::names::is_gene_name;

/// The least F-score between a module and the proteins of a term or phrase that names it well.
pub(super) const GOOD_FIT: f64 = 0.33;

/// A broad term is held by at most one in this many proteins of the background.
const BROADEST: usize = 10;

/// Whether a term or phrase that so many proteins have describes most of a module.
pub(super) fn is_common(proteins: usize, module: usize) -> bool {
    2 * proteins > module
}

impl Terms {
    /// A label for a module. The first choice is the enriched term whose proteins best match the
    /// module's, by F-score. The second is a phrase of its proteins' descriptions, and the last a
    /// broad term. Most of the proteins must have it. KEGG lists an enzyme under any pathway
    /// that it could serve, so the descriptions must bear out the name of a KEGG map or module.
    ///
    /// `above` holds the labels and hits of the modules that hold this one. A term that their
    /// labels already imply is not used again.
    pub fn label(&self, module: &[u32], hits: &[Hit], above: &[(&str, &[Hit])]) -> Option<String> {
        let name = |hit: &Hit| self.names[hit.term as usize].as_str();
        let size = |hit: &Hit| self.members[hit.term as usize].len();
        let fit = |hit: &Hit| 2.0 * hit.proteins as f64 / (module.len() + size(hit)) as f64;
        let used =
            above.iter().filter_map(|(label, hits)| hits.iter().find(|hit| name(hit) == *label));
        let implied_above: Vec<u32> =
            used.flat_map(|hit| &self.implied[hit.term as usize]).copied().collect();
        let is_named = |hit: &&Hit| {
            let id = &self.ids[hit.term as usize];
            let is_kegg = id.starts_with("ko0") || id.starts_with("M0");
            self.informative[hit.term as usize]
                && (!is_kegg || self.phrases.bear_out(module, name(hit)))
        };
        let fresh = hits.iter().filter(is_named).filter(|hit| {
            !implied_above.contains(&hit.term) && is_common(hit.proteins, module.len())
        });
        let best = fresh
            .clone()
            .rev()
            .max_by(|a, b| fit(a).total_cmp(&fit(b)))
            .filter(|hit| fit(hit) >= GOOD_FIT);
        let phrase = || self.phrases.best(module, &above.iter().map(|found| found.0).join(" "));
        let broad = || fresh.clone().find(|hit| BROADEST * size(hit) <= self.background);
        best.map(name).or_else(phrase).or_else(|| broad().map(name)).map(String::from)
    }
}

/// A label from names alone, in the way that microbiologists write them: `flgBCG, motAB`.
///
/// ```
/// assert_eq!(protscales::enrich::gene_label(["motB", "fliC", "motA"]), "motAB, fliC");
/// ```
pub fn gene_label<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 4;
    let mut stems = Map::<&str, String>::default();
    for name in names.into_iter().sorted().dedup() {
        let (stem, letter) = name.split_at(if is_gene_name(name) { 3 } else { name.len() });
        stems.entry(stem).or_default().push_str(letter);
    }
    stems.sort_by(|_, a, _, b| b.len().cmp(&a.len()));
    let shown =
        stems.iter().take(MOST).map(|(stem, letters)| format!("{stem}{letters}")).join(", ");
    if stems.len() > MOST { format!("{shown} and more") } else { shown }
}
