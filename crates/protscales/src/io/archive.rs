//! Zip archives, as the downloads of BioGRID and NCBI Datasets are.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use zip::ZipArchive;

use super::failure::{read_error, read_whole};
use super::source::Source;
use crate::text::examples;
use crate::{Error, Result};

/// Files that only xlsx and ods workbooks hold, which are zip archives too.
const WORKBOOK_PARTS: [&str; 2] = ["[Content_Types].xml", "content.xml"];

/// One file of an archive on disk, which is read only when it is needed.
#[derive(Debug, Clone)]
pub struct Member {
    archive: Arc<(PathBuf, Mutex<ZipArchive<File>>)>,
    name: String,
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        (self.archive_path(), &self.name) == (other.archive_path(), &other.name)
    }
}

impl Member {
    pub(super) fn archive_path(&self) -> &Path {
        &self.archive.0
    }

    /// Its bytes as the archive holds them.
    pub(super) fn read_packed(&self, source: &Source) -> Result<Vec<u8>> {
        let mut archive = self.archive.1.lock().unwrap_or_else(PoisonError::into_inner);
        let index = archive.index_for_name(&self.name).unwrap_or(usize::MAX);
        read_whole(
            source,
            archive.by_index_raw(index).map_err(|error| read_error(source, error.into()))?,
        )
    }

    pub(super) fn read(&self, source: &Source) -> Result<Vec<u8>> {
        let mut archive = self.archive.1.lock().unwrap_or_else(PoisonError::into_inner);
        let file = archive.by_name(&self.name).map_err(|error| read_error(source, error.into()))?;
        read_whole(source, file)
    }
}

/// The names of an archive's files, sorted; `None` if it is a workbook.
fn files_of(archive: &ZipArchive<impl Read + Seek>) -> Option<Vec<String>> {
    let is_workbook = WORKBOOK_PARTS.iter().any(|part| archive.index_for_name(part).is_some());
    let is_hidden = |name: &str| name.split('/').any(|part| part.starts_with('.'));
    let names = archive.file_names().flatten().map(String::from);
    let files = names.filter(|name| !name.ends_with('/') && !is_hidden(name));
    (!is_workbook).then(|| files.sorted().collect())
}

/// The files of an archive that stands for a folder: it holds several, and `::file` picks none.
pub(super) fn members(source: &Source) -> Option<Vec<Source>> {
    let is_whole_archive = source.has_ending("zip") && source.option("file").is_none();
    let path = source.on_disk().filter(|path| is_whole_archive && path.is_file())?;
    let archive = ZipArchive::new(File::open(path).ok()?).ok()?;
    let files = files_of(&archive).filter(|files| files.len() > 1)?;
    let archive = Arc::new((path.to_owned(), Mutex::new(archive)));
    let member = |name: String| Source {
        path: path.join(name.trim_start_matches('/')),
        member: Some(Member { archive: archive.clone(), name }),
        ..source.clone()
    };
    Some(files.into_iter().map(member).collect())
}

/// The file that `::file` names, or the only one. `None` if the bytes are no plain zip archive.
pub(super) fn unpack(source: &Source, bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(None) };
    let Some(files) = files_of(&archive) else { return Ok(None) };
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
