//! Writing a page: its data, its libraries and its script.

use std::io::{self, Write};

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::io::tsv::push_cell;
use crate::table::{Column, Table};

/// Longer tables are cut, and the page says so.
const MOST_ROWS: usize = 2_000_000;

macro_rules! web {
    ($($path:literal),+) => { concat!($(include_str!(concat!("../../web/", $path)), "\n"),+) };
}

const LIBRARIES: &str = web!("vendor/d3.min.js", "vendor/plot.umd.min.js");

/// Which script draws a page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum View {
    /// The tables alone.
    #[default]
    Tables,
    /// The proteomes of a batch.
    Batch,
    /// A query's hierarchy, or a whole proteome's.
    Hierarchy,
    /// Information along the spectrum.
    Spectrum,
    /// Predicted interactions.
    Prediction,
    /// Scores against references.
    Evaluation,
    /// Modules of a network, and the weights of its sources.
    Complexes,
}

impl View {
    /// Its script, as `npm run bundle` makes it.
    fn script(self) -> &'static str {
        match self {
            Self::Tables => web!("bundles/tables.js"),
            Self::Batch => web!("bundles/batch.js"),
            Self::Hierarchy => web!("bundles/hierarchy.js"),
            Self::Spectrum => web!("bundles/spectrum.js"),
            Self::Prediction => web!("bundles/prediction.js"),
            Self::Evaluation => web!("bundles/evaluation.js"),
            Self::Complexes => web!("bundles/complexes.js"),
        }
    }
}

/// What a page needs beyond the tables and the record of its run.
#[derive(Debug, Clone, Default)]
pub struct Page {
    /// Its script.
    pub view: View,
    /// Its heading.
    pub title: String,
    /// Whatever else the script needs.
    pub facts: Value,
    /// More tables, which are no files.
    pub tables: Vec<Table>,
}

/// JSON that cannot end the script element that holds it.
fn embedded(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}

/// A column as JSON: the names that its text refers to, and its cells. An empty cell is `null`.
fn column_json(column: &Column, rows: usize) -> Vec<u8> {
    let (mut json, mut used) = (Vec::from(r#"{"cells":["#), crate::Set::<u32>::default());
    for row in 0..rows {
        match column {
            Column::Text(codes, _) => json.extend_from_slice(
                itoa::Buffer::new().format(used.insert_full(codes[row]).0).as_bytes(),
            ),
            Column::Flag(cells) => json.push(b'0' + u8::from(cells[row])),
            Column::Number(cells) if !cells[row].is_finite() => json.extend_from_slice(b"null"),
            _ => push_cell(&mut json, column, &[""], row),
        }
        json.extend((row + 1 < rows).then_some(b','));
    }
    let levels = match column {
        Column::Text(_, levels) => used.iter().map(|&code| &levels[code as usize]).collect(),
        _ => Vec::new(),
    };
    json.extend(format!(r#"],"levels":{}}}"#, embedded(&levels)).bytes());
    json
}

fn describe(table: &Table, is_file: bool) -> Value {
    let kind = |column: &Column| match column {
        Column::Text(..) => "text",
        Column::Flag(_) => "flag",
        _ => "number",
    };
    let columns = table.columns.iter().map(|(name, column)| [name, kind(column)]).collect_vec();
    json!({"name": table.name, "rows": table.rows.min(MOST_ROWS), "rowsInFile": is_file.then_some(table.rows), "columns": columns})
}

impl Page {
    /// A page that shows only the tables.
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Writes the page of a run.
    pub fn write(&self, tables: &[Table], record: &Value, out: &mut dyn Write) -> io::Result<()> {
        let shown =
            tables.iter().map(|own| (own, true)).chain(self.tables.iter().map(|own| (own, false)));
        let shown = shown.unique_by(|own| own.0.name).collect_vec();
        let (head, tail) = web!("page.html").split_once("<!-- content -->").unwrap_or_default();
        writeln!(
            out,
            "{head}<style>{}</style>\n<!--\n{}-->",
            web!("page.css"),
            web!("vendor/LICENSES.txt")
        )?;
        let described =
            shown.iter().map(|&(table, is_file)| describe(table, is_file)).collect_vec();
        let data = json!({"run": {"title": self.title, "record": record}, "facts": self.facts, "tables": described});
        writeln!(out, r#"<script type="application/json" id="data">{}</script>"#, embedded(&data))?;
        // Each column is an element of its own, which the page parses only when it needs it.
        for (table, _) in shown {
            let columns: Vec<_> = table
                .columns
                .par_iter()
                .map(|own| column_json(&own.1, table.rows.min(MOST_ROWS)))
                .collect();
            for (number, json) in columns.iter().enumerate() {
                write!(out, r#"<script type="application/json" id="{}-{number}">"#, table.name)?;
                out.write_all(json).and_then(|()| writeln!(out, "</script>"))?;
            }
        }
        write!(
            out,
            "<script>{LIBRARIES}</script>\n<script type=\"module\">\n{}</script>{tail}",
            self.view.script()
        )
    }
}
