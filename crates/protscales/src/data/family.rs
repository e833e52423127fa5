//! Gene families and the kinds that they come from.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::text::quoted;

/// The taxon id of Bacteria. Groups of eggNOG 5 at this level are written without it.
pub const BACTERIA: &str = "2";

/// A kind of gene family. Families of different kinds cannot be compared.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", tag = "scheme")]
pub enum FamilyKind {
    /// eggNOG orthologous groups at one taxonomic level.
    Eggnog {
        /// A taxon id, or a name such as `bactNOG` in release 4.
        level: String,
        /// The major release of the database; `None` stands for any.
        release: Option<u8>,
    },
    /// Clusters of orthologous genes.
    Cog,
    /// KEGG orthologs.
    Ko,
    /// Pfam families.
    Pfam,
    /// InterPro entries.
    Interpro,
    /// The proteins of one genome themselves, known by the digests of their sequences.
    Sequence,
    /// Any other ids, such as the orthogroups of one OrthoFinder run.
    #[default]
    Other,
}

fn is_numbered(id: &str, prefix: &str, digits: usize) -> bool {
    id.len() == prefix.len() + digits
        && id.as_bytes()[..prefix.len()].eq_ignore_ascii_case(prefix.as_bytes())
        && id.bytes().skip(prefix.len()).all(|byte| byte.is_ascii_digit())
}

/// One spelling for each family: `ko:k00001` is `K00001`, and `COG0001@2|Bacteria` is `COG0001`.
pub fn canonical(id: &str) -> Cow<'_, str> {
    let is_prefix =
        |text: &str| ["ko", "kegg", "cog", "pfam"].iter().any(|p| text.eq_ignore_ascii_case(p));
    let mut bare =
        id.split_once(':').filter(|parts| is_prefix(parts.0)).map_or(id, |parts| parts.1);
    if let Some((group, BACTERIA | "2|Bacteria")) = bare.split_once('@') {
        bare = group;
    }
    if let Some((accession, _version)) =
        bare.split_once('.').filter(|parts| is_numbered(parts.0, "PF", 5))
    {
        bare = accession;
    }
    match FamilyKind::of(bare) {
        FamilyKind::Other => id.into(),
        FamilyKind::Eggnog { .. } if bare.contains('@') => bare.into(),
        _ if bare.bytes().any(|byte| byte.is_ascii_lowercase()) => bare.to_ascii_uppercase().into(),
        _ => bare.into(),
    }
}

impl FamilyKind {
    /// eggNOG groups of one release at one level.
    pub fn eggnog(level: &str, release: Option<u8>) -> Self {
        Self::Eggnog { level: level.into(), release }
    }

    /// The kind of family that one id looks to be from.
    pub fn of(id: &str) -> Self {
        let numbered = [
            ("K", 5, Self::Ko),
            ("COG", 4, Self::Cog),
            ("PF", 5, Self::Pfam),
            ("IPR", 6, Self::Interpro),
        ];
        if let Some((.., found)) = numbered.into_iter().find(|kind| is_numbered(id, kind.0, kind.1))
        {
            return found;
        }
        let is_taxon = |level: &str| level.parse::<u32>().is_ok();
        match id.split_once('@').map(|(_, level)| level.split_once('|').unwrap_or((level, ""))) {
            Some(("NOG", _)) => Self::eggnog("NOG", Some(4)),
            Some((level, _)) if level.ends_with("NOG") => Self::eggnog(level, Some(4)),
            // Release 7 adds a cluster such as `Nt-17`, where release 5 has a taxon's name.
            Some((level, cluster)) if is_taxon(level) => {
                let numbered =
                    cluster.rsplit_once('-').is_some_and(|(_, n)| n.starts_with(char::is_numeric));
                Self::eggnog(level, Some(if numbered && !cluster.contains(' ') { 7 } else { 5 }))
            }
            None if id.len() == 5
                && id.starts_with(['2', '3'])
                && id.bytes().all(|b| b.is_ascii_alphanumeric()) =>
            {
                Self::eggnog(BACTERIA, Some(5))
            }
            _ => Self::Other,
        }
    }

    /// The one kind of family of these ids. The error describes a mixture.
    pub fn of_all<'a>(ids: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let mut seen = crate::Map::<Self, (usize, &str)>::default();
        let kinds = ids.into_iter().map(|id| (Self::of(id), id));
        for (count, (kind, id)) in
            itertools::Itertools::dedup_by_with_count(kinds, |a, b| a.0 == b.0)
        {
            seen.entry(kind).or_insert((0, id)).0 += count;
        }
        let total: usize = seen.values().map(|found| found.0).sum();
        // Gene names can look like ids by chance, and bare numbers like bacterial groups.
        let unknown = seen.shift_remove(&Self::Other).map_or(0, |found| found.0);
        if 2 * unknown >= total {
            return Ok(Self::Other);
        }
        // COGs are the oldest of the bacterial groups.
        if seen.contains_key(&Self::eggnog(BACTERIA, Some(5))) {
            seen.shift_remove(&Self::Cog);
        }
        if seen.len() == 1 {
            return Ok(seen.into_keys().next().unwrap_or(Self::Other));
        }
        let mut kinds = seen.iter().map(|(kind, (_, id))| format!("{kind} ({})", quoted(id)));
        Err(format!("it mixes {}; keep one kind of family", kinds.join(" with ")))
    }

    /// Whether families of `found` serve where this kind of family is wanted.
    pub fn accepts(&self, found: &Self) -> bool {
        match (self, found) {
            (Self::Eggnog { level, release: None }, Self::Eggnog { level: other, .. }) => {
                level == other || (level == BACTERIA && other == "bactNOG")
            }
            _ => self == found,
        }
    }
}

impl fmt::Display for FamilyKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Eggnog { level, release } => {
                let release = release.map_or(String::new(), |release| format!(" {release}"));
                let level = if level == BACTERIA { "Bacteria" } else { level };
                write!(f, "eggNOG{release} groups at level {level}")
            }
            Self::Cog => f.write_str("COGs"),
            Self::Ko => f.write_str("KEGG orthologs"),
            Self::Pfam => f.write_str("Pfam families"),
            Self::Interpro => f.write_str("InterPro entries"),
            Self::Sequence => f.write_str("sequence profiles"),
            Self::Other => f.write_str("custom families"),
        }
    }
}

impl FromStr for FamilyKind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_ascii_lowercase();
        let level = lower.trim_start_matches("eggnog").trim_start_matches(['@', ':']);
        match level {
            "cog" | "cogs" => Ok(Self::Cog),
            "ko" | "kos" | "kegg" => Ok(Self::Ko),
            "pfam" => Ok(Self::Pfam),
            "interpro" => Ok(Self::Interpro),
            "" | "bacteria" => Ok(Self::eggnog(BACTERIA, None)),
            _ if level.parse::<u32>().is_ok() => Ok(Self::eggnog(level, None)),
            _ if level.ends_with("nog") => Ok(Self::eggnog(&level.replace("nog", "NOG"), None)),
            _ => Err("choose eggnog, eggnog@TAXID, cog, ko, pfam or interpro".into()),
        }
    }
}
