//! A hierarchy as a network.

use super::Hierarchy;
use crate::Table;
use crate::data::sets::module_id;
use crate::graph::{Graph, MOST_EDGES};

impl Hierarchy<'_> {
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
}
