//! `DIAMOND_RESULTS.tsv` of CheckM2: each protein's best hit in a database of KEGG orthologs.

use super::collector::pick;
use super::genomes::{Entry, Reader, Visit};
use crate::Result;
use crate::data::family::FamilyKind;
use crate::io::format::{Format, Test};
use crate::io::rows::Rows;
use crate::io::signature::{Signature, is_checkm2_hit};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> =
    Format { name: "checkm2", options: &["genome"], test: Test::Signed(Signature::CheckM2), read };

/// The KOs in `UniRef100_X~K00001&K00002`.
pub(crate) fn kos_of_subject(subject: &str) -> impl Iterator<Item = &str> {
    let listed = subject.rsplit_once('~').map_or("", |parts| parts.1);
    listed.split('&').filter(|id| FamilyKind::of(id) == FamilyKind::Ko)
}

fn read(rows: &mut Rows, wanted: Option<&FamilyKind>, visit: Visit) -> Result<FamilyKind> {
    let (family_kind, stem) = (pick(rows, wanted, &[FamilyKind::Ko])?, rows.source.stem());
    rows.skip_title(is_checkm2_hit);
    rows.assign("protein", [0]);
    rows.assign("families", [1]);
    rows.pass(|row| {
        row.require(12)?;
        if !row.get(1).contains('~') {
            let subject = quoted(row.get(1));
            return Err(row
                .error(format!("{subject} holds no KEGG ortholog; correct it or remove the row")));
        }
        // A search of one genome against CheckM2's database has no genome in its ids.
        let (genome, protein) = row.get(0).split_once('Ω').unwrap_or((&stem, row.get(0)));
        let families = kos_of_subject(row.get(1)).collect();
        visit(row, Entry { genome, protein, families, ..Entry::default() })
    })?;
    Ok(family_kind)
}
