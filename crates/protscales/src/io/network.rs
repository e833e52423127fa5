//! Networks in any format.

/// A STRING id without its `511145.` prefix.
pub(super) fn without_taxon(id: &str) -> &str {
    id.split_once('.').filter(|parts| parts.0.parse::<u32>().is_ok()).map_or(id, |parts| parts.1)
}

/// A UniProt accession without its isoform or `-PRO_` chain suffix.
pub(super) fn parent_protein(accession: &str) -> &str {
    let is_suffix = |text: &str| text.starts_with("PRO_") || text.parse::<u32>().is_ok();
    accession
        .split_once('-')
        .filter(|parts| matches!(parts.0.len(), 6 | 10) && is_suffix(parts.1))
        .map_or(accession, |parts| parts.0)
}
