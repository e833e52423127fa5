//! The feature tables of Bakta and Prokka.

use itertools::Itertools;

use super::collector::{Collector, NO_ID, Reader};
use crate::Result;
use crate::data::family::{FamilyKind, canonical};
use crate::io::format::{Format, Test};
use crate::io::row::items;
use crate::io::rows::{Fate, Rows};
use crate::io::signature::{BAKTA_REFERENCES, BAKTA_TYPE, Signature, is_bakta_header};

pub(super) const FORMAT: Format<Reader> =
    Format { name: "bakta", options: &[], test: Test::Signed(Signature::Bakta), read };

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    let header = rows
        .take_header(is_bakta_header)
        .ok_or_else(|| rows.error("its header is missing; restore it"))?;
    let columns = [&["locustag"][..], &BAKTA_TYPE, &BAKTA_REFERENCES, &["gene"], &["product"]];
    let [locus, kind, references, gene, product] = columns.map(|names| header.column(names));
    let place = ["sequenceid", "start", "stop", "strand"].map(|name| header.column(&[name]));
    let place = place.into_iter().flatten().collect_array::<4>();
    let offered = [FamilyKind::Cog, FamilyKind::Ko, FamilyKind::Pfam];
    let is_prokka = header.column(&["dbxrefs"]).is_none();
    let family_kind = collector.pick(rows, if is_prokka { &offered[..1] } else { &offered })?;
    rows.assign("protein", locus);
    rows.assign("families", references);
    rows.assign("details", [kind, gene, product].into_iter().flatten());
    rows.assign("place", place.into_iter().flatten());
    rows.pass(|row| {
        if !["cds", "sorf"].iter().any(|coding| row.optional(kind).eq_ignore_ascii_case(coding)) {
            return Ok(Fate::Dropped("not a protein"));
        }
        row.require(product.map_or(0, |column| column + 1))?;
        let product = row.optional(product);
        if product.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("(pseudo)")) {
            return Ok(Fate::Dropped("pseudogene"));
        }
        let ids = || items(row.optional(references));
        let families = ids().filter(|id| FamilyKind::of(&canonical(id)) == family_kind);
        let Some(added) = collector.add(row, row.optional(locus), families)? else {
            return Ok(NO_ID);
        };
        collector.identify(added, row, (product, row.optional(references)))?;
        collector.describe(
            added,
            row.optional(gene),
            product,
            ids().filter(|id| id.starts_with("GO:")),
        );
        if let Some([contig, start, stop, strand]) = place {
            let ends = [row.number(start, "start")?, row.number(stop, "stop")?];
            collector.place(
                added,
                row.get(contig),
                ends.map(|end| end as i64),
                row.get(strand) != "-",
            );
        }
        Ok(added.once())
    })?;
    Ok(family_kind)
}
