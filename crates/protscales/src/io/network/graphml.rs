//! GraphML, as we, Cytoscape, igraph and networkx write it.

use std::io::{BufReader, Cursor};

use itertools::Itertools;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::io::failure::read_error;
use crate::io::open::{Text, peek};
use crate::io::source::Source;
use crate::io::tsv::escape;
use crate::{Error, Map, Result};

/// The opening tag stands within this many bytes of the start.
const PROLOGUE_BYTES: usize = 2048;

/// The values of a node's or an edge's attributes, by their keys.
type Values = Vec<(String, String)>;

#[derive(Default)]
struct Document {
    /// The name of each attribute, by its key.
    names: Map<String, String>,
    nodes: Map<String, Values>,
    edges: Vec<([String; 2], Values)>,
}

/// The edges of a GraphML file as the rows of an edge list, or any other text as it is. The flag
/// says which.
pub(super) fn as_edge_table(text: Text, source: &Source) -> Result<(Text, bool)> {
    let (start, reader) =
        peek(text.reader, PROLOGUE_BYTES).map_err(|error| read_error(source, error))?;
    if !start.trim_ascii_start().starts_with(b"<")
        || memchr::memmem::find(&start, b"<graphml").is_none()
    {
        return Ok((Text { reader, ..text }, false));
    }
    let document =
        Document::parse(Reader::from_reader(BufReader::new(reader))).map_err(|error| {
            let message =
                format!("it is cut off or damaged GraphML ({error}); copy or make it again");
            Error::input(source, message)
        })?;
    let reader = Box::new(Cursor::new(document.edge_table()));
    Ok((Text { reader, is_tab_separated: true, ..text }, true))
}

type Parsed<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn attribute(tag: &BytesStart, name: &str) -> Parsed<String> {
    let Some(found) = tag.try_get_attribute(name)? else { return Ok(String::new()) };
    Ok(found.normalized_value(XmlVersion::Implicit1_0)?.into())
}

impl Document {
    fn parse(mut reader: Reader<impl std::io::BufRead>) -> Parsed<Self> {
        reader.config_mut().expand_empty_elements = true;
        let (mut document, mut values) = (Self::default(), Values::new());
        let (mut buffer, mut inner, mut ids) = (Vec::new(), Vec::new(), <[String; 2]>::default());
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer)? {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "key" => {
                        _ = document
                            .names
                            .insert(attribute(&tag, "id")?, attribute(&tag, "attr.name")?)
                    }
                    "node" => (ids[0], values) = (attribute(&tag, "id")?, Values::new()),
                    "edge" => {
                        ids = [attribute(&tag, "source")?, attribute(&tag, "target")?];
                        values.clear();
                    }
                    "data" => {
                        inner.clear();
                        let text = reader.read_text_into(tag.name(), &mut inner)?.xml10_content();
                        values.push((
                            attribute(&tag, "key")?,
                            quick_xml::escape::unescape(&text)?.into(),
                        ));
                    }
                    _ => {}
                },
                Event::End(tag) => match tag.local_name().as_ref() {
                    "node" => {
                        _ = document.nodes.insert(ids[0].clone(), std::mem::take(&mut values))
                    }
                    "edge" => {
                        document.edges.push((std::mem::take(&mut ids), std::mem::take(&mut values)))
                    }
                    "graphml" => return Ok(document),
                    _ => {}
                },
                Event::Eof => return Err("its closing tag is missing".into()),
                _ => {}
            }
        }
    }

    fn value<'a>(&self, values: &'a Values, name: &str) -> Option<&'a str> {
        let is_named = |key: &String| self.names.get(key).is_some_and(|own| own == name);
        values.iter().find(|value| is_named(&value.0)).map(|value| value.1.as_str())
    }

    /// Cytoscape and igraph number the nodes, and keep what they are called in an attribute.
    fn proteins(&self) -> Map<&str, &str> {
        let are_numbered =
            self.nodes.keys().all(|id| id.trim_start_matches('n').parse::<u64>().is_ok());
        let proteins = self.nodes.iter().filter_map(|(id, values)| {
            let name = self.value(values, "name").filter(|_| are_numbered);
            Some((id.as_str(), self.value(values, "protein").or(name)?))
        });
        proteins.collect()
    }

    fn edge_table(&self) -> String {
        let proteins = self.proteins();
        let keys = self.edges.iter().flat_map(|edge| &edge.1).map(|value| &value.0).unique();
        let names = keys.filter_map(|key| self.names.get(key)).sorted().dedup().collect_vec();
        let header =
            ["protein_a", "protein_b"].into_iter().chain(names.iter().map(|name| name.as_str()));
        let mut table = header.map(escape).join("\t") + "\n";
        for (ends, values) in &self.edges {
            let ends = ends.iter().map(|id| proteins.get(id.as_str()).copied().unwrap_or(id));
            let cells = names.iter().map(|name| self.value(values, name).unwrap_or_default());
            table += &ends.chain(cells).map(escape).join("\t");
            table.push('\n');
        }
        table
    }
}
