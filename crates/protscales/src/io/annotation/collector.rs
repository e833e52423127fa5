//! Gathers the proteins of one genome from the rows of its annotation.

use std::hash::{BuildHasher, Hash};

use crate::data::family::{FamilyKind, canonical};
use crate::data::genome::{Contig, Genome, Locus, Protein};
use crate::data::names::accession;
use crate::io::row::{Row, is_missing};
use crate::io::rows::{Fate, Rows};
use crate::io::source::Source;
use crate::text::quoted;
use crate::{Error, Map, Result, Set, limits};

/// Passes over the rows, and says which kind of families it found.
pub(in crate::io) type Reader = fn(&mut Rows, &mut Collector) -> Result<FamilyKind>;

const JOINED: &str = "the file seems to join several genomes or runs; give each a file of its own";

/// A protein, and where its rows are.
struct Entry {
    /// Boxed, since entries move whenever the map grows.
    protein: Box<Protein>,
    first_line: u64,
    last_line: u64,
    /// A hash of what all rows of one protein have in common.
    fingerprint: Option<u64>,
}

pub(in crate::io) struct Collector<'a> {
    /// The families to read, if the format offers a choice.
    pub wanted: Option<&'a FamilyKind>,
    /// Whether ids, terms, descriptions and an order are needed, which counting can do without.
    pub details: bool,
    pub genome: String,
    entries: Map<String, Entry>,
    terms: Set<String>,
    contigs: Set<String>,
}

/// A row that was added to a protein.
#[derive(Clone, Copy)]
pub(super) struct Added {
    index: usize,
    is_first: bool,
}

impl Added {
    /// Its fate in a format that gives each protein one row.
    pub fn once(self) -> Fate {
        if self.is_first { Fate::Used } else { Fate::Dropped(REPEATED) }
    }
}

pub(super) const REPEATED: &str = "repeated row";
pub(super) const NO_ID: Fate = Fate::Dropped("no protein id");

impl<'a> Collector<'a> {
    pub fn new(source: &Source, wanted: Option<&'a FamilyKind>, details: bool) -> Self {
        Self {
            wanted,
            details,
            genome: source.stem(),
            entries: Map::default(),
            terms: Set::default(),
            contigs: Set::default(),
        }
    }

