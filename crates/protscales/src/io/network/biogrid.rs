//! BioGRID's TAB 3.0.

use super::collector::{Collector, Reader};
use super::evidence::{self, Evidence};
use crate::Result;
use crate::io::format::{Format, Test};
use crate::io::rows::Rows;
use crate::io::signature::Signature;

pub(super) const FORMAT: Format<Reader> = Format {
    name: "biogrid",
    options: evidence::OPTIONS,
    test: Test::Signed(Signature::BioGrid),
    read,
};

/// The kinds of id, best first. Each has a column for interactor A and one for B.
const IDS: [&str; 3] = ["swissprotaccessions", "systematicname", "officialsymbol"];

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<()> {
    let (header, [method, kind]) =
        rows.require_header(["experimentalsystem", "experimentalsystemtype"])?;
    let of_sides = |name: &str| {
        ["a", "b"].map(|side| {
            header.column(&[
                &format!("{name}interactor{side}"),
                &format!("{}interactor{side}", name.trim_end_matches("id")),
            ])
        })
    };
    let (ids, taxa) = (IDS.map(of_sides), of_sides("organismid"));
    let publication =
        [header.column(&["publicationsource", "pubmedid"]), header.column(&["author"])];
    rows.assign("partners", ids.into_iter().flatten().flatten());
    rows.assign(
        "filters",
        [[Some(method), Some(kind)], taxa, publication].concat().into_iter().flatten(),
    );
    evidence::read(rows, collector, |row| {
        row.require(taxa[1].unwrap_or(kind) + 1)?;
        let id = |side: usize| {
            ids.iter()
                .filter_map(|columns| row.optional(columns[side]).split('|').next())
                .find(|id| !id.is_empty())
        };
        Ok(match [id(0), id(1)] {
            _ if !row.get(kind).eq_ignore_ascii_case("physical") => Err("genetic"),
            // These systems catch the transcript of a gene, not its protein.
            _ if row.get(method).to_ascii_uppercase().ends_with("RNA") => Err("not two proteins"),
            [Some(a), Some(b)] => Ok(Evidence {
                proteins: [a, b],
                taxa: taxa.map(|column| row.optional(column)),
                methods: vec![row.get(method)],
                publications: publication.map(|column| row.optional(column)).into(),
            }),
            _ => Err("not two proteins"),
        })
    })
}
