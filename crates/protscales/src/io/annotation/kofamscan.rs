//! KofamScan's `detail` and `detail-tsv` output. Its `mapper` output is a plain family table.

use itertools::Itertools;

use super::collector::{Collector, NO_ID, Reader};
use crate::Result;
use crate::data::family::FamilyKind;
use crate::io::format::{Format, Test};
use crate::io::rows::{Fate, Rows};
use crate::io::signature::{Signature, is_kofamscan_hit, kofamscan_words};

pub(super) const FORMAT: Format<Reader> =
    Format { name: "kofamscan", options: &[], test: Test::Signed(Signature::KofamScan), read };

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    let family_kind = collector.pick(rows, &[FamilyKind::Ko])?;
    rows.take_header(|row| row.column(&["thrshld"]).is_some());
    rows.skip_title(is_kofamscan_hit);
    rows.pass(|row| {
        let (has_passed, mut words) = kofamscan_words(row);
        if !has_passed {
            collector.add(row, words.next().unwrap_or_default(), [])?;
            return Ok(Fate::Dropped("below the threshold"));
        }
        let Some([gene, ko, _, _, _]) = words.next_array().filter(|_| is_kofamscan_hit(row)) else {
            return Err(row.error(
                "a hit needs a gene, a KO, a threshold, a score and an E-value; the file is \
                 cut off, so copy or make it again",
            ));
        };
        let Some(added) = collector.add(row, gene, [ko])? else { return Ok(NO_ID) };
        collector.describe(added, "", &words.join(" "), None::<&str>);
        Ok(Fate::Used)
    })?;
    Ok(family_kind)
}
