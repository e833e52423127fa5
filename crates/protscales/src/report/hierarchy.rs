//! What the page of a hierarchy needs beyond its tables.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use rayon::prelude::*;

use super::evidence;
use super::page::{Page, View};
use crate::Table;
use crate::spectral::Model;
use crate::spectral::hierarchy::Hierarchy;

/// The bytes of a page that hold vectors. A large hierarchy shows only its leading components.
const VECTOR_BYTES: usize = 2_400_000;

impl Hierarchy<'_> {
    /// Its page. `model` is the one that it was found with.
    pub fn page(&self, model: &Model) -> Page {
        let width = (VECTOR_BYTES / self.profiles.len().max(1)).min(self.vectors.columns());
        // A correlation does not depend on scale, and the signed root keeps the detail of small values.
        let quantise = |profile: usize| {
            let row = &self.vectors.row(profile)[..width];
            let largest = row.iter().fold(f32::MIN_POSITIVE, |largest, x| largest.max(x.abs()));
            row.iter().map(move |x| (128.5 + 127.0 * (x.abs() / largest).sqrt().copysign(*x)) as u8)
        };
        let vectors: Vec<u8> =
            (0..self.profiles.len()).into_par_iter().flat_map_iter(quantise).collect();
        let (mut facts, mut tables) = evidence(
            self.proteome,
            |own| self.covered.of_protein[own as usize].is_some(),
            model,
            &self.profiles,
        );
        let proteins = self.proteins();
        let leaves = Table::of("leaves", &proteins)
            .integer("gene", |&own| own)
            .integer("leaf", |&own| self.profiles.of_protein[own as usize].unwrap_or(0));
        let merges = Table::of("merges", &self.tree.merges)
            .integer("first", |own| own.children[0])
            .integer("second", |own| own.children[1])
            .number("depth", |own| own.depth);
        tables.extend([leaves.build(), merges.build()]);
        facts["floor"] = self.settings.floor().into();
        facts["lastCentre"] = self.last_centre.into();
        facts["width"] = width.into();
        facts["vectors"] = BASE64_STANDARD.encode(vectors).into();
        let genome = &self.proteome.name;
        let title = match &self.query {
            Some(own) => format!(
                "Hierarchy of {} in {genome}",
                own.queries.iter().map(|query| &query.name).join(", ")
            ),
            None => format!("Protein hierarchy of {genome}"),
        };
        Page { view: View::Hierarchy, title, facts, tables }
    }
}
