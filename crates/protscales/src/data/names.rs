//! Finding a protein by any of its names.

use itertools::Itertools;

use crate::table::Levels;
use crate::{Map, Set};

/// How strongly a name belongs to a protein. The stronger claim wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The protein's id.
    Id,
    /// Its main gene name.
    Primary,
    /// Any other name.
    Synonym,
}

/// What is known of one id.
#[derive(Debug, Clone, Default)]
pub struct Entry {
    /// The main gene name, or nothing.
    pub name: String,
    /// What the protein does, or nothing.
    pub description: String,
    /// All of its names.
    pub aliases: Vec<String>,
}

/// The proteins that a name can mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Match<'a> {
    /// Exactly one.
    One(u32),
    /// Several, with equal claims.
    Several(&'a [u32]),
    /// None.
    Missing,
}

impl Match<'_> {
    /// The protein, if there is exactly one.
    pub fn one(self) -> Option<u32> {
        if let Self::One(index) = self { Some(index) } else { None }
    }
}

/// Protein ids and their other names, in any letter case.
#[derive(Debug, Clone, Default)]
pub struct Names {
    ids: Set<String>,
    entries: Vec<Entry>,
    owners: Map<String, (Rank, Vec<u32>)>,
}

/// Reduces a UniProt FASTA id such as `sp|P04949|FLIC_ECOLI` to its accession.
pub fn accession(id: &str) -> &str {
    match id.split('|').collect_array() {
        Some(["sp" | "tr" | "SP" | "TR", accession, _]) => accession,
        _ => id,
    }
}

/// A STRING id without its `511145.` prefix.
#[inline]
pub(crate) fn without_taxon(id: &str) -> &str {
    let digits = id.bytes().take_while(u8::is_ascii_digit).count();
    id[digits..].strip_prefix('.').filter(|_| digits > 0).unwrap_or(id)
}

