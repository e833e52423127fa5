//! Phrases that the descriptions of proteins share. They name modules that no term fits.

use std::sync::LazyLock;

use crate::data::names::Names;
use crate::{Map, Set};

/// Words that part phrases, since they say nothing of a function by themselves.
const FILLERS: &str = "a acr act acts also an and are as at bacteria be belongs between binds both but by can catalyzes \
    cog component conserved constitute contains could domain during essential family for form formation \
    forms from function functions has have hypothetical important in integral into involved is it its known like \
    located location major may member might necessary not of on one or other part participates pfam place play plays \
    possibly predicted probable probably protein proteins psort putative reaction required responsible role score \
    seems specifically subfamily subunit such superfamily takes that the then these this three through thus tigrfam to together \
    two uncharacterised uncharacterized unknown via when which with";
static FILLER_SET: LazyLock<Set<&str>> = LazyLock::new(|| FILLERS.split_whitespace().collect());
/// Classes of enzymes that are too broad to name anything by themselves.
const BROAD_NOUNS: [&str; 8] = [
    "synthase",
    "synthetase",
    "polymerase",
    "transferase",
    "hydrolase",
    "reductase",
    "oxidoreductase",
    "dehydrogenase",
];
const MOST_WORDS: usize = 4;
const MOST_LETTERS: usize = 400;
/// Words count as the same if they start with this many equal letters, as flagellar and flagellum do.
const STEM_LETTERS: usize = 6;
/// A longer description is a sentence, and pieces of a sentence make poor labels.
const MOST_WORDS_OF_A_NAME: usize = 10;

/// A single word must be this long to name anything.
const FEWEST_LETTERS: usize = 7;
/// Words of the names of pathways that say nothing of which.
const COMMON_WORDS: [&str; 6] =
    ["metabolism", "biosynthesis", "degradation", "system", "pathway", "bacterial"];

/// Whether a word can stand alone, as the names of enzymes and structures can.
fn is_noun(word: &str) -> bool {
    word.len() >= FEWEST_LETTERS
        && !BROAD_NOUNS.iter().any(|broad| word.eq_ignore_ascii_case(broad))
        && ["ase", "in", "ins", "some"].iter().any(|ending| word.ends_with(ending))
}

/// Whether a word in lower case says nothing of a function by itself.
pub(crate) fn is_filler(word: &str) -> bool {
    FILLER_SET.contains(word)
}

fn stem(word: &str) -> &str {
    word.get(..STEM_LETTERS).unwrap_or(word)
}

#[derive(Debug, Clone)]
pub(super) struct Phrases {
    /// Each phrase in lower case, with its first spelling and the number of proteins that have it.
    all: Map<String, (String, usize)>,
    pub of_protein: Vec<Vec<u32>>,
    /// Each protein's description in lower case.
    descriptions: Vec<String>,
}

impl Phrases {
    pub fn new(proteins: &Names, background: &[bool]) -> Self {
        let parts_phrases = |word: &&str| {
            let is_id = ["DUF", "COG", "UPF", "FIG0"].iter().any(|kind| word.starts_with(kind));
            // Brackets within a word, as in `Na(+)-translocating`, are part of it.
            let is_aside = word.starts_with(['(', '-'])
                || word.matches('(').count() != word.matches(')').count();
            is_id
                || is_aside
                || !word.contains(char::is_alphabetic)
                || is_filler(&word.to_lowercase())
        };
        let mut all = Map::<String, (String, usize)>::default();
        let mut of_protein = vec![Vec::new(); background.len()];
        for (protein, own) in
            of_protein.iter_mut().enumerate().filter(|(protein, _)| background[*protein])
        {
            let description =
                crate::text::clip(&proteins.entry(protein as u32).description, MOST_LETTERS);
            // RAST joins the names of a protein that has several roles.
            let roles = description.split(" @ ").flat_map(|role| role.split(" / "));
            let roles =
                roles.filter(|role| role.split_whitespace().count() <= MOST_WORDS_OF_A_NAME);
            let parts = roles
                .flat_map(|role| role.split([';', '[', ']', '…']))
                .flat_map(|part| part.split(", "));
            for clause in parts.flat_map(|part| part.split(". ")).flat_map(|part| part.split(": "))
            {
                let words: Vec<&str> = clause.trim_end_matches('.').split_whitespace().collect();
                for phrase in words
                    .split(parts_phrases)
                    .flat_map(|run| (1..=MOST_WORDS).flat_map(|length| run.windows(length)))
                    .filter(|words| words.len() > 1 || is_noun(words[0]))
                {
                    let phrase = phrase.join(" ");
                    let entry = all.entry(phrase.to_lowercase());
                    if !own.contains(&(entry.index() as u32)) {
                        own.push(entry.index() as u32);
                        entry.or_insert((phrase, 0)).1 += 1;
                    }
                }
            }
        }
        let descriptions =
            (0..background.len() as u32).map(|own| proteins.entry(own).description.to_lowercase());
        Self { all, of_protein, descriptions: descriptions.collect() }
    }

    /// A phrase, and the number of proteins that have it.
    pub fn get(&self, phrase: usize) -> (&str, usize) {
        (&self.all[phrase].0, self.all[phrase].1)
    }

    /// Whether a quarter of a module's descriptions, if it has any, use a word of this name.
    pub fn bear_out(&self, module: &[u32], name: &str) -> bool {
        let name = name.to_lowercase();
        let words = name.split(|letter: char| !letter.is_alphabetic());
        let stems: Vec<&str> =
            words.filter(|word| word.len() > 3 && !COMMON_WORDS.contains(word)).map(stem).collect();
        let described = module
            .iter()
            .map(|&own| &self.descriptions[own as usize])
            .filter(|own| !own.is_empty());
        4 * described.clone().filter(|text| stems.iter().any(|own| text.contains(own))).count()
            >= described.count()
    }

    /// The phrase whose proteins best match the module's, if they fit it well. Words
    /// that the labels above it, `said`, do not have count in its favour.
    pub fn best(&self, module: &[u32], said: &str) -> Option<&str> {
        let mut shared = Map::<u32, usize>::default();
        module
            .iter()
            .flat_map(|&protein| &self.of_protein[protein as usize])
            .for_each(|&phrase| *shared.entry(phrase).or_default() += 1);
        let said = said.to_lowercase();
        let is_new = |word: &&str| !said.contains(stem(word));
        let candidates = shared
            .into_iter()
            .filter(|&(_, proteins)| super::label::is_common(proteins, module.len()));
        let scored = candidates.filter_map(|(phrase, proteins)| {
            let (lower, (spelling, size)) = self.all.get_index(phrase as usize)?;
            let (fit, new) = (
                2.0 * proteins as f64 / (module.len() + size) as f64,
                lower.split(' ').filter(is_new).count(),
            );
            let novelty = new as f64 / lower.split(' ').count() as f64;
            (fit >= super::label::GOOD_FIT && new > 0).then_some((
                fit * (1.0 + novelty),
                lower.len(),
                spelling.as_str(),
            ))
        });
        scored.rev().max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|found| found.2)
    }
}
