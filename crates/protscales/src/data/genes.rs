//! Where the genes of a genome lie.

use itertools::Itertools;

use super::names::{Names, Rank};
use crate::Map;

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

/// One protein-coding gene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gene {
    /// Its first base.
    pub start: i64,
    /// Its last base, which lies past the end of the contig if it spans the origin.
    pub end: i64,
    /// Whether it is on the forward strand.
    pub forward: bool,
    /// Its protein, as an index of [`Genes::names`]. Identical copies share one.
    pub protein: u32,
}

/// The genes of a genome, in order along each contig.
#[derive(Debug, Clone, Default)]
pub struct Genes {
    /// The input that they came from.
    pub origin: String,
    /// The proteins' ids and other names.
    pub names: Names,
    /// The contigs, with their genes.
    pub contigs: Vec<(Contig, Vec<Gene>)>,
}

/// The parts of a frameshifted gene lie no further apart than this. Beyond it, an id is at two loci.
const WIDEST_SPLIT: i64 = 100;

impl Genes {
    /// Puts coding sequences in order, and joins the parts of split genes.
    pub fn new(
        origin: String,
        mut parts: Vec<CodingSequence>,
        contigs: &Map<String, Contig>,
    ) -> Self {
        parts.sort_by(|a, b| {
            (&a.contig, a.start, a.end, &a.id).cmp(&(&b.contig, b.start, b.end, &b.id))
        });
        // All ids come first, so that no gene takes another's id as an alias.
        let mut names = Names::default();
        let proteins = parts.iter().map(|part| names.add(&part.id)).collect_vec();
        for (part, &protein) in parts.iter().zip(&proteins) {
            names.alias(protein, &part.name, Rank::Primary);
            names.describe(protein, &part.product);
            part.aliases.iter().for_each(|alias| names.alias(protein, alias, Rank::Synonym));
        }
        let placed = parts.iter().zip(proteins).chunk_by(|(part, _)| &part.contig);
        let contigs = placed.into_iter().map(|(name, parts)| {
            let genes = parts.map(|(part, protein)| Gene {
                start: part.start,
                end: part.end,
                forward: part.forward,
                protein,
            });
            join_parts(contigs.get(name).copied().unwrap_or_default(), genes)
        });
        Self { origin, contigs: contigs.collect(), names }
    }
}

fn join_parts(mut contig: Contig, parts: impl Iterator<Item = Gene>) -> (Contig, Vec<Gene>) {
    let is_same = |a: &Gene, b: &Gene| (a.protein, a.forward) == (b.protein, b.forward);
    let join = |a: Gene, b: Gene| match is_same(&a, &b) && b.start - a.end <= WIDEST_SPLIT {
        true => Ok(Gene { end: a.end.max(b.end), ..a }),
        false => Err((a, b)),
    };
    let mut genes = parts.coalesce(join).collect_vec();
    // A gene across the origin has one part at the end of its contig, and one from the first base.
    if let [first, .., last] = &mut genes[..]
        && is_same(first, last)
        && first.start == 1
        && contig.circumference.is_none_or(|length| length == last.end)
    {
        contig.circumference = Some(last.end);
        last.end = last.end.saturating_add(first.end);
        genes.remove(0);
    }
    (contig, genes)
}

impl Contig {
    /// The genes that follow the one at `place`, each with the gap before it, in bases. On a
    /// circle they go on past the origin.
    pub fn following(self, genes: &[Gene], place: usize) -> impl Iterator<Item = (&Gene, i64)> {
        let steps =
            if self.circumference.is_some() { genes.len() - 1 } else { genes.len() - 1 - place };
        (place..place + steps).map(move |before| {
            let next = (before + 1) % genes.len();
            let turn = self.circumference.filter(|_| next == 0).unwrap_or(0);
            (&genes[next], genes[next].start.saturating_add(turn) - genes[before % genes.len()].end)
        })
    }
}
