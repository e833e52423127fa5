//! Zip archives, as BioGRID's downloads are.

use std::io::Cursor;

use itertools::Itertools;
use zip::ZipArchive;

use super::failure::{read_error, read_whole};
use super::source::Source;
use crate::text::examples;
use crate::{Error, Result};

/// Files that only xlsx and ods workbooks hold, which are zip archives too.
const WORKBOOK_PARTS: [&str; 2] = ["[Content_Types].xml", "content.xml"];

/// The file that `::file` names, or the only one. `None` if the bytes are no plain zip archive.
pub(super) fn unpack(source: &Source, bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(None) };
    if WORKBOOK_PARTS.iter().any(|part| archive.index_for_name(part).is_some()) {
        return Ok(None);
    }
    let is_hidden = |name: &str| name.split('/').any(|part| part.starts_with('.'));
    let names = archive.file_names().flatten().map(String::from);
    let files = names.filter(|name| !name.ends_with('/') && !is_hidden(name)).collect_vec();
    let wanted = source.option("file").unwrap_or_default();
    let Ok(name) = files.iter().filter(|name| name.contains(wanted)).exactly_one() else {
        let message = format!(
            "the archive holds {} files ({}); choose one with {source}::file=PART_OF_ITS_NAME",
            files.len(),
            examples(&files)
        );
        return Err(Error::input(source, message));
    };
    let file = archive.by_name(name).map_err(|error| read_error(source, error.into()))?;
    read_whole(source, file).map(Some)
}