    /// Adds families to a protein, which is made if new. `None` if the id is missing.
    pub(super) fn add<'f>(
        &mut self,
        row: &Row,
        id: &str,
        families: impl IntoIterator<Item = &'f str>,
    ) -> Result<Option<Added>> {
        if is_missing(id) {
            return Ok(None);
        }
        let (known, line) = (self.entries.len(), row.line);
        if known > limits::PROTEINS {
            limits::at_most(limits::PROTEINS, known, "proteins", row.file())?;
        }
        let slot = self.entries.entry(accession(id).into());
        let index = slot.index();
        let entry = slot.or_insert_with(|| Entry {
            protein: Box::new(Protein {
                full_id: if self.details { id.into() } else { String::new() },
                ..Protein::default()
            }),
            first_line: line,
            last_line: line,
            fingerprint: None,
        });
        entry.last_line = line;
        let families = families.into_iter().filter(|family| !is_missing(family));
        entry.protein.families.extend(families.map(|family| canonical(family).into_owned()));
        Ok(Some(Added { index, is_first: index == known }))
    }

    /// Refuses an id that stands for two proteins. `facts` must be equal in all rows of one protein.
    pub(super) fn identify(&mut self, added: Added, row: &Row, facts: impl Hash) -> Result<()> {
        let own = foldhash::fast::FixedState::default().hash_one(facts);
        let (id, entry) = self.entries.get_index_mut(added.index).expect("it was added");
        if *entry.fingerprint.get_or_insert(own) == own {
            return Ok(());
        }
        let (id, line) = (quoted(id), entry.first_line);
        Err(row.error(format!("{id} is another protein on line {line}; {JOINED}")))
    }

    /// Adds details to a protein. Of several names or descriptions, the first in the alphabet
    /// stays, whatever the order of the rows.
    pub(super) fn describe<T: AsRef<str>>(
        &mut self,
        added: Added,
        name: &str,
        description: &str,
        terms: impl IntoIterator<Item = T>,
    ) {
        if !self.details {
            return;
        }
        // KEGG ends a definition with its EC numbers.
        let description = description.split(" [EC:").next().unwrap_or(description);
        let protein = &mut self.entries[added.index].protein;
        for (own, given) in [(&mut protein.name, name), (&mut protein.description, description)] {
            if own.is_empty() || !given.is_empty() && given < own.as_str() {
                given.clone_into(own);
            }
        }
        protein
            .terms
            .extend(terms.into_iter().map(|term| crate::intern(&mut self.terms, term.as_ref())));
    }

    /// Says where a protein's gene lies.
    pub(super) fn place(&mut self, added: Added, contig: &str, ends: [i64; 2], forward: bool) {
        if self.details && added.is_first {
            let contig = crate::intern(&mut self.contigs, contig);
            // Bakta writes a gene across the origin with its end before its start.
            let locus = Locus { contig, start: ends[0], end: ends[1].max(ends[0]), forward };
            self.entries[added.index].protein.loci.push(locus);
        }
    }

    /// The proteins so far.
    pub(super) fn proteins(&mut self) -> impl Iterator<Item = &mut Protein> {
        self.entries.values_mut().map(|entry| &mut *entry.protein)
    }

    /// The wanted kind of family if the format offers it, or else its first.
    pub(super) fn pick(&self, rows: &Rows, offered: &[FamilyKind]) -> Result<FamilyKind> {
        pick(rows, self.wanted, offered)
    }

    /// Where files were joined with their headers, no id may stand in two of the parts. A header
    /// that is only repeated, as at the top of each page, can split the rows of one protein.
    fn refuse_joined_genomes(&self, rows: &Rows) -> Result<()> {
        let headers = &rows.tally.repeated_headers;
        let part = |line: u64| headers.partition_point(|&header| header < line);
        let mut split =
            self.entries.iter().filter(|(_, own)| part(own.first_line) != part(own.last_line));
        let Some((id, entry)) = split.nth(headers.len()).filter(|_| !headers.is_empty()) else {
            return Ok(());
        };
        Err(Error::input(
            format_args!("{}, line {}", rows.source, entry.last_line),
            format!(
                "{} is also on line {}, under another header; {JOINED}",
                quoted(id),
                entry.first_line
            ),
        ))
    }

    /// Reads all rows with `read`, and records the input.
    pub fn read(
        mut self,
        mut rows: Rows,
        read: impl FnOnce(&mut Rows, &mut Self) -> Result<FamilyKind>,
    ) -> Result<Genome> {
        let (family_kind, origin) = (read(&mut rows, &mut self)?, rows.source.to_string());
        limits::at_most(limits::PROTEINS, self.entries.len(), "proteins", &origin)?;
        if !rows.tally.dropped.contains_key(REPEATED) {
            self.refuse_joined_genomes(&rows)?;
        }
        rows.finish()?;
        if self.details {
            self.entries.sort_unstable_keys();
        }
        let mut proteins: Vec<Protein> =
            self.entries.into_values().map(|entry| *entry.protein).collect();
        proteins.iter_mut().for_each(Protein::sort_families_and_terms);
        Ok(Genome {
            name: self.genome,
            origin,
            family_kind,
            proteins,
            terms: self.terms,
            contigs: vec![Contig::default(); self.contigs.len()],
            ..Genome::default()
        })
    }
}

/// The error for a file that lacks the families that the model or the user asks for.
pub(in crate::io) fn mismatch(source: &Source, wanted: &FamilyKind, found: &str) -> Error {
    let remedy = "annotate it as the model's genomes were, or fit a model of its own families \
         with `scales fit`";
    Error::input(source, format!("it holds {found}, but {wanted} are needed; {remedy}"))
}

/// The wanted kind of family if a format offers it, or else its first.
pub(super) fn pick(
    rows: &Rows,
    wanted: Option<&FamilyKind>,
    offered: &[FamilyKind],
) -> Result<FamilyKind> {
    let Some(wanted) = wanted else { return Ok(offered[0].clone()) };
    offered.iter().find(|found| wanted.accepts(found)).cloned().ok_or_else(|| {
        let offered: Vec<String> = offered.iter().map(FamilyKind::to_string).collect();
        mismatch(rows.source, wanted, &offered.join(" or "))
    })
}
