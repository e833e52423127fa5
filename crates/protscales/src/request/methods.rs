//! The methods paragraph of a run, with the citations of what it used.

mod sentences;

use std::fmt;

use itertools::Itertools;

pub(super) use self::sentences::*;
use crate::Set;

/// What a paragraph cites: how it does so in the text, and the full reference.
const WORKS: [(&str, &str); 14] = [
    (
        "Zaydman et al. 2022",
        "Zaydman MA et al. (2022) Defining hierarchical protein interaction networks from spectral analysis of bacterial proteomes. eLife 11:e74104.",
    ),
    (
        "Taghipour et al. 2017",
        "Taghipour S et al. (2017) Improving protein complex prediction by reconstructing a high-confidence protein-protein interaction network of Escherichia coli from different physical interaction data sources. BMC Bioinformatics 18:10.",
    ),
    (
        "Buchfink et al. 2021",
        "Buchfink B, Reuter K, Drost HG (2021) Sensitive protein alignments at tree-of-life scale using DIAMOND. Nat Methods 18:366-368.",
    ),
    (
        "Hyatt et al. 2010",
        "Hyatt D et al. (2010) Prodigal: prokaryotic gene recognition and translation initiation site identification. BMC Bioinformatics 11:119.",
    ),
    (
        "Chklovski et al. 2023",
        "Chklovski A et al. (2023) CheckM2: a rapid, scalable and accurate tool for assessing microbial genome quality using machine learning. Nat Methods 20:1203-1212.",
    ),
    (
        "Pellegrini et al. 1999",
        "Pellegrini M et al. (1999) Assigning protein functions by comparative genome analysis: protein phylogenetic profiles. PNAS 96:4285-4288.",
    ),
    (
        "Kanehisa and Goto 2000",
        "Kanehisa M, Goto S (2000) KEGG: Kyoto Encyclopedia of Genes and Genomes. Nucleic Acids Res 28:27-30.",
    ),
    (
        "Ashburner et al. 2000",
        "Ashburner M et al. (2000) Gene Ontology: tool for the unification of biology. Nat Genet 25:25-29.",
    ),
    (
        "Benjamini and Hochberg 1995",
        "Benjamini Y, Hochberg Y (1995) Controlling the false discovery rate. J R Stat Soc B 57:289-300.",
    ),
    (
        "Sankoff 1975",
        "Sankoff D (1975) Minimal mutation trees of sequences. SIAM J Appl Math 28:35-42.",
    ),
    (
        "Enright et al. 2002",
        "Enright AJ, Van Dongen S, Ouzounis CA (2002) An efficient algorithm for large-scale detection of protein families. Nucleic Acids Res 30:1575-1584.",
    ),
    (
        "Geem et al. 2001",
        "Geem ZW, Kim JH, Loganathan GV (2001) A new heuristic optimization algorithm: harmony search. Simulation 76:60-68.",
    ),
    (
        "Nepusz et al. 2012",
        "Nepusz T, Yu H, Paccanaro A (2012) Detecting overlapping protein complexes in protein-protein interaction networks. Nat Methods 9:471-472.",
    ),
    ("Rubin 1981", "Rubin DB (1981) The Bayesian bootstrap. Ann Stat 9:130-134."),
];

/// The sentences that say how a result was made. It displays as a paragraph and its references.
#[derive(Debug, Clone, Default)]
pub struct Methods(Set<String>);

impl<S: Into<String>> FromIterator<S> for Methods {
    fn from_iter<I: IntoIterator<Item = S>>(sentences: I) -> Self {
        Self(sentences.into_iter().map(Into::into).collect())
    }
}

impl fmt::Display for Methods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.iter().join(" ");
        write!(f, "The analysis was done with protscales {}. {text}", env!("CARGO_PKG_VERSION"))?;
        let cited = WORKS
            .iter()
            .filter(|work| text.contains(work.0))
            .map(|work| work.1)
            .sorted()
            .join("\n");
        if cited.is_empty() { Ok(()) } else { write!(f, "\n\n{cited}") }
    }
}
