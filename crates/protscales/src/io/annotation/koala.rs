//! `user_ko_definition.txt` of BlastKOALA and GhostKOALA.

use super::collector::{Collector, NO_ID, Reader};
use crate::Result;
use crate::data::family::FamilyKind;
use crate::io::format::{Format, Test};
use crate::io::rows::Rows;
use crate::io::signature::{Signature, is_koala_row};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> =
    Format { name: "koala", options: &[], test: Test::Signed(Signature::Koala), read };

/// The assigned KO. The one in the fifth column is the runner-up, which is no hit.
const KO: usize = 1;
const DEFINITION: usize = 2;
const SCORE: usize = 3;

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    let family_kind = collector.pick(rows, &[FamilyKind::Ko])?;
    rows.skip_title(|row| is_koala_row(row) || row.width() == 1 && !row.get(0).contains(' '));
    rows.assign("protein", [0]);
    rows.assign("families", [KO]);
    rows.assign("details", [DEFINITION]);
    rows.pass(|row| {
        let ko = row.optional(KO);
        if !ko.is_empty() && FamilyKind::of(ko) != FamilyKind::Ko {
            let ko = quoted(ko);
            return Err(row.error(format!(
                "{ko} in column 2 is not a KEGG ortholog; correct it or remove the row"
            )));
        }
        let Some(added) = collector.add(row, row.get(0), [ko])? else { return Ok(NO_ID) };
        collector.identify(added, row, (ko, row.get(SCORE)))?;
        // A definition reads `hisG, HIS1; ATP phosphoribosyltransferase [EC:2.4.2.17]`.
        let definition = row.optional(DEFINITION);
        let (symbols, product) = definition.split_once("; ").unwrap_or(("", definition));
        let is_gene_name = |symbol: &&str| symbol.starts_with(char::is_lowercase);
        let name = symbols.split(", ").find(is_gene_name).unwrap_or_default();
        collector.describe(added, name, product, None::<&str>);
        Ok(added.once())
    })?;
    Ok(family_kind)
}
