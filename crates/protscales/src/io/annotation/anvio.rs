//! The table of `anvi-export-functions`, which has a row for each gene and source.

use itertools::Itertools;

use super::collector::{Collector, NO_ID, Reader};
use crate::Result;
use crate::data::family::{FamilyKind, canonical};
use crate::io::format::{Format, Test};
use crate::io::row::Row;
use crate::io::rows::{Fate, Rows};
use crate::io::signature::Signature;

pub(super) const FORMAT: Format<Reader> =
    Format { name: "anvio", options: &[], test: Test::Signed(Signature::Anvio), read };

/// What anvi'o puts between several hits.
const SEPARATOR: &str = "!!!";

fn families<'r>(row: &'r Row, column: usize, kind: &FamilyKind) -> Vec<&'r str> {
    let ids = row.get(column).split(SEPARATOR).flat_map(|ids| ids.split(',')).map(str::trim);
    ids.filter(|id| FamilyKind::of(&canonical(id)) == *kind).collect()
}

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    let (_, [gene, accession, function]) =
        rows.require_header(["genecallersid", "accession", "function"])?;
    rows.load_all()?;
    let is_listed =
        |kind: &FamilyKind| rows.sample().any(|row| !families(row, accession, kind).is_empty());
    let offered = [FamilyKind::Ko, FamilyKind::Cog, FamilyKind::Pfam].into_iter().filter(is_listed);
    let offered = offered.collect_vec();
    if offered.is_empty() {
        return Err(rows.error(
            "it lists no KO, COG or Pfam family; run anvi-run-kegg-kofams, and export again",
        ));
    }
    let family_kind = collector.pick(rows, &offered)?;
    rows.assign("protein", [gene]);
    rows.assign("families", [accession]);
    rows.assign("details", [function]);
    rows.pass(|row| {
        row.require(accession + 1)?;
        let own = families(row, accession, &family_kind);
        let is_wanted = !own.is_empty();
        let Some(added) = collector.add(row, row.get(gene), own)? else { return Ok(NO_ID) };
        if !is_wanted {
            return Ok(Fate::Skipped);
        }
        let text = row.optional(function).split(SEPARATOR).next();
        collector.describe(added, "", text.unwrap_or_default(), None::<&str>);
        Ok(Fate::Used)
    })?;
    Ok(family_kind)
}
