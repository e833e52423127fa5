//! What a genome itself says of a pair of its proteins: gene order, and existing knowledge.
//!
//! It says something of few pairs, so they are gathered for one protein at a time.

mod binding;
mod lines;
mod numbering;
mod order;
mod sharing;

pub(crate) use self::binding::KnownBinding;
pub use self::lines::Omitted;
pub(crate) use self::lines::{Basis, Lines};
pub(crate) use self::order::Order;
use self::sharing::{Overlap, Sharing};
use super::Profiles;
use crate::data::genome::{Genome, Protein};
use crate::enrich::is_filler;

/// A term, word or family of more proteins than this says too little of any two.
const MOST_SHARING: usize = 100;
/// A word must also be as rare as one in so many proteins, or else "synthase" would count in a small genome.
const PROTEINS_A_WORD: usize = 40;
/// Below this chance of one operon, a neighbour makes no rival of its paralogs.
const LEAST_RIVAL: f32 = 0.05;
const SUBUNIT_WORDS: [&str; 3] = ["subunit", "component", "chain"];
/// What the parts of any complex are called.
const PART_NAMES: [&str; 7] = ["alpha", "beta", "gamma", "delta", "epsilon", "large", "small"];

/// Whether a shared word is evidence. In a small genome, even "alpha chain" is rare.
fn names_function(word: &str) -> bool {
    word.len() > 2
        && !is_filler(word)
        && !SUBUNIT_WORDS.contains(&word)
        && !PART_NAMES.contains(&word)
}

/// The evidence on one pair, beside co-occurrence. The default is none.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Context {
    /// 1 for adjacent genes, and 0 for distant ones.
    pub genes_apart: u32,
    /// The chance that the two lie in one operon.
    pub operon: f32,
    /// The chance that all genes from one to the other nearly touch, as coupled translation needs.
    pub coupled: f32,
    /// The mean number of other genes in their operons.
    pub operon_size: f32,
    /// For each of them, the chance that it has a paralog of the other in its operon.
    pub rivals: [f32; 2],
    /// How surely their families bind in the classifier's training genome.
    pub known: f32,
    /// Their bit score against each other, as a share of the lesser of their own.
    pub homology: f32,
    /// Their GO terms and pathways.
    pub terms: Overlap,
    /// The words of their descriptions.
    pub words: Overlap,
    /// The three letters that their gene names begin with.
    pub stems: Overlap,
    /// Whether both are described as parts of something.
    pub subunits: bool,
}

impl Context {
    /// The chance that either has a paralog of the other in its operon.
    #[inline]
    pub fn rival(&self) -> f32 {
        self.rivals[0].max(self.rivals[1])
    }

    /// How surely the two belong to parallel systems: each likely has its own copy of the other in
    /// its operon, and they lie apart.
    #[inline]
    pub fn parallel(&self) -> f32 {
        (2.0 * self.rivals[0].min(self.rivals[1])).min(1.0) * (1.0 - self.operon)
    }
}

/// The contexts of one protein with all others.
#[derive(Debug)]
pub(crate) struct Row {
    /// For each protein, one more than its place in `found`, or zero.
    places: Vec<u32>,
    /// The partners that have a context.
    pub found: Vec<(u32, Context)>,
}

impl Row {
    #[inline]
    pub fn get(&self, partner: u32) -> Option<&Context> {
        let place = self.places[partner as usize].checked_sub(1)?;
        Some(&self.found[place as usize].1)
    }

    #[inline]
    fn entry(&mut self, partner: u32) -> &mut Context {
        let place = &mut self.places[partner as usize];
        if *place == 0 {
            self.found.push((partner, Context::default()));
            *place = self.found.len() as u32;
        }
        &mut self.found[*place as usize - 1].1
    }
}

/// The contexts of all pairs of a genome.
#[derive(Debug)]
pub(crate) struct Contexts<'a> {
    /// The profiles of each basis that is at hand.
    profiles: [Option<&'a Profiles>; Basis::COUNT],
    order: &'a Order,
    /// The lines of evidence that each protein has.
    lines: Vec<Lines>,
    /// For each basis and profile, the proteins that share a family with it.
    paralogs: [Vec<Vec<u32>>; Basis::COUNT],
    /// For each protein, those whose families are known to bind its own.
    known: Vec<Vec<(u32, f32)>>,
    terms: Sharing,
    words: Sharing,
    stems: Sharing,
    /// The proteins that are described as parts of something, ascending.
    subunits: Vec<u32>,
}

