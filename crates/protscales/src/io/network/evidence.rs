//! Databases whose rows are pieces of evidence, filtered by taxon, method and publication.

use itertools::Itertools;

use super::collector::Collector;
use crate::Result;
use crate::io::row::{Row, is_missing, key};
use crate::io::rows::{Fate, Rows};
use crate::text::quoted;

pub(super) const OPTIONS: &[&str; 3] = &["taxon", "method", "publication"];

/// What one row says.
pub(super) struct Evidence<'a> {
    pub proteins: [&'a str; 2],
    pub taxa: [&'a str; 2],
    /// The method's ids and names.
    pub methods: Vec<&'a str>,
    /// The publication's ids and first author.
    pub publications: Vec<&'a str>,
}

/// Whether a list such as `MI:0018,pull down`, or all but some as in `-MI:0018`, admits these names.
fn admits(list: Option<&str>, names: &[&str]) -> bool {
    let Some(list) = list else { return true };
    let names = names.iter().map(|name| key(name)).collect_vec();
    let is_named = |item: &str| {
        let item = key(item);
        // An id must be whole, but a word may be part of a name.
        let is_id = item.ends_with(|c: char| c.is_ascii_digit());
        names.iter().any(|name| {
            if is_id {
                name == &item || name.trim_start_matches(char::is_alphabetic) == item
            } else {
                name.contains(&item)
            }
        })
    };
    let (refused, wanted): (Vec<&str>, Vec<&str>) =
        list.split(',').map(str::trim).partition(|item| item.starts_with('-'));
    !refused.into_iter().any(is_named) && (wanted.is_empty() || wanted.into_iter().any(is_named))
}

/// Reads the rows that `parse` accepts; it gives the reason for dropping the others. Without
/// `::taxon`, the taxon of most pairs is kept.
pub(super) fn read(
    rows: &mut Rows,
    collector: &mut Collector,
    parse: impl for<'a> Fn(&'a Row) -> Result<std::result::Result<Evidence<'a>, &'static str>>,
) -> Result<()> {
    let (source, run) = (rows.source, rows.run);
    let [taxon, method, publication] = OPTIONS.map(|option| source.option(option));
    let mut by_taxon = crate::Map::<String, Vec<[String; 2]>>::default();
    rows.pass(|row| {
        let Evidence { proteins, taxa, methods, publications } = match parse(row)? {
            Ok(evidence) => evidence,
            Err(reason) => return Ok(Fate::Dropped(reason)),
        };
        Ok(match () {
            () if !taxon
                .map_or(taxa[0] == taxa[1], |_| taxa.iter().all(|own| admits(taxon, &[own]))) =>
            {
                Fate::Dropped("another taxon")
            }
            () if !admits(method, &methods) => Fate::Dropped("another method"),
            () if !admits(publication, &publications) => Fate::Dropped("another publication"),
            () if proteins.iter().any(|id| is_missing(id)) => Fate::Dropped("no partner"),
            () if proteins[0] == proteins[1] => Fate::Dropped("self-pair"),
            () => {
                by_taxon
                    .entry(taxon.unwrap_or(taxa[0]).into())
                    .or_default()
                    .push(proteins.map(String::from));
                Fate::Used
            }
        })
    })?;
    by_taxon.sort_by(|a, own, b, other| other.len().cmp(&own.len()).then(a.cmp(b)));
    let Some((kept, pairs)) = by_taxon.first() else { return Ok(()) };
    pairs.iter().for_each(|[a, b]| _ = collector.pair(a, b));
    if let Some((next, _)) = by_taxon.get_index(1) {
        rows.tally.drop_used_rows("another taxon", by_taxon.values().skip(1).map(Vec::len).sum());
        run.note(format!(
            "{source}: kept taxon {}, which has the most pairs; choose others with ::taxon={},{}",
            quoted(kept),
            crate::text::clip(kept, 20),
            crate::text::clip(next, 20)
        ));
    }
    Ok(())
}
