//! InterProScan TSV: one row per match, without a header.

use super::collector::{Collector, NO_ID, Reader};
use crate::Result;
use crate::data::family::FamilyKind;
use crate::io::format::{Format, Test};
use crate::io::rows::{Fate, Rows};
use crate::io::signature::{Signature, is_interproscan_match};

pub(super) const FORMAT: Format<Reader> = Format {
    name: "interproscan",
    options: &[],
    test: Test::Signed(Signature::InterProScan),
    read,
};

const CHECKSUM: usize = 1;
const ANALYSIS: usize = 3;
const SIGNATURE: usize = 4;
const SIGNATURE_NAME: usize = 5;
const ENTRY: usize = 11;
const ENTRY_NAME: usize = 12;
const GO: usize = 13;

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    let family_kind = collector.pick(rows, &[FamilyKind::Pfam, FamilyKind::Interpro])?;
    rows.skip_title(is_interproscan_match);
    rows.assign("protein", [0]);
    rows.assign("families", [if family_kind == FamilyKind::Pfam { SIGNATURE } else { ENTRY }]);
    rows.assign("details", [CHECKSUM, ANALYSIS, SIGNATURE_NAME, ENTRY_NAME, GO]);
    rows.pass(|row| {
        row.require(11)?;
        let (family, description) = match family_kind {
            FamilyKind::Interpro => (row.optional(ENTRY), row.optional(ENTRY_NAME)),
            _ if row.get(ANALYSIS).eq_ignore_ascii_case("pfam") => {
                (row.get(SIGNATURE), row.optional(SIGNATURE_NAME))
            }
            _ => ("", ""),
        };
        let Some(added) = collector.add(row, row.get(0), [family])? else { return Ok(NO_ID) };
        collector.identify(added, row, row.get(CHECKSUM))?;
        // A term may be followed by its source, as in `GO:0005515(InterPro)`.
        let terms = row.optional(GO).split(['|', '(']).filter(|term| term.starts_with("GO:"));
        collector.describe(added, "", description, terms);
        Ok(if family.is_empty() { Fate::Dropped("another database") } else { Fate::Used })
    })?;
    Ok(family_kind)
}
