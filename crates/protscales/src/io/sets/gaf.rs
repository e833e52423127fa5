//! GO annotation files, GAF 2.

use super::Reader;
use crate::Result;
use crate::data::names::Names;
use crate::data::sets::LabelledSets;
use crate::io::format::{Format, Test};
use crate::io::rows::{Fate, Rows};
use crate::io::signature::{Signature, is_gaf_row};

pub(super) const FORMAT: Format<Reader> =
    Format { name: "gaf", options: &[], test: Test::Signed(Signature::Gaf), read };

const ID: usize = 1;
const SYMBOL: usize = 2;
const QUALIFIER: usize = 3;
const TERM: usize = 4;
const SYNONYMS: usize = 10;

fn read(mut rows: Rows, names: &Names, sets: &mut LabelledSets) -> Result<()> {
    rows.skip_title(is_gaf_row);
    rows.assign("sets", [TERM]);
    rows.assign("members", [ID, SYMBOL, SYNONYMS]);
    rows.assign("filters", [QUALIFIER]);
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
