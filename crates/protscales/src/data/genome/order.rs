//! Where the genes of a genome lie.

use itertools::Itertools;

use super::sequence::translate;
use super::{Genome, Locus, Protein};
use crate::data::family::{FamilyKind, canonical};
use crate::{Map, Table};

/// A coding sequence as a file lists it, or one part of a split one.
#[derive(Debug, Clone, Default)]
pub struct CodingSequence {
    /// Its protein's id.
    pub id: String,
    /// Its gene name, or nothing.
    pub name: String,
    /// What it does, or nothing.
    pub product: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// Its cross-references, such as `KEGG:K00001` and `GO:0005524`.
    pub references: Vec<String>,
    /// Its amino acids, or nothing.
    pub sequence: Vec<u8>,
    /// The chromosome, plasmid or contig.
    pub contig: String,
    /// Its first base.
    pub start: i64,
    /// Its last base.
    pub end: i64,
    /// Whether it is on the forward strand.
    pub forward: bool,
}

/// A chromosome, plasmid or contig.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Contig {
    /// Its length, if it is circular.
    pub circumference: Option<i64>,
}

/// A protein at one of its loci.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gene {
    /// Where it lies.
    pub locus: Locus,
    /// An index into the genome's proteins.
    pub protein: u32,
}

/// The genes of one contig, from its start to its end.
#[derive(Debug, Clone)]
pub struct GeneOrder {
    contig: Contig,
    /// The genes.
    pub genes: Vec<Gene>,
}

/// The parts of a frameshifted gene lie no further apart than this. Beyond it, an id is at two loci.
const WIDEST_SPLIT: i64 = 100;

impl Genome {
    /// The genome of these coding sequences, with the parts of split genes joined. `contigs` need
    /// only hold those that are known to be circular.
    pub fn of_coding_sequences(
        origin: String,
        mut parts: Vec<CodingSequence>,
        contigs: &Map<String, Contig>,
    ) -> Self {
        parts.sort_by(|a, b| {
            (&a.contig, a.start, a.end, &a.id).cmp(&(&b.contig, b.start, b.end, &b.id))
        });
        let (mut genome, mut proteins) =
            (Self { origin, ..Self::default() }, Map::<&str, Protein>::default());
        for parts in parts.chunk_by(|a, b| a.contig == b.contig) {
            let contig = genome.contigs.len() as u32;
            let genes = parts.iter().map(|part| {
                let entry = proteins.entry(&part.id);
                let protein = entry.index() as u32;
                let own = entry
                    .and_modify(|own| own.aliases.extend(part.aliases.iter().cloned()))
                    .or_insert_with(|| part.protein());
                part.add_to(own, &mut genome.terms);
                Gene {
                    locus: Locus {
                        contig,
                        start: part.start,
                        end: part.end,
                        forward: part.forward,
                    },
                    protein,
                }
            });
            let order = GeneOrder::of_parts(
                contigs.get(&parts[0].contig).copied().unwrap_or_default(),
                genes,
            );
            order
                .genes
                .iter()
                .for_each(|gene| proteins[gene.protein as usize].loci.push(gene.locus));
            genome.contigs.push(order.contig);
        }
        Self { proteins: proteins.into_values().collect(), ..genome }
    }

    /// The genes of each contig that has any.
    pub fn gene_orders(&self) -> Vec<GeneOrder> {
        let genes =
            self.proteins.iter().zip(0..).flat_map(|(own, protein)| {
                own.loci.iter().map(move |&locus| Gene { locus, protein })
            });
        let genes = genes.sorted_unstable().collect_vec();
        let order = |genes: &[Gene]| GeneOrder {
            contig: self.contigs[genes[0].locus.contig as usize],
            genes: genes.into(),
        };
        genes.chunk_by(|a, b| a.locus.contig == b.locus.contig).map(order).collect()
    }
}

impl CodingSequence {
    /// Takes its sequence from the bases of its contig, unless it has one. It may span the origin.
    pub fn translate(&mut self, contig: &[u8]) {
        let (start, length) =
            (self.start.max(1) as usize - 1, (self.end - self.start + 1) as usize);
        if self.sequence.is_empty() && start < contig.len() && length <= contig.len() {
            let bases = contig[start..].iter().chain(contig).take(length);
            self.sequence = translate(&bases.copied().collect_vec(), self.forward);
        }
    }

