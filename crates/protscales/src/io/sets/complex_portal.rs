//! The Complex Portal's ComplexTab.

use super::Reader;
use crate::data::names::Names;
use crate::data::sets::LabelledSets;
use crate::io::format::{Format, Test};
use crate::io::ids::parent_protein;
use crate::io::rows::{Fate, Rows};
use crate::io::signature::{PORTAL_MEMBERS, Signature};
use crate::{Map, Result, Set};

pub(super) const FORMAT: Format<Reader> = Format {
    name: "complex-portal",
    options: &[],
    test: Test::Signed(Signature::ComplexPortal),
    read,
};

fn read(mut rows: Rows, _: &Names, sets: &mut LabelledSets) -> Result<()> {
    let (header, [id, members]) = rows.require_header(["complexac", PORTAL_MEMBERS])?;
    let name = header.column(&["recommendedname"]);
    rows.assign("sets", [id].into_iter().chain(name));
    rows.assign("members", [members]);
    let mut complexes = Map::<String, (String, Vec<String>)>::default();
    rows.each(|row| {
        row.require(members + 1)?;
        // A member is `ID(copies)`, or a choice among paralogs as `[ID,ID](copies)`.
        let ids = row.get(members).split('|').filter_map(|member| member.split('(').next());
        let ids = ids
            .flat_map(|ids| ids.trim_matches(['[', ']']).split(','))
            .map(|id| id.trim().to_string());
        complexes.insert(row.get(id).into(), (row.optional(name).into(), ids.collect()));
        Ok(Fate::Used)
    })?;
    for (id, (name, _)) in &complexes {
        let mut parts = Set::from_iter([id]);
        let mut next = 0;
        while let Some(&part) = parts.get_index(next) {
            match complexes.get(part) {
                Some((_, nested)) => parts.extend(nested),
                // Ligands, RNAs and complexes of other files are no proteins.
                None if part.is_empty()
                    || ["CHEBI:", "URS", "CPX-", "EBI-"]
                        .iter()
                        .any(|kind| part.starts_with(kind)) => {}
                None => sets.add(id, parent_protein(part)),
            }
            next += 1;
        }
        sets.name(id, name);
    }
    Ok(())
}
