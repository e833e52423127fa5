//! The reference data, if this build has it.

use std::path::PathBuf;

use protscales::io::Source;
use protscales::{Error, Result};

pub const COUNTS: &str = "builtin:counts";
pub const MODEL: &str = "builtin:model";
pub const TERMS: &str = "builtin:terms";

#[cfg(feature = "reference")]
static FILES: &[(&str, &[u8])] = &[
    ("builtin:ecoli", protscales_reference::ECOLI_PROTEOME),
    (COUNTS, protscales_reference::KO_COUNTS),
    (TERMS, protscales_reference::TERMS),
];
#[cfg(not(feature = "reference"))]
static FILES: &[(&str, &[u8])] = &[];

pub fn find(name: &str) -> Option<Source> {
    FILES.iter().find(|file| file.0 == name).map(|file| Source::memory(name, file.1))
}

/// A built-in file, or an error that names the flag that replaces it.
pub fn require(name: &str, flag: &str) -> Result<Source> {
    find(name)
        .ok_or_else(|| Error::Parameter(format!("this build has no built-in data; give {flag}")))
}

pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("SCALES_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("protscales")))
}
