//! What became of each proteome of a batch.

use crate::Table;
use crate::io::Source;
use crate::report::{Page, View};
use crate::text::{counted, thousands};
use itertools::Itertools;
use serde_json::Value;

use crate::request::outcome::Outcome;

/// Finished work comes with its `run.json`.
pub enum Status {
    Done(Value),
    AlreadyDone(Value),
    Failed(String),
}

impl Status {
    fn name(&self) -> &'static str {
        match self {
            Self::Done(_) => "done",
            Self::AlreadyDone(_) => "already done",
            Self::Failed(_) => "failed",
        }
    }

    fn record(&self) -> &Value {
        match self {
            Self::Done(record) | Self::AlreadyDone(record) => record,
            Self::Failed(_) => &Value::Null,
        }
    }

    fn failure(&self) -> Option<String> {
        if let Self::Failed(message) = self { Some(message.clone()) } else { None }
    }

    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.record()["notes"].as_array().into_iter().flatten().filter_map(Value::as_str)
    }
}

pub fn of(parameters: Value, rows: &[(String, &Source, Status)]) -> Outcome {
    let figures = rows.iter().find_map(|row| row.2.record()["results"].as_object());
    let table = Table::of("batch", rows)
        .text("genome", |row| &row.0)
        .text("input", |row| row.1.to_string())
        .text("status", |row| row.2.name())
        .each(figures.into_iter().flat_map(|figures| figures.keys()), |table, name| {
            table.integer(name, |row| row.2.record()["results"][name].as_u64().unwrap_or(0))
        })
        .text("message", |row| row.2.failure().unwrap_or_else(|| row.2.notes().join("; ")));
    let counts = rows.iter().map(|row| row.2.name()).counts().into_iter().sorted().collect_vec();
    let fates =
        counts.iter().map(|(name, count)| format!("{} {name}", thousands(*count))).join(", ");
    Outcome {
        summary: format!("{}: {fates}", counted(rows.len(), "proteome")),
        tables: vec![table.build()],
        page: Page { view: View::Batch, ..Page::titled("A batch of proteomes") },
        parameters,
        results: counts.into_iter().map(|(name, count)| (name.replace(' ', "_"), count)).collect(),
        failures: rows.iter().filter_map(|row| row.2.failure()).collect(),
        ..Outcome::default()
    }
}