impl<'a> Contexts<'a> {
    /// Gathers only the lines that are `wanted`. `order` is empty unless it is.
    pub fn new(
        genome: &Genome,
        profiles: [Option<&'a Profiles>; Basis::COUNT],
        order: &'a Order,
        known: &KnownBinding,
        wanted: Lines,
    ) -> Self {
        let lines_of = |(protein, index): (&Protein, u32)| {
            let [has_family, has_sequence] =
                profiles.map(|own| own.is_some_and(|own| own.of_protein[index as usize].is_some()));
            let own = Lines::COOCCURRENCE.when(has_family)
                | Lines::SEQUENCES.when(has_sequence)
                | order.lines_of(index)
                | Lines::TERMS.when(!protein.terms.is_empty())
                | Lines::NAMES.when(!genome.has_borrowed_names && protein.is_described());
            own & wanted
        };
        let lines: Vec<Lines> = genome.proteins.iter().zip(0..).map(lines_of).collect();
        let having = |line: Lines| {
            let proteins = genome.proteins.iter().zip(&lines);
            proteins.map(move |(protein, own)| own.contains(line).then_some(protein))
        };
        let descriptions: Vec<String> = having(Lines::NAMES)
            .map(|own| own.map_or(String::new(), |own| own.description.to_lowercase()))
            .collect();
        let words = descriptions.iter().map(|text| {
            text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| names_function(word))
        });
        let stems = having(Lines::NAMES).map(|own| {
            let name = &own.filter(|own| own.is_named() && own.name.len() > 3)?.name;
            name.get(..3).map(str::to_lowercase)
        });
        let terms = having(Lines::TERMS).map(|own| own.into_iter().flat_map(|own| &own.terms));
        let is_subunit = |index: &u32| {
            SUBUNIT_WORDS.iter().any(|word| descriptions[*index as usize].contains(word))
        };
        let paralogs = |profiles: &Profiles| {
            let proteins_of = |own: Vec<u32>| {
                own.iter().flat_map(|&own| &profiles.members[own as usize]).copied().collect()
            };
            profiles.relatives().into_iter().map(proteins_of).collect()
        };
        Self {
            paralogs: profiles.map(|own| own.map(paralogs).unwrap_or_default()),
            known: known.partners_in(genome),
            terms: Sharing::new(terms, MOST_SHARING),
            words: Sharing::new(
                words,
                (lines.len() / PROTEINS_A_WORD).clamp(MOST_SHARING / 5, MOST_SHARING),
            ),
            stems: Sharing::new(stems, MOST_SHARING),
            subunits: (0..lines.len() as u32).filter(is_subunit).collect(),
            profiles,
            order,
            lines,
        }
    }

    /// The number of proteins.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// The lines of evidence that a protein has.
    #[inline]
    pub fn lines(&self, protein: u32) -> Lines {
        self.lines[protein as usize]
    }

    /// The proteins that share a family of one basis with this one, itself among them.
    pub fn paralogs(&self, basis: Basis, protein: u32) -> Option<&[u32]> {
        let profile = self.profiles[basis as usize]?.of_protein[protein as usize]?;
        Some(&self.paralogs[basis as usize][profile as usize])
    }

    /// Room for [`Self::fill`].
    pub fn row(&self) -> Row {
        Row { places: vec![0; self.len()], found: Vec::new() }
    }

    /// Gathers the contexts of one protein's pairs.
    pub fn fill(&self, own: u32, row: &mut Row) {
        row.found.drain(..).for_each(|(partner, _)| row.places[partner as usize] = 0);
        for neighbour in self.order.neighbours(own) {
            let context = row.entry(neighbour.protein);
            context.genes_apart = neighbour.genes_apart;
            (context.operon, context.coupled) = (neighbour.operon, neighbour.coupled);
            context.operon_size =
                (self.order.operon_size(own) + self.order.operon_size(neighbour.protein)) / 2.0;
        }
        self.add_rivals(own, row);
        let homologs = self.profiles[Basis::Sequences as usize]
            .into_iter()
            .flat_map(|all| all.homologs_of(own));
        homologs.for_each(|(partner, homology)| row.entry(partner).homology = homology);
        for &(partner, certainty) in &self.known[own as usize] {
            let context = row.entry(partner);
            context.known = context.known.max(certainty);
        }
        self.terms.visit(own, |partner, shared| row.entry(partner).terms += shared);
        self.words.visit(own, |partner, shared| row.entry(partner).words += shared);
        self.stems.visit(own, |partner, shared| row.entry(partner).stems += shared);
        if self.subunits.binary_search(&own).is_ok() {
            self.subunits.iter().for_each(|&partner| row.entry(partner).subunits = true);
        }
    }

    /// Parallel systems keep to their own operons: NarG has NarH beside it, which speaks against
    /// NarH's paralog NarY, as does NarY's having NarG's paralog beside it.
    fn add_rivals(&self, own: u32, row: &mut Row) {
        let others = |protein: u32| {
            let all = self
                .paralogs(Basis::Families, protein)
                .or(self.paralogs(Basis::Sequences, protein));
            let all = all.filter(|all| all.len() <= MOST_SHARING);
            all.into_iter().flatten().copied().filter(move |&other| other != protein)
        };
        let mates = |protein| {
            self.order.neighbours(protein).iter().filter(|mate| mate.operon > LEAST_RIVAL)
        };
        let ours =
            mates(own).flat_map(|mate| others(mate.protein).map(|rival| (rival, mate.operon)));
        let theirs = others(own).flat_map(mates).map(|mate| (mate.protein, mate.operon));
        for (side, (partner, operon)) in ours.map(|own| (0, own)).chain(theirs.map(|own| (1, own)))
        {
            let rival = &mut row.entry(partner).rivals[side];
            *rival = rival.max(operon);
        }
    }
}
