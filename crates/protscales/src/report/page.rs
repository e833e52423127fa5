//! Writing a page: its data, its libraries and its script.

use std::io::{self, Write};

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::io::tsv::push_cell;
use crate::table::{Column, Table};

/// Longer tables are cut, and the page says so.
pub const MOST_ROWS: usize = 150_000;

macro_rules! web {
    ($($path:literal),+) => { concat!($(include_str!(concat!("../../web/", $path)), "\n"),+) };
}

const PLOTS: &str = web!("vendor/d3.min.js", "vendor/plot.umd.min.js");
const NETWORKS: &str = web!("vendor/cytoscape.min.js");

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
    /// Its libraries, and its own script as `npm run bundle` makes it.
    fn scripts(self) -> (&'static [&'static str], &'static str) {
        match self {
            Self::Tables => (&[], web!("bundles/tables.js")),
            Self::Batch => (&[], web!("bundles/batch.js")),
            Self::Hierarchy => (&[PLOTS, NETWORKS], web!("bundles/hierarchy.js")),
            Self::Spectrum => (&[PLOTS], web!("bundles/spectrum.js")),
            Self::Prediction => (&[PLOTS, NETWORKS], web!("bundles/prediction.js")),
            Self::Evaluation => (&[PLOTS], web!("bundles/evaluation.js")),
            Self::Complexes => (&[PLOTS, NETWORKS], web!("bundles/complexes.js")),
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
    /// More tables. They replace the run's tables of the same name.
    pub tables: Vec<Table>,
}

/// JSON that cannot end the script element that holds it.
fn embedded(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}

/// Text is a list of names and each row's place in it; an empty cell is `null`.
fn column_json(name: &str, column: &Column, rows: usize) -> Vec<u8> {
    let (kind, levels) = match column {
        Column::Text(_, levels) => ("text", &levels[..]),
        Column::Flag(_) => ("flag", &[][..]),
        _ => ("number", &[][..]),
    };
    let mut json = format!(
        r#"{{"name":{},"kind":"{kind}","levels":{},"cells":["#,
        embedded(&name),
        embedded(&levels)
    )
    .into_bytes();
    for row in 0..rows {
        match column {
            Column::Text(codes, _) => {
                json.extend_from_slice(itoa::Buffer::new().format(codes[row]).as_bytes())
            }
            Column::Flag(cells) => json.push(b'0' + u8::from(cells[row])),
            Column::Number(cells) if !cells[row].is_finite() => json.extend_from_slice(b"null"),
            _ => push_cell(&mut json, column, levels, row),
        }
        json.extend((row + 1 < rows).then_some(b','));
    }
    json.extend(b"]}");
    json
}

impl Page {
    /// A page that shows only the tables.
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Writes the page of a run.
    pub fn write(&self, tables: &[Table], record: &Value, out: &mut dyn Write) -> io::Result<()> {
        let replacement = |table: &Table| self.tables.iter().find(|own| own.name == table.name);
        let shown = tables
            .iter()
            .map(|table| (replacement(table).unwrap_or(table), Some(table.rows)))
            .chain(self.tables.iter().map(|table| (table, None)));
        let (head, tail) = web!("page.html").split_once("<!-- content -->").unwrap_or_default();
        write!(
            out,
            "{head}<style>{}</style>\n<!--\n{}-->\n",
            web!("page.css"),
            web!("vendor/LICENSES.txt")
        )?;
        let run = json!({"title": self.title, "record": record});
        write!(
            out,
            r#"<script type="application/json" id="data">{{"run":{},"facts":{},"tables":["#,
            embedded(&run),
            embedded(&self.facts)
        )?;
        for (number, (table, in_file)) in shown.unique_by(|found| found.0.name).enumerate() {
            let rows = table.rows.min(MOST_ROWS);
            let columns: Vec<_> = table
                .columns
                .par_iter()
                .map(|(name, column)| column_json(name, column, rows))
                .collect();
            let comma = if number > 0 { "," } else { "" };
            write!(
                out,
                r#"{comma}{{"name":"{}","rows":{rows},"rowsInFile":{},"columns":["#,
                table.name,
                json!(in_file)
            )?;
            out.write_all(&columns.join(&b','))?;
            out.write_all(b"]}")?;
        }
        writeln!(out, "]}}</script>")?;
        let (libraries, script) = self.view.scripts();
        libraries.iter().try_for_each(|library| writeln!(out, "<script>{library}</script>"))?;
        write!(out, "<script type=\"module\">\n{script}</script>{tail}")
    }
}
