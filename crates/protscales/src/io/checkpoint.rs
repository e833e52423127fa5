//! The points that a search has evaluated, kept on disk so that an interrupted search resumes.
//!
//! A search is fixed by its seed and the values that it sees. Run again over the stored values,
//! it reaches the place where it stopped at once, and ends where an unbroken run would.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::{Error, Interrupted, Result, Run};

pub(super) struct Memory {
    /// Points and values are held as their bits.
    values: Mutex<HashMap<Vec<u64>, u64>>,
    log: Option<(PathBuf, File)>,
}

impl Memory {
    /// `key` must change with anything that changes a point's value.
    pub fn open(folder: Option<&Path>, key: &str, run: &Run) -> Result<Self> {
        let Some(folder) = folder else { return Ok(Self { values: Mutex::default(), log: None }) };
        let path = folder.join(format!(".scales-search-{key}.jsonl"));
        // A line that a kill cut short does not parse, and is evaluated again.
        let values: HashMap<_, _> = fs::read_to_string(&path)
            .unwrap_or_default()
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect();
        if !values.is_empty() {
            run.note(format!(
                "resumed the search after {} evaluations",
                crate::text::thousands(values.len())
            ));
        }
        let file = fs::create_dir_all(folder)
            .and_then(|()| File::options().create(true).append(true).open(&path));
        let file = file.map_err(Error::file("write", path.display()))?;
        Ok(Self { values: Mutex::new(values), log: Some((path, file)) })
    }

    pub fn value(
        &self,
        point: &[f64],
        evaluate: impl FnOnce() -> std::result::Result<f64, Interrupted>,
    ) -> std::result::Result<f64, Interrupted> {
        let bits: Vec<u64> = point.iter().map(|x| x.to_bits()).collect();
        let values = || self.values.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = values().get(&bits) {
            return Ok(f64::from_bits(known));
        }
        let value = evaluate()?;
        if let Some((_, file)) = &self.log {
            // Losing a line costs only its time.
            (&*file).write_all(format!("\n[{bits:?},{}]", value.to_bits()).as_bytes()).ok();
        }
        values().insert(bits, value.to_bits());
        Ok(value)
    }

    pub fn forget(self) {
        self.log.into_iter().for_each(|(path, _)| _ = fs::remove_file(path));
    }
}
