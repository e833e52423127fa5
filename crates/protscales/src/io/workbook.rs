//! Excel and OpenDocument workbooks, turned into tab-separated text for the table reader.

use std::io::Cursor;

use calamine::Reader;
use itertools::Itertools;

use super::source::Source;
use crate::text::quoted;
use crate::{Error, Result};

pub(super) fn has_magic(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xD0\xCF\x11\xE0")
}

/// The sheet that the source names, or the only one that has cells.
pub(super) fn as_text(source: &Source, bytes: &[u8]) -> Result<String> {
    let unreadable = |error: calamine::Error| {
        let remedy = "copy it again, or save the sheet as tab-separated text";
        Error::input(source, format!("it is not a readable workbook ({error}); {remedy}"))
    };
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;

    let (names, wanted) = (book.sheet_names(), source.option("sheet"));
    let mut filled = Vec::new();
    for name in
        names.iter().filter(|name| wanted.is_none_or(|w| w.eq_ignore_ascii_case(name.trim())))
    {
        filled.extend(
            Some(book.worksheet_range(name).map_err(unreadable)?).filter(|sheet| !sheet.is_empty()),
        );
        if filled.len() > 1 {
            break;
        }
    }
    let [sheet] = &filled[..] else {
        let problem = match wanted {
            Some(wanted) => format!("it has no cells in a sheet {}", quoted(wanted)),
            None if filled.is_empty() => "it has no cells".into(),
            None => "it has several sheets".into(),
        };
        let names = names.iter().map(|name| quoted(name)).join(", ");
        return Err(Error::input(
            source,
            format!("{problem}; choose among {names} with {source}::sheet=NAME"),
        ));
    };
    // Empty rows above the cells keep line numbers equal to the sheet's row numbers.
    let mut text = "\n".repeat(sheet.start().map_or(0, |(row, _)| row as usize));
    for row in sheet.rows() {
        text +=
            &row.iter().map(|cell| cell.to_string().replace(['\t', '\n', '\r'], " ")).join("\t");
        text.push('\n');
    }
    Ok(text)
}
