//! GO annotation files, GAF 2.

use super::Reader;
use crate::Result;
use crate::data::names::Names;
use crate::data::sets::LabelledSets;
use crate::io::row::Row;
use crate::io::rows::{Fate, Format, Rows};

pub(super) const FORMAT: Format<Reader> =
    Format { name: "gaf", options: &[], recognise: |rows| rows.mostly(is_annotation), read };

const ID: usize = 1;
const SYMBOL: usize = 2;
const QUALIFIER: usize = 3;
const TERM: usize = 4;
const SYNONYMS: usize = 10;

fn is_annotation(row: &Row) -> bool {
    row.len() >= 13 && row.get(TERM).starts_with("GO:")
}

fn read(mut rows: Rows, names: &Names, sets: &mut LabelledSets) -> Result<()> {
    rows.skip_title(is_annotation);
    rows.each(|row| {
        row.require(13)?;
        if row.get(QUALIFIER).split('|').any(|word| word.eq_ignore_ascii_case("NOT")) {
            return Ok(Fate::Dropped("negated"));
        }
        let mut labels =
            [row.get(ID), row.get(SYMBOL)].into_iter().chain(row.get(SYNONYMS).split('|'));
        sets.add(
            row.get(TERM),
            labels.find(|label| names.find(label).one().is_some()).unwrap_or(row.get(ID)),
        );
        Ok(Fate::Used)
    })?;
    Ok(())
}
