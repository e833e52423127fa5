//! Finding the proteins that a user asks about.

use itertools::Itertools;
use serde::Serialize;

use super::Model;
use super::sequences::FEWEST_ORTHOLOGS;
use crate::data::family::{FamilyKind, canonical};
use crate::data::genome::sequence::letters;
use crate::data::genome::{Genome, Protein};
use crate::data::names::{Match, Names};
use crate::text::{clip, examples, quoted, thousands};
use crate::{Error, Result, Set};

/// The proteins that an error lists.
const MOST_CANDIDATES: usize = 12;
/// A piece of a sequence this long finds its protein.
const SHORTEST_PEPTIDE: usize = 10;

/// What a user asks about: ids, gene names, products, families or pieces of sequence.
#[derive(Debug, Clone, Default)]
pub struct Queries {
    /// As they were given.
    pub names: Vec<String>,
    /// Whether a name may mean several proteins or none, as a family always may. That is a result
    /// among many genomes, and a mistake in one.
    pub may_vary: bool,
}

impl From<&str> for Queries {
    fn from(name: &str) -> Self {
        vec![name.to_string()].into()
    }
}

impl From<Vec<String>> for Queries {
    fn from(names: Vec<String>) -> Self {
        Self {
            names: names.iter().map(|name| name.trim().to_string()).unique().collect(),
            may_vary: false,
        }
    }
}

/// Records hold nothing, one name, or a list.
impl Serialize for Queries {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        match &self.names[..] {
            [] | [_] => self.names.first().serialize(serializer),
            several => several.serialize(serializer),
        }
    }
}

/// What one name stands for in a genome.
#[derive(Debug, Clone, PartialEq)]
pub struct Query {
    /// What results call it.
    pub name: String,
    /// Its proteins: one, the copies of a family, or none.
    pub proteins: Vec<u32>,
    /// The model's family, if the name is of one.
    pub family: Option<u32>,
}

/// The proteins of some queries, each once.
pub(crate) fn proteins_of(queries: &[Query]) -> Vec<u32> {
    queries.iter().flat_map(|query| &query.proteins).copied().unique().collect()
}

impl Queries {
    /// Whether nothing is asked about.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Fails if a name means nothing in a genome, which can be told before any search for its families.
    pub(crate) fn check(&self, genome: &Genome) -> Result<()> {
        let mut others =
            self.names.iter().filter(|name| FamilyKind::of(&canonical(name)) == FamilyKind::Other);
        others.try_for_each(|name| {
            self.find_one(name, &genome.names(), &Set::default(), genome).map(drop)
        })
    }

    pub(super) fn find(&self, model: &Model, genome: &Genome) -> Result<Vec<Query>> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        let names = genome.names();
        self.names
            .iter()
            .map(|name| self.find_one(name, &names, model.families(), genome))
            .collect()
    }

    fn find_one(
        &self,
        name: &str,
        names: &Names,
        families: &Set<String>,
        genome: &Genome,
    ) -> Result<Query> {
        let having = |test: &dyn Fn(&Protein) -> bool| {
            genome.proteins.iter().positions(test).map(|own| own as u32).collect_vec()
        };
        let (id, peptide) = (canonical(name), letters(name.as_bytes()));
        let is_versioned = |own: &str| {
            own.rsplit_once('.').is_some_and(|(stem, version)| {
                stem.eq_ignore_ascii_case(name) && version.parse::<u8>().is_ok()
            })
        };
        let mut family = None;
        let proteins = match names.find(name) {
            Match::One(protein) => vec![protein],
            Match::Several(proteins) if self.may_vary => proteins.into(),
            Match::Several(proteins) => return Err(not_found(name, proteins, names, genome)),
            Match::Missing => {
                family = families
                    .iter()
                    .position(|own| own.eq_ignore_ascii_case(&id))
                    .map(|own| own as u32);
                let copies = having(&|own| {
                    own.families.iter().any(|family| family.eq_ignore_ascii_case(&id))
                });
                let by_peptide = having(&|own| {
                    peptide.len() >= SHORTEST_PEPTIDE
                        && memchr::memmem::find(&own.sequence, &peptide).is_some()
                });
                let mut by_other_name = having(&|own| {
                    is_versioned(own.id())
                        || own.aliases.iter().any(|own| is_versioned(own))
                        || own.is_described() && own.description.eq_ignore_ascii_case(name)
                });
                if by_other_name.len() > 1 && !self.may_vary {
                    by_other_name.clear();
                }
                [copies, by_peptide, by_other_name]
                    .into_iter()
                    .find(|found| !found.is_empty())
                    .unwrap_or_default()
            }
        };
        let name = match proteins[..] {
            [] if family.is_none() && !self.may_vary => {
                return Err(not_found(name, &[], names, genome));
            }
            [only] => genome.proteins[only as usize].display().into(),
            _ => clip(&id, 60),
        };
        Ok(Query { name, proteins, family })
    }
}

