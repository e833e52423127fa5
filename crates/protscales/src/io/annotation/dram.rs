//! `annotations.tsv` of DRAM.

use super::collector::pick;
use super::genomes::{Entry, Reader, Visit};
use crate::Result;
use crate::data::family::{FamilyKind, canonical};
use crate::io::format::{Format, Test};
use crate::io::rows::Rows;
use crate::io::signature::Signature;

pub(super) const FORMAT: Format<Reader> =
    Format { name: "dram", options: &["genome"], test: Test::Signed(Signature::Dram), read };

/// A hit's description, without the id that a search of KEGG's genes puts first.
fn description(hit: &str) -> &str {
    let text =
        hit.split_once(' ').filter(|parts| parts.0.contains(':')).map_or(hit, |parts| parts.1);
    text.trim()
}

fn read(rows: &mut Rows, wanted: Option<&FamilyKind>, visit: Visit) -> Result<FamilyKind> {
    let family_kind = pick(rows, wanted, &[FamilyKind::Ko, FamilyKind::Pfam])?;
    let needed = ["fasta", "scaffold", "startposition", "endposition", "strandedness"];
    let (header, _) = rows.require_header(needed)?;
    let header = rows.aligned_header().unwrap_or(header);
    let [genome, contig, start, end, strand] = needed.map(|own| header.column(&[own]).unwrap_or(0));
    let names: &[_] =
        if family_kind == FamilyKind::Ko { &["koid", "keggid"] } else { &["pfamhits"] };
    let families = header.column(names).ok_or_else(|| {
        header.error(format!("it has no column of {family_kind}; run DRAM with that database"))
    })?;
    let (protein, hit) = (header.column(&["queryid"]).unwrap_or(0), header.column(&["kegghit"]));
    rows.assign("genomes", [genome]);
    rows.assign("protein", [protein]);
    rows.assign("families", [families]);
    rows.assign("details", hit);
    rows.assign("place", [contig, start, end, strand]);
    rows.pass(|row| {
        row.require(strand + 1)?;
        let ids = row.get(families).split([',', ';', ' ', '[', ']']);
        let ends = [row.number(start, "start")?, row.number(end, "end")?].map(|own| own as i64);
        let entry = Entry {
            genome: row.get(genome),
            protein: row.get(protein),
            families: ids.filter(|id| FamilyKind::of(&canonical(id)) == family_kind).collect(),
            description: description(row.optional(hit)),
            place: Some((row.get(contig), ends, row.number(strand, "strand")? > 0.0)),
        };
        visit(row, entry)
    })?;
    Ok(family_kind)
}
