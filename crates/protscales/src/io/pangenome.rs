//! Tables of OrthoFinder, Roary and Panaroo that list each family's proteins, genome by genome.

use super::annotation::{Collector, Reader};
use super::grid::{is_aside, is_total};
use super::row::Row;
use super::rows::{Fate, Format, Rows};
use crate::Result;
use crate::data::counts::{Counts, Genome};
use crate::data::family::Namespace;
use crate::text::{examples, quoted};

pub(super) const PROTEOME: Format<Reader> =
    Format { name: "pangenome", options: &["genome"], recognise, read: read_genome };

/// The last of the columns that stand before the genomes, in Roary, Panaroo and OrthoFinder's N0.
const LAST_LEADING: [&str; 3] = ["avggroupsizenuc", "annotation", "genetreeparentclade"];

pub(super) fn is_orthogroup(id: &str) -> bool {
    id.to_ascii_uppercase()
        .rsplit_once("OG")
        .is_some_and(|(_, number)| number.len() >= 7 && number.parse::<u32>().is_ok())
}

fn is_named_header(row: &Row) -> bool {
    row.column(&["nonuniquegenename", "genetreeparentclade"]).is_some()
}

pub(super) fn recognise(rows: &Rows) -> bool {
    rows.head.iter().any(is_named_header)
        || rows.sample().any(|row| row.len() > 2 && is_orthogroup(row.get(0)))
}

/// The header, and the column of the first genome.
fn header(rows: &mut Rows) -> Result<(Row, usize)> {
    let first_family = rows.head.iter().position(|row| is_orthogroup(row.get(0)));
    let above = first_family.and_then(|row| row.checked_sub(1)).map(|row| rows.head[row].line);
    let header = rows.take_header(|row| is_named_header(row) || Some(row.line) == above);
    let header = header.ok_or_else(|| rows.error("no header names its genomes; restore it"))?;
    let first = header.column(&LAST_LEADING).map_or(1, |last| last + 1);
    Ok((header, first))
}

fn proteins(cell: &str) -> impl Iterator<Item = &str> {
    cell.split([',', ';', '\t', ' ']).filter(|id| !id.is_empty())
}

pub(super) fn read_counts(mut rows: Rows) -> Result<Counts> {
    let (header, first) = header(&mut rows)?;
    let origin = rows.source.to_string();
    let columns: Vec<usize> =
        (first..header.width()).filter(|&column| !is_aside(header.get(column))).collect();
    let names: Vec<String> = columns.iter().map(|&column| header.get(column).into()).collect();
    let (mut families, mut genomes) = (Vec::new(), vec![Genome::default(); names.len()]);
    rows.each(|row| {
        if is_total(row.get(0)) {
            return Ok(Fate::Dropped("total"));
        }
        row.require(header.width())?;
        for (genome, cell) in genomes.iter_mut().zip(columns.iter().map(|&column| row.get(column)))
        {
            genome.push(families.len(), u16::try_from(proteins(cell).count()).unwrap_or(u16::MAX));
        }
        families.push(row.get(0).to_string());
        Ok(Fate::Used)
    })?;
    Counts::new(&origin, names, &families, genomes)
}

fn read_genome(mut rows: Rows, collector: &mut Collector) -> Result<Namespace> {
    let namespace = collector.pick(&rows, &[Namespace::Other])?;
    let (header, first) = header(&mut rows)?;
    let asked = rows.source.option("genome");
    let column = (first..header.width())
        .find(|&column| asked.is_some_and(|name| header.get(column).eq_ignore_ascii_case(name)));
    let column = column.ok_or_else(|| {
        let problem = asked.map_or("it holds many genomes".into(), |name| {
            format!("it has no genome {}", quoted(name))
        });
        header.error(format!(
            "{problem}; choose one with --genome, such as {}",
            examples(header.iter().skip(first))
        ))
    })?;
    collector.genome = header.get(column).into();
    let description = header.column(&["annotation"]);
    rows.each(|row| {
        row.require(header.width())?;
        // Roary and Panaroo name a family for its gene, if that is known.
        let is_gene = description.is_some() && !row.get(0).starts_with("group_");
        let name = row.get(0).split("~~~").next().filter(|_| is_gene).unwrap_or("");
        for id in proteins(row.get(column)) {
            let index = collector.add(id, [row.get(0)]);
            collector.describe(index, name, row.optional(description), None::<&str>);
        }
        Ok(if row.get(column).is_empty() { Fate::Irrelevant } else { Fate::Used })
    })?;
    Ok(namespace)
}