/// The proteins whose descriptions have all words of a text. They are only offered, since "FliC
/// chaperone" is not FliC.
fn described_by(text: &str, genome: &Genome) -> Vec<u32> {
    let words = |text: &str| {
        let all = text.split(|letter: char| !letter.is_alphanumeric());
        all.filter(|word| !word.is_empty()).map(str::to_lowercase).collect::<Set<_>>()
    };
    let wanted = words(text);
    let fits = |own: &Protein| !wanted.is_empty() && wanted.is_subset(&words(&own.description));
    genome.proteins.iter().positions(fits).map(|own| own as u32).collect()
}

/// The error for a name of several proteins, or of none.
fn not_found(name: &str, several: &[u32], names: &Names, proteome: &Genome) -> Error {
    let list = |proteins: &[u32]| {
        let shown = proteins.iter().take(MOST_CANDIDATES);
        let lines =
            shown.map(|&own| format!("\n  {}", proteome.proteins[own as usize].introduction()));
        let rest = proteins.len().saturating_sub(MOST_CANDIDATES);
        lines.chain((rest > 0).then(|| format!("\n  and {} more", thousands(rest)))).join("")
    };
    let near = described_by(name, proteome).into_iter().chain(names.suggestions(name));
    let (query, origin) = (quoted(name), &proteome.origin);
    let unlisted = match () {
        () if proteome.has_sequences() => {
            " Ten amino acids or more of its sequence also find a protein."
        }
        () if proteome.has_coordinates() => "",
        () => " A gene that the annotation lacks needs the genome's file in `gff`.",
    };
    Error::Query(match (several, &near.unique().collect_vec()[..]) {
        ([], []) => format!(
            "{origin}: no protein is called {query}; give an id such as {}, or add gene names with `names`.{unlisted}",
            examples(proteome.ids().iter())
        ),
        ([], near) => format!(
            "{origin}: no protein is called {query}.{unlisted} Did you mean one of these?{}",
            list(near)
        ),
        _ => format!(
            "{origin}: {query} names several proteins; give one of these ids:{}",
            list(several)
        ),
    })
}

/// The error for a query that no evidence reaches.
pub(super) fn uncovered(name: &str, protein: u32, model: &Model, proteome: &Genome) -> Error {
    let (families, family_kind) =
        (&proteome.proteins[protein as usize].families, model.family_kind());
    let cause = match &families[..] {
        _ if model.is_of_sequences() => format!(
            "has orthologs in fewer than {FEWEST_ORTHOLOGS} of the references, or in under one in a hundred"
        ),
        [] => format!("is in none of the {family_kind}"),
        _ => format!(
            "is only in {}, which the model lacks as too rare or too constant",
            examples(families)
        ),
    };
    let remedy = match family_kind {
        FamilyKind::Sequence => {
            "To cover it, add genomes of its own genus and family to `references`"
        }
        _ => {
            "Its sequence can also be compared with other genomes, with `proteins` and `references`"
        }
    };
    let with_genes = if proteome.has_coordinates() { "" } else { ", if you add `gff`" };
    Error::Query(format!(
        "{}: {} {cause}, so the model knows nothing of it. `scales predict` can still find its partners by gene order{with_genes}. {remedy}",
        proteome.origin,
        quoted(name)
    ))
}
