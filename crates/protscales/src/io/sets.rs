//! Sets of proteins in any format: terms, complexes, regulons and modules.

mod complex_portal;
mod gaf;
mod lists;
mod table;

pub(super) use self::lists::is_gmt;
pub(super) use self::table::has_header;
use super::obo;
use super::rows::{Format, Rows};
use super::source::Source;
use crate::data::names::Names;
use crate::data::ontology::Ontology;
use crate::data::sets::{LabelledSets, Sets};
use crate::{Result, Run};

/// Reads rows into sets. The known names, if any, help to tell members from names of sets.
pub(super) type Reader = fn(Rows, &Names, &mut LabelledSets) -> Result<()>;

pub(super) const FORMATS: [Format<Reader>; 5] =
    [gaf::FORMAT, complex_portal::FORMAT, lists::GMT, table::FORMAT, lists::LINES];

pub(super) fn read_with(read: Reader, rows: Rows, names: &Names) -> Result<LabelledSets> {
    let mut sets = LabelledSets { origin: rows.source.to_string(), ..LabelledSets::default() };
    read(rows, names, &mut sets)?;
    Ok(sets)
}

fn read_rows(mut rows: Rows, names: &Names) -> Result<LabelledSets> {
    let read = *rows.choose(&FORMATS, "sets of proteins")?;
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
        if source.option("format").map_or_else(|| obo::recognise(&rows), |format| format == "obo") {
            rows.choose(
                [&Format { name: "obo", options: &[], recognise: obo::recognise, read: () }],
                "an ontology",
            )?;
            obo::read(rows, ontology)?;
        } else {
            found.push(read_rows(rows, names)?.resolve(names, run)?);
        }
    }
    Ok(found)
}