    /// Gives a protein its families of all kinds, its terms, and the sequence of its longest part.
    fn add_to(&self, protein: &mut Protein, terms: &mut crate::Set<String>) {
        if self.sequence.len() > protein.sequence.len() {
            protein.sequence.clone_from(&self.sequence);
        }
        // RefSeq follows a term with its name.
        for id in self.references.iter().filter_map(|text| text.split_whitespace().next()) {
            let family = canonical(id);
            if id.starts_with("GO:") {
                protein.terms.push(crate::intern(terms, id));
            } else if id.contains(':') && FamilyKind::of(&family) != FamilyKind::Other {
                protein.families.push(family.into());
            }
        }
        protein.sort_families_and_terms();
    }

    /// Its protein, without a locus.
    pub fn protein(&self) -> Protein {
        Protein {
            full_id: self.id.clone(),
            name: self.name.clone(),
            description: self.product.clone(),
            aliases: self.aliases.clone(),
            ..Protein::default()
        }
    }
}

impl GeneOrder {
    fn of_parts(mut contig: Contig, parts: impl Iterator<Item = Gene>) -> Self {
        let is_same =
            |a: &Gene, b: &Gene| (a.protein, a.locus.forward) == (b.protein, b.locus.forward);
        let join = |mut a: Gene, b: Gene| {
            if !is_same(&a, &b) || b.locus.start - a.locus.end > WIDEST_SPLIT {
                return Err((a, b));
            }
            a.locus.end = a.locus.end.max(b.locus.end);
            Ok(a)
        };
        let mut genes = parts.coalesce(join).collect_vec();
        // A gene across the origin has one part at the end of its contig, and one from the first base.
        if let [first, .., last] = &mut genes[..]
            && is_same(first, last)
            && first.locus.start == 1
            && contig.circumference.is_none_or(|length| length == last.locus.end)
        {
            contig.circumference = Some(last.locus.end);
            last.locus.end = last.locus.end.saturating_add(first.locus.end);
            genes.remove(0);
        }
        Self { contig, genes }
    }

    /// The genes that follow the one at `place`, each with the intergenic distance before it, in
    /// bases. On a circle they go on past the origin.
    pub fn following(&self, place: usize) -> impl Iterator<Item = (&Gene, i64)> {
        let (genes, circumference) = (&self.genes, self.contig.circumference);
        let steps = if circumference.is_some() { genes.len() - 1 } else { genes.len() - 1 - place };
        (place..place + steps).map(move |step| {
            let (before, next) = (step % genes.len(), (step + 1) % genes.len());
            let turn = circumference.filter(|_| next == 0).unwrap_or(0);
            (&genes[next], genes[next].locus.start.saturating_add(turn) - genes[before].locus.end)
        })
    }
}

/// The genes that are listed on each side of a query.
const FLANK: usize = 10;

impl Genome {
    /// The genes around each locus of some proteins. Positive offsets lie downstream.
    pub fn neighbour_table(&self, queries: &[u32]) -> Table {
        let mut rows = Vec::new();
        for GeneOrder { contig, genes } in self.gene_orders() {
            let count = genes.len() as i64;
            let flank = (FLANK as i64).min(if contig.circumference.is_some() {
                (count - 1) / 2
            } else {
                count
            });
            for (place, centre) in (0..).zip(&genes).filter(|own| queries.contains(&own.1.protein))
            {
                let around = (-flank..=flank).map(|offset| {
                    (offset, if centre.locus.forward { place + offset } else { place - offset })
                });
                let around = around
                    .filter(|own| contig.circumference.is_some() || (0..count).contains(&own.1));
                rows.extend(
                    around.map(|(offset, own)| {
                        (*centre, offset, genes[own.rem_euclid(count) as usize])
                    }),
                );
            }
        }
        let protein = |gene: &Gene| &self.proteins[gene.protein as usize];
        Table::of("neighbours", &rows)
            .text("query", |row| protein(&row.0).id())
            .integer("offset", |row| row.1)
            .text("protein", |row| protein(&row.2).id())
            .text("name", |row| &protein(&row.2).name)
            .text("description", |row| &protein(&row.2).description)
            .integer("start", |row| row.2.locus.start)
            .integer("end", |row| row.2.locus.end)
            .flag("same_strand", |row| row.0.locus.forward == row.2.locus.forward)
            .build()
    }
}
