//! Finding the proteins that a user asks about.

use itertools::Itertools;
use serde::Serialize;

use super::Model;
use super::sequences::FEWEST_ORTHOLOGS;
use crate::data::family::{FamilyKind, canonical};
use crate::data::genome::sequence::letters;
use crate::data::genome::{Genome, Protein};
use crate::data::names::{Match, Names};
use crate::text::{clip, examples, quoted};
use crate::{Error, Result};

/// A piece of a sequence this long finds its protein.
const SHORTEST_PEPTIDE: usize = 10;

/// What a user asks about: ids, gene names, families or pieces of sequence.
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

impl Queries {
    /// Whether nothing is asked about.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub(super) fn find(&self, model: &Model, genome: &Genome) -> Result<Vec<Query>> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        let names = genome.names();
        self.names.iter().map(|name| self.find_one(name, &names, model, genome)).collect()
    }

    fn find_one(&self, name: &str, names: &Names, model: &Model, genome: &Genome) -> Result<Query> {
        let having = |test: &dyn Fn(&Protein) -> bool| {
            genome.proteins.iter().positions(test).map(|own| own as u32).collect_vec()
        };
        let (id, peptide) = (canonical(name), letters(name.as_bytes()));
        let mut family = None;
        let proteins = match names.find(name) {
            Match::One(protein) => vec![protein],
            Match::Several(proteins) if self.may_vary => proteins.into(),
            Match::Several(proteins) => return Err(not_found(name, proteins, names, genome)),
            Match::Missing => {
                family = model
                    .families()
                    .iter()
                    .position(|own| own.eq_ignore_ascii_case(&id))
                    .map(|own| own as u32);
                let copies = having(&|own| {
                    own.families.iter().any(|family| family.eq_ignore_ascii_case(&id))
                });
                match copies.is_empty() && peptide.len() >= SHORTEST_PEPTIDE {
                    true => having(&|own| memchr::memmem::find(&own.sequence, &peptide).is_some()),
                    false => copies,
                }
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

/// The error for a name of several proteins, or of none.
fn not_found(name: &str, several: &[u32], names: &Names, proteome: &Genome) -> Error {
    let list = |proteins: &[u32]| {
        let show = |&protein: &u32| {
            let protein = &proteome.proteins[protein as usize];
            let others =
                [protein.name.as_str(), protein.full_id.rsplit('|').next().unwrap_or_default()];
            match others
                .iter()
                .filter(|name| !name.is_empty() && **name != protein.id())
                .join(", ")
                .as_str()
            {
                "" => clip(protein.id(), 60),
                others => format!("{} ({})", clip(protein.id(), 60), clip(others, 60)),
            }
        };
        proteins.iter().map(show).join(", ")
    };
    let (query, origin) = (quoted(name), &proteome.origin);
    let unlisted = match () {
        () if proteome.has_sequences() => {
            " Ten amino acids or more of its sequence also find a protein."
        }
        () if proteome.has_coordinates() => "",
        () => " A gene that the annotation lacks needs the genome's file in `gff`.",
    };
    Error::Query(match (several, &names.suggestions(name)[..]) {
        ([], []) => format!(
            "{origin}: no protein is called {query}; give an id such as {}, or add gene names with `names`.{unlisted}",
            examples(proteome.ids().iter())
        ),
        ([], near) => format!(
            "{origin}: no protein is called {query}; did you mean {}?{unlisted}",
            list(near)
        ),
        _ => format!(
            "{origin}: {query} names several proteins: {}; give one of these ids",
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
    Error::Query(format!(
        "{}: {} {cause}, so the model knows nothing of it; only gene order can find its partners, in `scales predict` with `gff`. {remedy}",
        proteome.origin,
        quoted(name)
    ))
}
