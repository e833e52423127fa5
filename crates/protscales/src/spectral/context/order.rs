//! Gene neighbourhood: the genes near each gene, and the chance that they share its operon.

use protscales_numerics::graph::components;
use protscales_numerics::stats::sigmoid;

use super::Lines;
use super::numbering::supported_neighbours;
use crate::Run;
use crate::data::genome::Genome;
use crate::spectral::{Model, Profiles};

/// Genes that are further apart than this are no neighbours.
pub(super) const REACH: usize = 20;
/// The chance that adjacent genes of one strand share an operon is logistic in their intergenic
/// distance (Salgado et al. 2000). These are the bases at even odds, and for one unit of log odds.
const OPERON_GAP: (f32, f32) = (120.0, 40.0);
/// The same, for genes that nearly touch.
const COUPLED_GAP: (f32, f32) = (50.0, 20.0);
/// The chance for adjacent genes whose strands and distance are unknown.
const BLIND_STEP: f32 = 0.55;

/// A gene near another.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Neighbour {
    pub protein: u32,
    /// 1 for adjacent genes.
    pub genes_apart: u32,
    /// The chance that no operon ends between the two.
    pub operon: f32,
    /// The chance that all genes from one to the other nearly touch.
    pub coupled: f32,
}

/// The neighbours of each protein. The default knows of none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Order {
    /// The lines of evidence that a protein with neighbours has.
    lines: Lines,
    neighbours: Vec<Vec<Neighbour>>,
    operon_sizes: Vec<f32>,
}

impl Order {
    /// From the coordinates, or else from numbered ids if co-occurrence bears them out.
    pub fn of(genome: &Genome, model: &Model, profiles: &Profiles, run: &Run) -> Self {
        if genome.has_coordinates() {
            return Self::of_coordinates(genome);
        }
        let links = supported_neighbours(genome, model, profiles, run).into_iter();
        let links = links.map(|(own, protein, genes_apart)| {
            let operon = BLIND_STEP.powi(genes_apart as i32);
            (own, Neighbour { protein, genes_apart, operon, coupled: 0.0 })
        });
        Self::of_links(genome, Lines::DISTANCE, links)
    }

    pub fn of_coordinates(genome: &Genome) -> Self {
        let step = |(even, unit): (f32, f32), gap: i64| sigmoid((even - gap.max(0) as f32) / unit);
        let mut links = Vec::new();
        for contig in genome.gene_orders() {
            for (place, first) in contig.genes.iter().enumerate() {
                let (mut operon, mut coupled) = (1.0, 1.0);
                for ((next, gap), genes_apart) in contig.following(place).take(REACH).zip(1..) {
                    let goes_on =
                        f32::from(next.locus.forward == first.locus.forward && operon > 1e-4);
                    operon *= goes_on * step(OPERON_GAP, gap.min(1000));
                    coupled *=
                        f32::from(coupled > 1e-4) * goes_on * step(COUPLED_GAP, gap.min(1000));
                    let neighbour =
                        Neighbour { protein: next.protein, genes_apart, operon, coupled };
                    links.push((first.protein, neighbour));
                }
            }
        }
        Self::of_links(genome, Lines::DISTANCE | Lines::OPERON, links)
    }

    fn of_links(
        genome: &Genome,
        lines: Lines,
        links: impl IntoIterator<Item = (u32, Neighbour)>,
    ) -> Self {
        let mut neighbours = vec![Vec::new(); genome.proteins.len()];
        for (own, other) in links.into_iter().filter(|(own, other)| *own != other.protein) {
            neighbours[own as usize].push(other);
            neighbours[other.protein as usize].push(Neighbour { protein: own, ..other });
        }
        // Two genes meet twice on a small plasmid, or where one has copies. The closer way counts.
        for own in &mut neighbours {
            own.sort_unstable_by_key(|other| {
                (other.protein, !other.operon.to_bits(), other.genes_apart)
            });
            own.dedup_by_key(|other| other.protein);
        }
        let size = |own: &Vec<Neighbour>| own.iter().map(|other| other.operon).sum();
        Self { lines, operon_sizes: neighbours.iter().map(size).collect(), neighbours }
    }

    /// Whether any gene has a neighbour.
    pub fn is_known(&self) -> bool {
        self.neighbours.iter().any(|own| !own.is_empty())
    }

    /// A gene that is alone on its contig has none, since any other could be its neighbour.
    pub fn lines_of(&self, protein: u32) -> Lines {
        self.lines.when(!self.neighbours(protein).is_empty())
    }

    pub fn neighbours(&self, protein: u32) -> &[Neighbour] {
        self.neighbours.get(protein as usize).map_or(&[], Vec::as_slice)
    }

    /// The expected number of other genes in the operon of a protein that has neighbours.
    pub fn operon_size(&self, protein: u32) -> f32 {
        self.operon_sizes[protein as usize]
    }

    /// The pairs that are more likely than not to share an operon. Numbers alone show none.
    pub fn operon_pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        let known = self.neighbours.iter().zip(0..).filter(|_| self.lines.contains(Lines::OPERON));
        known.flat_map(|(others, own)| {
            others.iter().filter(|other| other.operon > 0.5).map(move |other| (own, other.protein))
        })
    }

    /// Labels ascending proteins by gene cluster: chains of genes at most `reach` apart.
    pub fn clusters(&self, proteins: &[u32], reach: u32) -> Vec<u32> {
        let links = proteins.iter().zip(0..).flat_map(|(&own, place)| {
            let near = self.neighbours(own).iter().filter(|other| other.genes_apart <= reach);
            near.filter_map(move |other| {
                Some((place, proteins.binary_search(&other.protein).ok()? as u32))
            })
        });
        components(proteins.len(), links)
    }
}
