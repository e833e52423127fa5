//! The clades of genomes.

use super::names::Names;
use crate::text::{examples, share};
use crate::{Error, Map, Result, Run, Set};

/// The ranks that are used, from the widest.
pub const RANKS: [&str; 5] = ["phylum", "class", "order", "family", "genus"];

/// A genome's taxon at each of [`RANKS`]; empty where it is not known.
pub type Lineage = [String; 5];

/// The lineages of genomes, by their names.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Taxonomy {
    /// The input that it came from.
    pub origin: String,
    /// The lineages.
    pub lineages: Map<String, Lineage>,
}

/// The number in an assembly's accession, which is the same in GenBank's `GCA_000005845.2`, RefSeq's
/// `GCF_000005845.2`, GTDB's `RS_GCF_000005845.2` and the names of NCBI's files.
fn assembly_number(name: &str) -> Option<&str> {
    let start = ["GCF_", "GCA_"].into_iter().find_map(|prefix| name.find(prefix))? + 4;
    name.get(start..start + 9).filter(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}

impl Taxonomy {
    /// The lineages of a model's genomes. Fails if hardly any has one, and notes those that lack it.
    pub fn match_all(&self, genomes: &Set<String>, run: &Run) -> Result<Vec<Option<&Lineage>>> {
        let lineages = self.lineages_of(genomes);
        let found = lineages.iter().flatten().count();
        let missing = genomes.iter().zip(&lineages).filter(|own| own.1.is_none()).map(|own| own.0);
        let matched = format!(
            "it gives a lineage for {} of the model's genomes: not for {}, while it has {}",
            share(found, genomes.len()),
            examples(missing),
            examples(self.lineages.keys())
        );
        if found < 2 {
            return Err(Error::input(
                &self.origin,
                format!("{matched}; name the genomes as the counts did"),
            ));
        }
        if found < genomes.len() {
            run.note(format!("{}: {matched}", self.origin));
        }
        Ok(lineages)
    }

    /// The lineage of each of some genomes, by its name or else by the accession in that.
    pub fn lineages_of<'g>(
        &self,
        genomes: impl IntoIterator<Item = &'g String>,
    ) -> Vec<Option<&Lineage>> {
        let mut names = Names::default();
        self.lineages.keys().for_each(|name| _ = names.add(name));
        let numbered =
            self.lineages.iter().filter_map(|(name, own)| Some((assembly_number(name)?, own)));
        let by_number: Map<&str, &Lineage> = numbered.collect();
        let lineage = |genome: &String| match names.find(genome).one() {
            Some(index) => Some(&self.lineages[index as usize]),
            None => by_number.get(assembly_number(genome)?).copied(),
        };
        genomes.into_iter().map(lineage).collect()
    }
}
