//! A hierarchy as a page, a network and gene sets.

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde_json::json;

use super::Hierarchy;
use crate::Table;
use crate::data::sets::module_id;
use crate::graph::{Graph, MOST_EDGES};
use crate::report::{MOST_ROWS, Page, View};

/// The bytes of a page that hold vectors. A large hierarchy shows only its leading components.
const VECTOR_BYTES: usize = 2_400_000;

impl Hierarchy<'_> {
    /// The modules as GMT.
    pub fn gmt(&self) -> String {
        let ids = |proteins: &[u32]| {
            proteins.iter().map(|&protein| self.proteome.proteins[protein as usize].id()).collect()
        };
        crate::io::tsv::gmt(self.modules.iter().enumerate().map(|(index, module)| {
            (module_id(index), module.label.as_str(), ids(&module.proteins))
        }))
    }

    /// The deepest of the pairs that outlast the first window, given the table of all depths.
    fn deepest(&self, depths: &Table, most: usize) -> Table {
        let values = depths.integers("depth");
        let mut rows: Vec<usize> =
            (0..values.len()).filter(|&row| values[row] > self.settings.floor().into()).collect();
        if rows.len() > most {
            rows.select_nth_unstable_by_key(most, |&row| (-values[row], row));
            rows.truncate(most);
            rows.sort_unstable();
        }
        depths.select(&rows)
    }

    /// Its proteins with their deepest module, and its deepest pairs. `tables` are its own.
    pub fn graph(&self, tables: &[Table]) -> Graph {
        let mut deepest = vec![None; self.proteome.proteins.len()];
        for (index, module) in self.modules.iter().enumerate() {
            module.proteins.iter().for_each(|&protein| deepest[protein as usize] = Some(index));
        }
        let proteins = self.proteins();
        let nodes = self
            .proteome
            .table("proteins", &proteins)
            .text("module", |&protein| deepest[protein as usize].map_or(String::new(), module_id))
            .text("module_label", |&protein| {
                deepest[protein as usize].map_or("", |module| &self.modules[module].label)
            });
        Graph {
            nodes: nodes.build(),
            edges: self.deepest(Table::named(tables, "depths"), MOST_EDGES),
        }
    }

    /// Its page. `tables` are its own.
    pub fn page(&self, tables: &[Table]) -> Page {
        let width = (VECTOR_BYTES / self.profiles.len()).min(self.vectors.columns());
        // A correlation does not depend on scale, and the signed root keeps the detail of small values.
        let quantise = |profile: usize| {
            let row = &self.vectors.row(profile)[..width];
            let largest = row.iter().fold(f32::MIN_POSITIVE, |largest, x| largest.max(x.abs()));
            row.iter().map(move |x| (128.5 + 127.0 * (x.abs() / largest).sqrt().copysign(*x)) as u8)
        };
        let vectors: Vec<u8> =
            (0..self.profiles.len()).into_par_iter().flat_map_iter(quantise).collect();
        let ids = self.proteome.ids();
        let profiles: crate::Map<&str, u32> = ids
            .iter()
            .zip(&self.profiles.of_protein)
            .filter_map(|(id, &profile)| Some((id.as_str(), profile?)))
            .collect();
        let query =
            self.query.as_ref().map(|query| &self.proteome.proteins[query.protein as usize]);
        let genome = &self.proteome.name;
        Page {
            view: View::Hierarchy,
            title: query.map_or(format!("Protein hierarchy of {genome}"), |query| {
                format!("Hierarchy of {} in {genome}", query.display())
            }),
            facts: json!({
                "query": query.map(|query| query.id()),
                "floor": self.settings.floor(),
                "lastCentre": self.last_centre,
                "profiles": profiles,
                "width": width,
                "vectors": BASE64_STANDARD.encode(vectors),
            }),
            tables: (Table::named(tables, "depths").rows > MOST_ROWS)
                .then(|| self.deepest(Table::named(tables, "depths"), MOST_ROWS))
                .into_iter()
                .collect(),
        }
    }
}
