//! One genome of a table of OrthoFinder, Roary or Panaroo.

use super::collector::{Collector, Reader};
use crate::Result;
use crate::data::family::FamilyKind;
use crate::io::format::{Format, Test};
use crate::io::pangenome::{header, proteins};
use crate::io::rows::{Fate, Rows};
use crate::io::signature::Signature;
use crate::text::{examples, quoted};

pub(super) const FORMAT: Format<Reader> = Format {
    name: "pangenome",
    options: &["genome"],
    test: Test::Signed(Signature::Pangenome),
    read,
};

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    let family_kind = collector.pick(rows, &[FamilyKind::Other])?;
    let (header, first) = header(rows)?;
    let asked = rows.source.option("genome");
    let column = (first..header.width())
        .find(|&column| asked.is_some_and(|name| header.get(column).eq_ignore_ascii_case(name)));
    let column = column.ok_or_else(|| {
        let problem = asked.map_or("it holds many genomes".into(), |name| {
            format!("it has no genome {}", quoted(name))
        });
        header.error(format!(
            "{problem}; choose one with `genome`, such as {}",
            examples(header.iter().skip(first))
        ))
    })?;
    collector.genome = header.get(column).into();
    let description = header.column(&["annotation"]);
    rows.reading.columns.insert("families", vec![rows.column_name(0)]);
    rows.reading.columns.insert("protein", vec![rows.column_name(column)]);
    rows.pass(|row| {
        row.require(header.width())?;
        // Roary and Panaroo name a family for its gene, if that is known.
        let is_gene = description.is_some() && !row.get(0).starts_with("group_");
        let name = row.get(0).split("~~~").next().filter(|_| is_gene).unwrap_or("");
        for id in proteins(row.get(column)) {
            if let Some(added) = collector.add(row, id, [row.get(0)])? {
                collector.describe(added, name, row.optional(description), None::<&str>);
            }
        }
        Ok(if row.optional(column).is_empty() { Fate::Skipped } else { Fate::Used })
    })?;
    Ok(family_kind)
}
