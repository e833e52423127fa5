//! One protein of a genome.

use itertools::Itertools;

use crate::data::names::accession;
use crate::text::clip;

/// Where a gene lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Locus {
    /// An index into the genome's contigs.
    pub contig: u32,
    /// Its first base.
    pub start: i64,
    /// Its last base, which lies past the end of the contig if the gene spans the origin.
    pub end: i64,
    /// Whether it is on the forward strand.
    pub forward: bool,
}

/// One protein.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Protein {
    /// The id as the input spells it.
    pub full_id: String,
    /// The gene name, or nothing.
    pub name: String,
    /// What it does, or nothing.
    pub description: String,
    /// Its distinct families, sorted.
    pub families: Vec<String>,
    /// Indices into the genome's terms.
    pub terms: Vec<u32>,
    /// Other names that it goes by.
    pub aliases: Vec<String>,
    /// Where its gene lies, if that is known. Identical copies are one protein with several loci.
    pub loci: Vec<Locus>,
    /// Its amino acids, or nothing.
    pub sequence: Vec<u8>,
}

impl Protein {
    /// The id that tables show.
    pub fn id(&self) -> &str {
        accession(&self.full_id)
    }

    /// The gene name, or else the id.
    pub fn display(&self) -> &str {
        if self.name.is_empty() { self.id() } else { &self.name }
    }

    /// Its id with its other names and its description, for people to recognise it by.
    pub fn introduction(&self) -> String {
        let entry_name = self.full_id.rsplit('|').next().unwrap_or_default();
        let others = [self.name.as_str(), entry_name];
        let others = others.iter().filter(|name| !self.id().ends_with(**name)).join(", ");
        let mut text = clip(self.id(), 60);
        text.extend((!others.is_empty()).then(|| format!(" ({})", clip(&others, 60))));
        text.extend(
            (!self.description.is_empty()).then(|| format!(", {}", clip(&self.description, 80))),
        );
        text
    }

    /// Sorts what readers have gathered, and drops repeats.
    pub(crate) fn sort_families_and_terms(&mut self) {
        self.families.sort_unstable();
        self.families.dedup();
        self.terms.sort_unstable();
        self.terms.dedup();
    }

    /// Whether neither its name nor its description says anything of a function.
    pub fn is_uncharacterised(&self) -> bool {
        !self.is_named() && !self.is_described()
    }

    /// Bacterial genes keep a provisional name such as `yahB` until a function is found.
    pub(crate) fn is_named(&self) -> bool {
        !matches!(self.name.as_bytes(), [] | [b'y' | b'Y', _, _, _])
    }

    /// Whether its description says something of a function.
    pub(crate) fn is_described(&self) -> bool {
        says_function(&self.description)
    }
}

/// Whether a description says something of a function.
pub(crate) fn says_function(description: &str) -> bool {
    const VAGUE: [&str; 10] = [
        "predicted coding region",
        "unannotated protein",
        "unknown function",
        "function unknown",
        "uncharacteri",
        "hypothetical",
        "conserved in bacteria",
        "conserved protein",
        "psort location",
        "non supervised orthologous group",
    ];
    let description = description.to_lowercase();
    !description.is_empty() && !VAGUE.iter().any(|words| description.contains(words))
}
