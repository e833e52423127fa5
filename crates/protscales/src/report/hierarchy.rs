//! What the page of a hierarchy needs beyond its tables.

use base64::prelude::{BASE64_STANDARD, Engine};
use rayon::prelude::*;
use serde_json::json;

use super::page::{MOST_ROWS, Page, View};
use crate::Table;
use crate::spectral::hierarchy::Hierarchy;

/// The bytes of a page that hold vectors. A large hierarchy shows only its leading components.
const VECTOR_BYTES: usize = 2_400_000;

impl Hierarchy<'_> {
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
