//! Finding the protein that a user asks about.

use itertools::Itertools;

use super::sequences::FEWEST_ORTHOLOGS;
use super::{Model, Profiles};
use crate::data::family::FamilyKind;
use crate::data::genome::sequence::letters;
use crate::data::genome::{Genome, Protein};
use crate::data::names::{Match, Rank};
use crate::text::{clip, examples, quoted};
use crate::{Error, Result};

/// A piece of a sequence this long finds its protein.
const SHORTEST_PEPTIDE: usize = 10;

/// The protein of this id, gene name or family, and its profile.
pub(super) fn locate(
    name: &str,
    model: &Model,
    proteome: &Genome,
    covered: &Profiles,
) -> Result<(u32, u32)> {
    let protein = find(name, proteome)?;
    let profile = covered.of_protein[protein as usize]
        .ok_or_else(|| uncovered(name, protein, model, proteome))?;
    Ok((protein, profile))
}

/// The protein of this id, gene name or family, or that holds this piece of sequence.
pub(super) fn find(name: &str, proteome: &Genome) -> Result<u32> {
    let (name, mut names) = (name.trim(), proteome.names());
    if names.find(name) == Match::Missing {
        for (protein, index) in proteome.proteins.iter().zip(0..) {
            protein
                .families
                .iter()
                .filter(|family| family.eq_ignore_ascii_case(name))
                .for_each(|family| names.alias(index, family, Rank::Synonym));
        }
    }
    if names.find(name) == Match::Missing && name.len() >= SHORTEST_PEPTIDE {
        let peptide = letters(name.as_bytes());
        let holds = |own: &(&Protein, u32)| {
            peptide.len() >= SHORTEST_PEPTIDE
                && memchr::memmem::find(&own.0.sequence, &peptide).is_some()
        };
        proteome
            .proteins
            .iter()
            .zip(0..)
            .filter(holds)
            .for_each(|own| names.alias(own.1, name, Rank::Synonym));
    }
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
    Err(Error::Query(match names.find(name) {
        Match::One(protein) => return Ok(protein),
        Match::Several(proteins) => format!(
            "{origin}: {query} names several proteins: {}; give one of these ids",
            list(proteins)
        ),
        Match::Missing => match &names.suggestions(name)[..] {
            [] => format!(
                "{origin}: no protein is called {query}; give an id such as {}, or add \
                 gene names with `names`.{unlisted}",
                examples(proteome.ids().iter())
            ),
            near => format!(
                "{origin}: no protein is called {query}; did you mean {}?{unlisted}",
                list(near)
            ),
        },
    }))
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
