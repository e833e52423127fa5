//! A table of proteins and their families, with or without a header.

use super::{Collector, Reader, mismatch};
use crate::data::family::{Namespace, canonical};
use crate::io::row::{Row, is_missing, items};
use crate::io::rows::{Fate, Format, Rows};
use crate::{Error, Result};

pub(super) const FORMAT: Format<Reader> = Format { name: "table", options: &[], recognise, read };

const PROTEIN: [&str; 11] = [
    "protein",
    "proteinid",
    "query",
    "queryname",
    "locustag",
    "accession",
    "id",
    "geneid",
    "orf",
    "gene",
    "genename",
];
const FAMILY: [&str; 14] = [
    "families",
    "family",
    "familyid",
    "genefamily",
    "orthogroup",
    "og",
    "ogs",
    "group",
    "ko",
    "kos",
    "keggko",
    "cog",
    "cogs",
    "pfam",
];

fn is_header(row: &Row) -> bool {
    row.width() >= 2 && row.column(&FAMILY).is_some()
}

fn recognise(rows: &Rows) -> bool {
    let has_family =
        |row: &Row| items(row.get(1)).any(|id| Namespace::of(&canonical(id)) != Namespace::Other);
    rows.head.iter().take(10).any(is_header)
        || rows.sample().any(has_family)
        || rows.mostly(|row| row.width() <= 2) && rows.sample().any(|row| row.width() == 2)
}

fn read(mut rows: Rows, collector: &mut Collector) -> Result<Namespace> {
    let source = rows.source;
    let header = rows.take_header(is_header);
    if header.is_none() {
        // A gene without a hit stands alone too, but its id has no spaces.
        rows.skip_title(|row| {
            !row.get(0).contains(' ') && row.width() <= 2
                || row.width() > 1 && !row.get(1).contains(' ')
        });
    }
    let named = |names: &[&str]| header.as_ref().and_then(|header| header.column(names));
    let own: &[&str] = match collector.wanted {
        Some(Namespace::Ko) => &["ko", "kos", "keggko"],
        Some(Namespace::Cog) => &["cog", "cogs"],
        _ => &[],
    };
    let family = named(own).or(named(&FAMILY)).unwrap_or(1);
    let protein = named(&PROTEIN).unwrap_or(usize::from(family == 0));
    let name = named(&["name", "genename", "gene", "symbol"]).filter(|&column| column != protein);
    let description = named(&["description", "product"]);

    rows.each(|row| {
        if row.get(protein).is_empty() {
            return Ok(Fate::Dropped("no protein id"));
        }
        // Without a header, more families may follow in cells of their own.
        let further = row
            .iter()
            .skip(2)
            .filter(|id| header.is_none() && Namespace::of(&canonical(id)) != Namespace::Other);
        let families = items(row.get(family)).flat_map(str::split_whitespace).chain(further);
        let index = collector.add(row.get(protein), families.filter(|id| !is_missing(id)));
        collector.describe(index, row.optional(name), row.optional(description), None::<&str>);
        Ok(Fate::Used)
    })?;
    settle(collector).map_err(|found| match collector.wanted {
        Some(wanted) => mismatch(source, wanted, &found),
        None => Error::input(source, found),
    })
}

/// Keeps the wanted families, and names their namespace. The error says what is there instead.
fn settle(collector: &mut Collector) -> std::result::Result<Namespace, String> {
    let wanted = collector.wanted;
    let found = |collector: &Collector| {
        Namespace::of_all(
            collector.proteins.values().flat_map(|protein| &protein.families).map(String::as_str),
        )
    };
    let Some(wanted) = wanted.filter(|&wanted| *wanted != Namespace::Other) else {
        return if wanted.is_some() { Ok(Namespace::Other) } else { found(collector) };
    };
    let serves = |id: &String| match Namespace::of(id) {
        Namespace::Cog => {
            *wanted == Namespace::Cog || wanted.accepts(&Namespace::eggnog("2", Some(5)))
        }
        namespace => wanted.accepts(&namespace),
    };
    if !collector.proteins.values().flat_map(|protein| &protein.families).any(serves) {
        let ids = crate::text::examples(
            collector.proteins.values().flat_map(|protein| &protein.families),
        );
        return Err(format!("{} ({ids})", found(collector).unwrap_or(Namespace::Other)));
    }
    collector.proteins.values_mut().for_each(|protein| protein.families.retain(serves));
    found(collector).map(|found| {
        if found == Namespace::Cog && *wanted != Namespace::Cog {
            Namespace::eggnog("2", Some(5))
        } else {
            found
        }
    })
}
