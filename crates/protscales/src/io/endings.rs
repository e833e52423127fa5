//! What a file's name says of its content and of its genome. Names only choose among the files of a
//! folder; the reader of a chosen file goes by its content.

use super::source::Source;

pub(super) const COMPRESSIONS: [&str; 4] = ["gz", "bz2", "xz", "zst"];
/// What downloads and annotators add to a genome's name to say what a file holds.
const ROLES: [&str; 15] = [
    "genomic",
    "genes",
    "protein",
    "proteins",
    "translated",
    "cds",
    "from",
    "rna",
    "ko",
    "kos",
    "kegg",
    "kofam",
    "eggnog",
    "annotation",
    "annotations",
];

/// A kind of file that lists genes or sequences.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SequenceFile {
    /// GFF3.
    Gff,
    /// GenBank.
    GenBank,
    /// FASTA of proteins.
    Proteins,
    /// FASTA of either alphabet.
    Fasta,
    /// FASTA of contigs or genes.
    Nucleotides,
}

impl SequenceFile {
    /// A file's name without its endings, and the kind that they stand for.
    pub(super) fn split(name: &str) -> Option<(&str, Self)> {
        let (rest, ending) = name.rsplit_once('.').filter(|parts| !parts.0.is_empty())?;
        let kind = match ending.to_ascii_lowercase().as_str() {
            ending if COMPRESSIONS.contains(&ending) => return Self::split(rest),
            "gff" | "gff3" => Self::Gff,
            "gbk" | "gbff" | "gbf" | "gb" | "genbank" => Self::GenBank,
            "faa" | "pep" => Self::Proteins,
            "fa" | "fas" | "fasta" => Self::Fasta,
            "fna" | "ffn" | "fsa" => Self::Nucleotides,
            _ => return None,
        };
        Some((rest, kind))
    }

    /// The kind that a file's name stands for.
    pub fn of(source: &Source) -> Option<Self> {
        Self::split(&source.path.file_name()?.to_string_lossy()).map(|parts| parts.1)
    }
}

/// A file's stem without the words that say what it holds. Of `protein.faa`, nothing is left.
pub(super) fn without_roles(stem: &str) -> &str {
    let (rest, last) = stem.rsplit_once(['.', '_', '-']).unwrap_or(("", stem));
    let is_role = ROLES.iter().any(|role| last.eq_ignore_ascii_case(role))
        || SequenceFile::split(&format!("_.{last}")).is_some() && !rest.is_empty();
    if is_role { without_roles(rest) } else { stem }
}

/// The name of the genome that a file is of. NCBI Datasets gives each genome a folder, and all of
/// their files one name.
pub(super) fn genome_name(source: &Source) -> String {
    let (stem, folder) = (source.stem(), source.path.parent().and_then(|path| path.file_name()));
    match (without_roles(&stem), folder) {
        ("", Some(folder)) => folder.to_string_lossy().into(),
        ("", None) => stem,
        (name, _) => name.into(),
    }
}
