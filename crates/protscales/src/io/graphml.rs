//! Writing a network as GraphML, for Cytoscape, Gephi and networkx.

use std::io::{self, Write};

use super::tsv::{push_cell, write_rows};
use crate::Graph;
use crate::table::Column;

/// XML cannot hold control characters, even escaped.
fn escape(text: &str) -> String {
    quick_xml::escape::escape(
        text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " "),
    )
    .into_owned()
}

impl Graph {
    /// Writes the file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        // Cytoscape replaces a node's id by its `name`, so the id is an attribute too.
        let mut nodes = self.nodes.clone();
        nodes.columns.insert(0, nodes.columns[0].clone());
        let parts =
            [("node", &nodes, &["id"][..]), ("edge", &self.edges, &["source", "target"][..])];
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
        for (element, table, ids) in parts {
            for (number, (name, column)) in table.columns.iter().enumerate().skip(ids.len()) {
                let kind = match column {
                    Column::Text(..) => "string",
                    Column::Integer(_) => "int",
                    Column::Number(_) => "double",
                    Column::Flag(_) => "boolean",
                };
                writeln!(
                    out,
                    r#"<key id="{}{number}" for="{element}" attr.name="{}" attr.type="{kind}"/>"#,
                    &element[..1],
                    escape(name)
                )?;
            }
        }
        writeln!(out, r#"<graph id="protscales" edgedefault="undirected">"#)?;
        for (element, table, ids) in parts {
            let levels = table.levels(escape);
            let openings: Vec<String> = (0..table.columns.len())
                .map(|number| {
                    ids.get(number)
                        .map_or(format!(r#"<data key="{}{number}">"#, &element[..1]), |id| {
                            format!(r#" {id}=""#)
                        })
                })
                .collect();
            write_rows(out, table.rows, table.columns.len(), |row, line| {
                line.extend([b"<", element.as_bytes()].concat());
                for (number, (_, column)) in table.columns.iter().enumerate() {
                    let start = line.len();
                    line.extend_from_slice(openings[number].as_bytes());
                    push_cell(line, column, &levels[number], row);
                    match number + 1 {
                        place if place < ids.len() => line.push(b'"'),
                        place if place == ids.len() => line.extend_from_slice(b"\">"),
                        _ if line.len() == start + openings[number].len() => line.truncate(start),
                        _ => line.extend_from_slice(b"</data>"),
                    }
                }
                line.extend([b"</", element.as_bytes(), b">\n"].concat());
            })?;
        }
        writeln!(out, "</graph>\n</graphml>")
    }
}
