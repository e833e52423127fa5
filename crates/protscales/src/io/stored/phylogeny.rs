//! The taxa and the tree of genomes, within a stored file.

use itertools::Itertools;

use crate::Result;
use crate::data::array::Array;
use crate::data::taxonomy::RANKS;
use crate::io::store::Store;
use crate::spectral::phylogeny::{INNER, Phylogeny, TaxaOrigin};

const TAXA: &str = "taxa";

impl Phylogeny {
    /// Adds it to a file.
    pub(crate) fn save(&self, store: Store) -> Store {
        let names = serde_json::json!([self.origin, self.taxa.each_ref().map(|own| &own[..])]);
        store
            .with(TAXA, &Array::flat(names.to_string().into_bytes()))
            .with(
                "lineages",
                &Array::new(self.lineages.concat(), &[self.lineages.len(), RANKS.len()]),
            )
            .with("tree_parents", &Array::flat(self.parents.clone()))
            .with("tree_genomes", &Array::flat(self.genomes.clone()))
    }

    /// That of so many genomes, if the file has one.
    pub(crate) fn load(store: &Store, count: usize) -> Result<Option<Self>> {
        let Ok(names) = store.array::<u8>(TAXA, &[None]) else { return Ok(None) };
        let (origin, taxa): (TaxaOrigin, [Vec<String>; RANKS.len()]) =
            serde_json::from_slice(&names).map_err(|error| store.damaged(error))?;
        let lineages: Array<u32> = store.array("lineages", &[Some(count), Some(RANKS.len())])?;
        let nodes = |name| store.array::<u32>(name, &[Some(2 * count - 1)]).map(|own| own.to_vec());
        let (parents, genomes) = (nodes("tree_parents")?, nodes("tree_genomes")?);
        let leaves = genomes.iter().filter(|&&own| own != INNER);
        let is_sound =
            lineages.iter().zip(taxa.iter().cycle()).all(|(&own, all)| (own as usize) < all.len())
                && parents.iter().zip(0..).all(|(&parent, node)| parent < 1.max(node))
                && leaves.copied().sorted_unstable().eq(0..count as u32)
                && genomes.last() != Some(&INNER);
        if !is_sound {
            return Err(store.damaged("its tree"));
        }
        Ok(Some(Self {
            origin,
            taxa: taxa.map(Into::into),
            lineages: lineages.as_chunks().0.into(),
            parents,
            genomes,
        }))
    }
}
