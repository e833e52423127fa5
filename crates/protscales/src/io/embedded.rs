//! The files that are built into the program, under the names that stand for them.

pub(crate) const CLASSIFIER: &str = "builtin:classifier";
pub(crate) const COUNTS: &str = "builtin:counts";
pub(crate) const ECOLI: &str = "builtin:ecoli";
pub(crate) const ECOLI_GENES: &str = "builtin:ecoli-genes";
pub(crate) const FAMILIES: &str = "builtin:families";
pub(crate) const GENERA: &str = "builtin:genera";
pub(crate) const TAXA: &str = "builtin:taxa";
pub(crate) const TERMS: &str = "builtin:terms";

#[cfg(feature = "reference")]
static FILES: &[(&str, &[u8])] = &[
    (CLASSIFIER, protscales_reference::CLASSIFIER),
    (COUNTS, protscales_reference::KO_COUNTS),
    (ECOLI, protscales_reference::ECOLI_PROTEOME),
    (ECOLI_GENES, protscales_reference::ECOLI_GENES),
    (FAMILIES, protscales_reference::FAMILIES),
    (GENERA, protscales_reference::GENERA),
    (TAXA, protscales_reference::TAXA),
    (TERMS, protscales_reference::TERMS),
];
#[cfg(not(feature = "reference"))]
static FILES: &[(&str, &[u8])] = &[];

pub(crate) fn find(name: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|file| file.0 == name).map(|file| file.1)
}