/// Whether a name is written as bacterial genes are, such as `motA`.
pub fn is_gene_name(name: &str) -> bool {
    matches!(name.as_bytes(), [b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', b'A'..=b'Z'])
}

impl Names {
    /// Adds an id, unless it is there, and returns its index.
    pub fn add(&mut self, id: &str) -> u32 {
        if let Some(index) = self.ids.get_index_of(id) {
            return index as u32;
        }
        let index = self.ids.insert_full(id.into()).0 as u32;
        self.entries.push(Entry::default());
        self.alias(index, id, Rank::Id);
        index
    }

    /// The same proteins in the order of their ids, whatever the order of the file's rows.
    #[must_use]
    pub fn sorted(self) -> Self {
        let all = self.ids.into_iter().zip(self.entries).zip(0_usize..);
        let sorted = all.sorted_unstable_by(|a, b| a.0.0.cmp(&b.0.0)).collect_vec();
        let mut places = vec![0; sorted.len()];
        sorted.iter().zip(0..).for_each(|(protein, place)| places[protein.1] = place);
        let mut owners = self.owners;
        for (_, proteins) in owners.values_mut() {
            proteins.iter_mut().for_each(|protein| *protein = places[*protein as usize]);
            proteins.sort_unstable();
        }
        let (ids, entries) = sorted.into_iter().map(|protein| protein.0).unzip();
        Self { ids, entries, owners }
    }

    /// Adds the names of another table to the proteins that they belong to, and its other proteins.
    #[must_use]
    pub fn merged(mut self, other: &Self) -> Self {
        let find = |(id, entry): (&String, &Entry)| self.find_any(id, &entry.aliases, &entry.name);
        let found = other.ids.iter().zip(&other.entries).map(find).collect_vec();
        for ((id, entry), known) in other.ids.iter().zip(&other.entries).zip(found) {
            let index = known.unwrap_or_else(|| self.add(id));
            let is_named = !self.entry(index).name.is_empty();
            self.alias(index, &entry.name, if is_named { Rank::Synonym } else { Rank::Primary });
            entry.aliases.iter().for_each(|alias| self.alias(index, alias, Rank::Synonym));
            self.describe(index, &entry.description);
        }
        self.sorted()
    }

    /// Gives a protein one more name. Empty names are ignored.
    pub fn alias(&mut self, index: u32, name: &str, rank: Rank) {
        if name.is_empty() {
            return;
        }
        let entry = &mut self.entries[index as usize];
        if rank == Rank::Primary && entry.name.is_empty() {
            entry.name = name.into();
        }
        let (best, owners) = self.owners.entry(name.to_lowercase()).or_insert((rank, Vec::new()));
        if rank < *best {
            (*best, *owners) = (rank, Vec::new());
        }
        // A name that a few proteins share is as ambiguous as one that thousands do.
        if rank == *best && owners.len() < 50 && !owners.contains(&index) {
            owners.push(index);
            entry.aliases.push(name.into());
        }
    }

    /// Says what a protein does, unless that is known.
    pub fn describe(&mut self, index: u32, description: &str) {
        let entry = &mut self.entries[index as usize];
        if entry.description.is_empty() {
            entry.description = description.into();
        }
    }

    /// The proteins that `name` can mean. A STRING taxon prefix or a version suffix may be present.
    pub fn find(&self, name: &str) -> Match<'_> {
        let name = accession(name);
        if let Some(index) = self.ids.get_index_of(name) {
            return Match::One(index as u32);
        }
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        let lower = name.to_lowercase();
        let without_version =
            lower.rsplit_once('.').filter(|parts| is_number(parts.1)).map(|parts| parts.0);
        // NCBI's FASTA of coding sequences calls a protein `lcl|CONTIG_prot_ACCESSION_NUMBER`.
        let of_coding_sequence =
            lower.split_once("_prot_").and_then(|parts| Some(parts.1.rsplit_once('_')?.0));
        // Its annotation pipeline calls one `gnl|DATABASE|LOCUS_TAG`.
        let of_pipeline = lower.strip_prefix("gnl|").and_then(|rest| rest.rsplit('|').next());
        let mut spellings = [
            Some(lower.as_str()),
            Some(without_taxon(&lower)),
            without_version,
            of_coding_sequence,
            of_pipeline,
        ]
        .into_iter()
        .flatten();
        match spellings
            .find_map(|spelling| self.owners.get(spelling))
            .map(|found| found.1.as_slice())
        {
            Some(&[index]) => Match::One(index),
            Some(several) => Match::Several(several),
            None => Match::Missing,
        }
    }

    /// The one protein that an id means, or else one of its aliases, or else its gene name. That is
    /// the weakest link, since annotators take it from a relative and tables disagree on it.
    pub(crate) fn find_any(&self, id: &str, aliases: &[String], name: &str) -> Option<u32> {
        let aliases = aliases.iter().map(String::as_str).filter(|&alias| alias != name);
        [id].into_iter().chain(aliases).chain([name]).find_map(|own| self.find(own).one())
    }

    /// Up to five proteins with a name that starts with `name`, or is spelled nearly like it.
    pub fn suggestions(&self, name: &str) -> Vec<u32> {
        let name: String = name.to_lowercase().chars().take(100).collect();
        let distances = self.owners.iter().map(|(known, (_, owners))| {
            (
                if known.starts_with(&name) && name.len() > 2 {
                    0
                } else {
                    strsim::osa_distance(known, &name)
                },
                known,
                owners[0],
            )
        });
        let near = distances.filter(|found| found.0 <= 1 + name.len() / 5).sorted();
        near.map(|found| found.2).unique().take(5).collect()
    }

    /// The number of proteins.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are no proteins.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// One protein's id.
    pub fn id(&self, index: u32) -> &str {
        &self.ids[index as usize]
    }

    /// One protein's gene name, or else its id.
    pub fn display(&self, index: u32) -> &str {
        let name = &self.entry(index).name;
        if name.is_empty() { self.id(index) } else { name }
    }

    /// What is known of one protein.
    pub fn entry(&self, index: u32) -> &Entry {
        &self.entries[index as usize]
    }

    /// All ids.
    pub fn ids(&self) -> Levels {
        self.ids.iter().cloned().collect()
    }

    /// All gene names, empty where there is none.
    pub fn gene_names(&self) -> Levels {
        self.entries.iter().map(|entry| entry.name.clone()).collect()
    }

    /// Looks up the labels of a file. Fails if none matches; the note says what did not.
    pub fn match_all<'a>(
        &self,
        origin: &str,
        labels: impl IntoIterator<Item = &'a String>,
    ) -> crate::Result<Matched> {
        let mut matched = Matched::default();
        for label in labels {
            let found = self.find(label);
            match found {
                Match::One(_) => {}
                Match::Several(_) => matched.ambiguous.push(label.clone()),
                Match::Missing => matched.missing.push(label.clone()),
            }
            matched.indices.push(found.one());
        }
        if matched.found() == 0 {
            let message =
                format!("{}; give a table that links the two with `names`", matched.describe(self));
            return Err(crate::Error::input(origin, message));
        }
        Ok(matched)
    }
}

/// How the labels of one file matched.
#[derive(Debug, Clone, Default)]
pub struct Matched {
    /// For each label, its protein.
    pub indices: Vec<Option<u32>>,
    /// Labels that several proteins have.
    pub ambiguous: Vec<String>,
    /// Labels that no protein has.
    pub missing: Vec<String>,
}

impl Matched {
    /// The number of labels that matched.
    pub fn found(&self) -> usize {
        self.indices.len() - self.ambiguous.len() - self.missing.len()
    }

    /// The share that matched, with examples from both sides.
    pub fn describe(&self, names: &Names) -> String {
        use crate::text::{examples, share};
        let mut text = format!("{} ids match", share(self.found(), self.indices.len()));
        if !self.ambiguous.is_empty() {
            text += &format!(
                "; {} are ambiguous ({})",
                self.ambiguous.len(),
                examples(&self.ambiguous)
            );
        }
        if !self.missing.is_empty() {
            let (theirs, ours) = (examples(&self.missing), examples(&names.ids));
            text += &format!(
                "; {} are unknown ({theirs}; known ids look like {ours})",
                self.missing.len()
            );
        }
        text
    }

    /// Notes what did not match, if anything, and returns each label's protein.
    pub fn noted(self, origin: &str, names: &Names, run: &crate::Run) -> Vec<Option<u32>> {
        if self.found() < self.indices.len() {
            run.note(format!("{origin}: {}", self.describe(names)));
        }
        self.indices
    }
}
