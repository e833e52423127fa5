//! Simulated proteomes: a core that all have, and modules that each gains or loses whole.

use std::fs;
use std::io::Write;
use std::path::Path;

use protscales_numerics::random::{Stream, stream};
use rand::RngExt;

const AMINO_ACIDS: &[u8; 20] = b"ACDEFGHIKLMNPQRSTVWY";
const CODONS: [&str; 20] = [
    "GCT", "TGT", "GAT", "GAA", "TTT", "GGT", "CAT", "ATT", "AAA", "TTA", "ATG", "AAT", "CCT",
    "CAA", "CGT", "TCT", "ACT", "GTT", "TGG", "TAT",
];
const CORE: usize = 40;
const MODULES: usize = 40;
const SUBUNITS: usize = 4;
const LENGTH: usize = 220;

/// Ids and sequences. Subunit `b` of module 7 is `m7b`.
#[derive(Clone)]
pub struct Proteome(pub Vec<(String, String)>);

fn letter(random: &mut Stream) -> char {
    AMINO_ACIDS[random.random_range(0..AMINO_ACIDS.len())].into()
}

impl Proteome {
    /// The genome that has everything, with an orphan that no other has.
    pub fn genome() -> Self {
        let mut random = stream(0, 0);
        let subunits = (0..MODULES)
            .flat_map(|module| ('a'..).take(SUBUNITS).map(move |own| format!("m{module}{own}")));
        let ids =
            (0..CORE).map(|own| format!("core{own}x")).chain(subunits).chain(["orphan".into()]);
        let mut sequence =
            || ['M'].into_iter().chain((1..LENGTH).map(|_| letter(&mut random))).collect();
        Self(ids.map(|id| (id, sequence())).collect())
    }

    /// The genome after this share of its amino acids has changed.
    pub fn mutated(&self, share: f64, seed: u64) -> Self {
        let mut random = stream(seed, 0);
        let mut change =
            |own: char| if random.random_bool(share) { letter(&mut random) } else { own };
        Self(
            self.0
                .iter()
                .map(|(id, own)| (id.clone(), own.chars().map(&mut change).collect()))
                .collect(),
        )
    }

    pub fn reference(number: u64) -> Self {
        let mut random = stream(!number, 0);
        let has: Vec<bool> = (0..MODULES).map(|_| random.random_bool(0.5)).collect();
        let proteins = Self::genome().mutated(0.3, number + 1).0.into_iter().enumerate();
        let is_kept =
            |place: usize| place < CORE || has.get((place - CORE) / SUBUNITS) == Some(&true);
        Self(proteins.filter(|own| is_kept(own.0)).map(|own| own.1).collect())
    }

    pub fn fasta(&self) -> String {
        self.0.iter().map(|(id, sequence)| format!(">{id}\n{sequence}\n")).collect()
    }

    /// One contig with all of its genes, each behind a ribosome binding site.
    pub fn contig(&self) -> String {
        let codon = |own: u8| CODONS[AMINO_ACIDS.iter().position(|&known| known == own).unwrap()];
        let gene = |own: &(String, String)| {
            format!("TTAATTAATTAAGGAGGTATATAT{}TAA", own.1.bytes().map(codon).collect::<String>())
        };
        format!(">contig one\n{}\n", self.0.iter().map(gene).collect::<String>())
    }
}

pub fn write_references(folder: &Path, numbers: std::ops::Range<u64>) {
    fs::create_dir_all(folder).unwrap();
    for number in numbers {
        fs::write(folder.join(format!("r{number}.faa")), Proteome::reference(number).fasta())
            .unwrap();
    }
}

/// The same references as NCBI Datasets packs them.
pub fn write_package(path: &Path, numbers: std::ops::Range<u64>) {
    let (mut archive, mut report) =
        (zip::ZipWriter::new(fs::File::create(path).unwrap()), String::new());
    let mut add = |name: &str, text: &str| {
        archive
            .start_file(
                format!("ncbi_dataset/data/{name}"),
                zip::write::SimpleFileOptions::default(),
            )
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    };
    for number in numbers {
        let accession = format!("GCF_{number:09}.1");
        add(&format!("{accession}/protein.faa"), &Proteome::reference(number).fasta());
        add(&format!("{accession}/{accession}_ASM_genomic.fna"), ">c\nACGT\n");
        report += &format!(
            r#"{{"accession":"{accession}","organism":{{"organismName":"Simulated {number}"}}}}"#
        );
        report += "\n";
    }
    add("assembly_data_report.jsonl", &report);
    archive.finish().unwrap();
}
