//! The taxonomy of a model's genomes, and pairs of genomes drawn by it.

use itertools::Itertools;
use protscales_numerics::graph::groups;
use protscales_numerics::random::{Stream, random_pairs, stream};
use rand::seq::SliceRandom;

use crate::data::taxonomy::{Lineage, RANKS, Taxonomy};
use crate::spectral::Model;
use crate::spectral::labels::Pair;
use crate::{Result, Run};

/// Each genome's lineage, if it has one.
#[derive(Debug)]
pub(super) struct Lineages<'a>(Vec<Option<&'a Lineage>>);

impl<'a> Lineages<'a> {
    pub fn new(model: &Model, taxonomy: &'a Taxonomy, run: &Run) -> Result<Self> {
        let (lineages, origin) =
            (Self(taxonomy.match_all(model.genomes(), run)?), &taxonomy.origin);
        let found = lineages.0.iter().flatten().count();
        let gaps = RANKS
            .iter()
            .enumerate()
            .map(|(rank, name)| (name, found - lineages.known(rank).len()))
            .filter(|gap| gap.1 > 0);
        let gaps = gaps.map(|(name, genomes)| format!("{name} {genomes}")).join(", ");
        if !gaps.is_empty() {
            run.note(format!(
                "{origin}: genomes without a taxon are left out at that rank: {gaps}"
            ));
        }
        Ok(lineages)
    }

    /// A genome's taxon; empty if it is not known.
    pub fn taxon(&self, genome: usize, rank: usize) -> &'a str {
        self.0[genome].map_or("", |lineage| &lineage[rank])
    }

    fn known(&self, rank: usize) -> Vec<usize> {
        (0..self.0.len()).filter(|&genome| !self.taxon(genome, rank).is_empty()).collect()
    }

    /// Up to `most` pairs within a taxon and up to `outside` times as many between taxa, in random order.
    pub fn draw(
        &self,
        rank: usize,
        most: usize,
        outside: usize,
        random: &mut Stream,
    ) -> [Vec<Pair>; 2] {
        let known = self.known(rank);
        let taxa = groups(&known.iter().map(|&genome| self.taxon(genome, rank)).collect_vec());
        let pairs = |genomes: usize| genomes * genomes.saturating_sub(1) / 2;
        let all_within: usize = taxa.iter().map(|taxon| pairs(taxon.len())).sum();
        let mut within = Vec::new();
        for taxon in &taxa {
            let genome = |place: usize| known[taxon[place] as usize] as u32;
            let own = (pairs(taxon.len()) * most).div_ceil(all_within.max(1));
            within.extend(
                random_pairs(taxon.len(), random).take(own).map(|(a, b)| (genome(a), genome(b))),
            );
        }
        within.shuffle(random);
        within.truncate(most);
        // Where one taxon holds nearly all genomes, the search for other pairs must end.
        let between = random_pairs(known.len(), random)
            .take(100 * outside * most)
            .map(|(a, b)| (known[a], known[b]));
        let between = between
            .filter(|&(a, b)| self.taxon(a, rank) != self.taxon(b, rank))
            .take(outside * within.len());
        let between = between.map(|(a, b)| (a as u32, b as u32)).collect();
        [within, between]
    }

    /// Up to `most` genomes of each genus, and all whose genus is not known, ascending.
    pub fn subsample(&self, most: usize, seed: u64) -> Vec<usize> {
        let genus = |genome: usize| self.taxon(genome, RANKS.len() - 1);
        let mut genera = groups(&(0..self.0.len()).map(genus).collect_vec());
        for (number, genomes) in
            genera.iter_mut().enumerate().filter(|found| !genus(found.1[0] as usize).is_empty())
        {
            genomes.shuffle(&mut stream(!seed, number));
            genomes.truncate(most);
        }
        genera.into_iter().flatten().map(|genome| genome as usize).sorted().collect()
    }
}
