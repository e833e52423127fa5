//! Tables that list the proteins of many genomes: all of their counts, or one of the genomes.

use std::hash::BuildHasher;

use super::collector::{Collector, NO_ID};
use crate::data::counts::{Counts, GenomeCounts};
use crate::data::family::{FamilyKind, canonical};
use crate::io::row::{Row, is_missing};
use crate::io::rows::{Fate, Rows};
use crate::text::{examples, quoted, thousands};
use crate::{Map, Result, Set};

/// One protein of a table.
#[derive(Debug, Default)]
pub(in crate::io) struct Entry<'a> {
    pub genome: &'a str,
    pub protein: &'a str,
    pub families: Vec<&'a str>,
    pub description: &'a str,
    /// Its contig, its first and last base, and whether it is on the forward strand.
    pub place: Option<(&'a str, [i64; 2], bool)>,
}

/// Takes a protein, and says what became of it.
pub(in crate::io) type Visit<'v> = &'v mut dyn FnMut(&Row, Entry) -> Result<Fate>;
/// Passes over the rows, and says which kind of families it found.
pub(in crate::io) type Reader = fn(&mut Rows, Option<&FamilyKind>, Visit) -> Result<FamilyKind>;

const REPEATED: Fate = Fate::Dropped(super::collector::REPEATED);

/// Collects the genome that `genome` names, or the only one.
pub(super) fn pick(rows: &mut Rows, collector: &mut Collector, read: Reader) -> Result<FamilyKind> {
    let (asked, mut genomes, mut taken) = (rows.source.option("genome"), Set::default(), None);
    let mut seen = Set::<String>::default();
    let kind = read(rows, collector.wanted, &mut |row, entry| {
        let index = crate::intern(&mut genomes, entry.genome);
        if !asked.map_or(index == 0, |name| name.eq_ignore_ascii_case(entry.genome)) {
            return Ok(Fate::Skipped);
        }
        taken = Some(index as usize);
        if !seen.insert(entry.protein.into()) {
            return Ok(REPEATED);
        }
        let Some(added) = collector.add(row, entry.protein, entry.families)? else {
            return Ok(NO_ID);
        };
        collector.describe(added, "", entry.description, None::<&str>);
        entry.place.into_iter().for_each(|own| collector.place(added, own.0, own.1, own.2));
        Ok(Fate::Used)
    })?;
    let problem = match (asked, taken) {
        (None, _) if genomes.len() > 1 => format!("it holds {} genomes", thousands(genomes.len())),
        (Some(name), None) => format!("it has no genome {}", quoted(name)),
        _ => {
            taken.into_iter().for_each(|index| collector.genome = genomes[index].clone());
            return Ok(kind);
        }
    };
    Err(rows.error(format!("{problem}; choose one with `genome`, such as {}", examples(&genomes))))
}

/// The counts of all of a table's genomes.
pub(in crate::io) fn count(
    mut rows: Rows,
    wanted: Option<&FamilyKind>,
    read: Reader,
) -> Result<Counts> {
    let (mut names, mut families) = (Set::default(), Set::default());
    let (mut tallies, mut seen) = (Vec::<Map<u32, u16>>::new(), Set::default());
    let family_kind = read(&mut rows, wanted, &mut |_, entry| {
        if is_missing(entry.protein) {
            return Ok(NO_ID);
        }
        let genome = crate::intern(&mut names, entry.genome) as usize;
        tallies.resize_with(names.len(), Map::default);
        // A hash takes a tenth of the memory of an id.
        if !seen.insert(foldhash::quality::FixedState::default().hash_one((genome, entry.protein)))
        {
            return Ok(REPEATED);
        }
        let own = entry.families.iter().map(|id| crate::intern(&mut families, &canonical(id)));
        for family in itertools::Itertools::unique(own) {
            let count = tallies[genome].entry(family).or_default();
            *count = count.saturating_add(1);
        }
        Ok(Fate::Used)
    })?;
    let origin = rows.source.to_string();
    rows.finish()?;
    let genomes = tallies.into_iter().map(|tally| {
        let (families, counts) = tally.into_iter().unzip();
        GenomeCounts { families, counts }
    });
    let (names, families) = (Vec::from_iter(names), Vec::from_iter(families));
    Ok(Counts { family_kind, ..Counts::new(&origin, names, &families, genomes.collect())? })
}
