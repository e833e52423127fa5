//! The record that a run leaves in its folder.

use std::path::Path;

use serde_json::Value;

pub(super) const RUN_FILE: &str = "run.json";

/// The content of a `run.json`.
#[derive(Debug, Clone)]
pub struct Record(pub Value);

impl Record {
    /// The record of the run that last wrote to `folder`.
    pub fn of(folder: &Path) -> Option<Self> {
        let record: Value =
            serde_json::from_slice(&std::fs::read(folder.join(RUN_FILE)).ok()?).ok()?;
        (record["tool"] == "protscales").then_some(Self(record))
    }

    /// The command that was run.
    pub fn command(&self) -> &str {
        self.0["command"].as_str().unwrap_or_default()
    }

    /// The names of the files that it wrote beside the record.
    pub fn outputs(&self) -> Vec<String> {
        let names = self.0["outputs"].as_array().into_iter().flatten().filter_map(Value::as_str);
        names
            .filter(|name| Path::new(name).file_name() == Some(name.as_ref()))
            .map(String::from)
            .collect()
    }
}
