//! What became of each proteome of a batch.

use crate::Table;
use crate::io::Source;
use crate::report::{Page, View};
use crate::spectral::census::Census;
use crate::text::{counted, quoted, thousands};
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

pub fn of(
    parameters: Value,
    rows: &[(String, &Source, Status)],
    census: Option<Census>,
) -> Outcome {
    let figures = rows.iter().find_map(|row| row.2.record()["results"].as_object());
    let table = Table::of("batch", rows)
        .text("genome", |row| &row.0)
        .text("input", |row| row.1.to_string())
        .text("status", |row| row.2.name())
        .each(
            figures.into_iter().flatten().filter(|own| own.1.is_u64()).map(|own| own.0),
            |table, name| {
                table.integer(name, |row| row.2.record()["results"][name].as_u64().unwrap_or(0))
            },
        )
        .text("message", |row| row.2.failure().unwrap_or_else(|| row.2.notes().join("; ")));
    let counts = rows.iter().map(|row| row.2.name()).counts().into_iter().sorted().collect_vec();
    let fates =
        counts.iter().map(|(name, count)| format!("{} {name}", thousands(*count))).join(", ");
    let mut outcome = Outcome {
        summary: format!("{}: {fates}", counted(rows.len(), "proteome")),
        tables: vec![table.build()],
        page: Page { view: View::Batch, ..Page::titled("A batch of genomes") },
        parameters,
        results: counts.into_iter().map(|(name, count)| (name.replace(' ', "_"), count)).collect(),
        failures: rows.iter().filter_map(|row| row.2.failure()).collect(),
        ..Outcome::default()
    };
    // Each genome's record has the whole paragraph, between its opening and its references.
    let own = rows
        .iter()
        .find_map(|row| row.2.record()["methods"].as_str()?.lines().next()?.split_once(". "));
    let mut sentences =
        vec![format!("Each of {} was analysed as follows.", counted(rows.len(), "genome"))];
    sentences.extend(own.map(|own| own.1.to_string()));
    if let Some(census) = census {
        let unknown = census.unknown().map(|name| {
            format!(
                "no genome has a protein called {} that the model covers; check its spelling",
                quoted(name)
            )
        });
        outcome.failures.extend(unknown);
        outcome.tables.extend(census.tables());
        outcome.summary += &compared(Table::named(&outcome.tables, "completeness"));
        sentences.push(
            "The genomes were compared by the families that correlate with the query, and that at least half of \
             the reference genomes with the query have."
                .into(),
        );
    }
    Outcome { methods: sentences.into_iter().collect(), ..outcome }
}

fn compared(completeness: &Table) -> String {
    let copies = completeness.integers("query_copies");
    let [none, one] = [0, 1].map(|count| copies.iter().filter(|&&own| own == count).count());
    let [none, one, several] = [none, one, copies.len() - none - one].map(thousands);
    format!(
        "\nThe query is absent from {none} of them, present once in {one}, and has several copies in {several}. \
         comparison.tsv and completeness.tsv show the rest of its module."
    )
}
