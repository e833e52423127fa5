//! Sets of proteins in any format: terms, complexes, regulons and modules.

mod complex_portal;
mod gaf;
mod lists;
mod table;

pub(super) use self::lists::is_gmt;
pub(super) use self::table::has_header;
use super::format::{Format, Test, choose, choose_by};
use super::obo;
use super::partners::partner_header;
use super::rows::Rows;
use super::signature::Signature;
use super::source::Source;
use crate::data::names::Names;
use crate::data::ontology::Ontology;
use crate::data::sets::{LabelledSets, Sets};
use crate::{Result, Run};

/// Reads rows into sets. The known names, if any, help to tell members from names of sets.
pub(super) type Reader = fn(Rows, &Names, &mut LabelledSets) -> Result<()>;

pub(super) const FORMATS: [Format<Reader>; 5] =
    [gaf::FORMAT, complex_portal::FORMAT, lists::GMT, table::FORMAT, lists::LINES];

/// The formats with a set a line.
pub(super) const LISTS: [Format<Reader>; 2] = [lists::GMT, lists::LINES];

pub(super) fn read_with(read: Reader, rows: Rows, names: &Names) -> Result<LabelledSets> {
    let mut sets = LabelledSets { origin: rows.source.to_string(), ..LabelledSets::default() };
    read(rows, names, &mut sets)?;
    Ok(sets)
}

fn read_rows(mut rows: Rows, names: &Names) -> Result<LabelledSets> {
    let signature = Signature::of(&rows);
    if signature.is_none() {
        rows.drop_placeholder_header();
        rows.load_all()?;
    }
    let is_open = ["format", "column"].iter().all(|option| rows.source.option(option).is_none());
    if let Some(header) = partner_header(&rows)
        .filter(|_| is_open && signature.is_none() && !has_header(&rows) && !is_gmt(&rows))
    {
        return Err(header.error(format!(
            "this looks like a network, not sets of proteins; check the file, or name the column \
             of the sets with {}::column=NAME",
            rows.source
        )));
    }
    let read = choose_by(signature, &mut rows, &FORMATS, "sets of proteins")?;
    read_with(read, rows, names)
}

/// Reads sets of proteins. `names` may be empty.
pub fn read_sets(source: &Source, names: &Names, run: &Run) -> Result<LabelledSets> {
    read_rows(Rows::open(source, run)?, names)
}

/// Reads files of terms and returns their sets; OBO files among them are added to `ontology`.
pub fn read_terms(
    sources: &[Source],
    names: &Names,
    ontology: &mut Ontology,
    run: &Run,
) -> Result<Vec<Sets>> {
    let mut found = Vec::new();
    for source in sources {
        let mut rows = Rows::open(source, run)?;
        let is_ontology = || Signature::of(&rows) == Some(Signature::Obo);
        if source.option("format").map_or_else(is_ontology, |format| format == "obo") {
            let obo =
                Format { name: "obo", options: &[], test: Test::Signed(Signature::Obo), read: () };
            choose(&mut rows, [&obo], "an ontology")?;
            obo::read(rows, ontology)?;
        } else {
            found.push(read_rows(rows, names)?.resolve(names, run)?);
        }
    }
    Ok(found)
}
