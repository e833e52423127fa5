//! A model's counts: one byte a cell, family by family, with the few large ones listed apart.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::Set;
use crate::data::array::Array;
use crate::data::counts::GenomeCounts;

#[derive(Debug, Clone)]
pub(crate) struct CountMatrix {
    pub genomes: usize,
    pub bytes: Array<u8>,
    /// Family, genome and count of each cell that a byte cannot hold, sorted.
    pub large: Array<u32>,
}

impl CountMatrix {
    /// `columns` gives the new index, if any, of each of the genomes' families.
    pub fn new(genomes: &[&GenomeCounts], columns: &[Option<u32>]) -> Self {
        let (families, length) = (columns.iter().flatten().count(), genomes.len());
        let mut bytes = vec![0; families * length];
        // Each thread fills its own families, so each reads all genomes.
        let share = families.div_ceil(rayon::current_num_threads()).max(1);
        let parts =
            bytes.par_chunks_mut(share * length).enumerate().flat_map_iter(|(part, bytes)| {
                let mut large = Vec::new();
                for (genome, own) in genomes.iter().enumerate() {
                    for (family, count) in own.iter() {
                        let Some(family) = columns[family] else { continue };
                        let Some(row) =
                            (family as usize).checked_sub(part * share).filter(|&row| row < share)
                        else {
                            continue;
                        };
                        bytes[row * length + genome] = count.min(255) as u8;
                        if count > 255 {
                            large.push([family, genome as u32, count.into()]);
                        }
                    }
                }
                large.sort_unstable();
                large
            });
        let large: Vec<[u32; 3]> = parts.collect();
        Self {
            genomes: length,
            bytes: Array::new(bytes, &[families, length]),
            large: Array::new(large.concat(), &[large.len(), 3]),
        }
    }

    /// One family's counts, capped at 255.
    pub fn capped(&self, family: usize) -> &[u8] {
        &self.bytes[family * self.genomes..][..self.genomes]
    }

    /// Writes `value(count)` for these genomes of one family.
    #[inline]
    pub fn fill<T>(
        &self,
        family: usize,
        genomes: Range<usize>,
        target: &mut [T],
        value: impl Fn(u32) -> T,
    ) {
        target
            .iter_mut()
            .zip(&self.capped(family)[genomes.clone()])
            .for_each(|(x, &count)| *x = value(count.into()));
        let large = self.large.as_chunks::<3>().0;
        let start = large.partition_point(|cell| (cell[0] as usize) < family);
        for cell in large[start..].iter().take_while(|cell| cell[0] as usize == family) {
            if genomes.contains(&(cell[1] as usize)) {
                target[cell[1] as usize - genomes.start] = value(cell[2]);
            }
        }
    }

    /// A hash of the counts, their families and how they were decomposed.
    pub fn fingerprint(&self, log_counts: bool, rank: usize, families: &Set<String>) -> String {
        let mut hasher =
            Sha256::new_with_prefix(format!("{log_counts} {rank} {}", families.iter().join("\t")));
        hasher.update(&*self.bytes);
        hasher.update(bytemuck::cast_slice(&self.large));
        crate::text::hex(&hasher.finalize())
    }
}
