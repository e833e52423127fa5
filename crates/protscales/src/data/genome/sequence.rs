//! Amino-acid and nucleotide sequences.

use needletail::Sequence;
use sha2::{Digest, Sha256};

use crate::text::hex;

/// The amino acid of each codon, with the bases in the order TCAG. TGA within a gene is tryptophan,
/// as in mycoplasmas; elsewhere it is a rare selenocysteine, which no search would miss.
const CODE: &[u8; 64] = b"FFLLSSSSYY**CCWWLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG";
const STOP_CODONS: [&[u8]; 3] = [b"TAA", b"TAG", b"TGA"];

/// The contigs of a genome whose genes are not known yet.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Assembly {
    /// The genome's name.
    pub name: String,
    /// The input that it came from.
    pub origin: String,
    /// Each contig's name and bases.
    pub contigs: Vec<(String, Vec<u8>)>,
}

/// The letters of a sequence in upper case, without gaps, stops, numbers or spaces.
pub fn letters(text: &[u8]) -> Vec<u8> {
    let mut letters = text.to_ascii_uppercase();
    letters.retain(u8::is_ascii_uppercase);
    letters
}

/// A short hash that stands for a sequence.
pub fn digest(sequence: &[u8]) -> String {
    hex(&Sha256::digest(sequence)[..8])
}

/// Whether sequences are of bases. A quarter of a protein's letters are also those of bases.
pub fn are_nucleotides<'a>(sequences: impl Iterator<Item = &'a [u8]>) -> bool {
    const SAMPLE: usize = 20_000;
    let sample: Vec<&u8> = sequences.flatten().take(SAMPLE).collect();
    10 * sample.iter().filter(|letter| b"ACGTUN".contains(letter)).count() > 9 * sample.len()
}

/// Whether bases are one whole gene.
pub fn is_coding(bases: &[u8]) -> bool {
    bases.len().is_multiple_of(3) && STOP_CODONS.iter().any(|stop| bases.ends_with(stop))
}

fn amino_acid(codon: &[u8; 3]) -> u8 {
    let digit = |base: &u8| b"TCAG".iter().position(|own| own == base);
    let index = codon.iter().try_fold(0, |index, base| Some(4 * index + digit(base)?));
    index.map_or(b'X', |index| CODE[index])
}

/// The protein of a gene or of a part of one, in the first frame that has the fewest stops.
pub fn translate(bases: &[u8], forward: bool) -> Vec<u8> {
    let bases = if forward { bases.to_vec() } else { bases.reverse_complement() };
    let frames = (0..3.min(bases.len())).map(|shift| {
        let mut codons = bases[shift..].as_chunks::<3>().0;
        if let [gene @ .., last] = codons
            && STOP_CODONS.contains(&&last[..])
        {
            codons = gene;
        }
        let mut protein: Vec<u8> = codons.iter().map(amino_acid).collect();
        if shift == 0 && matches!(codons, [[_, b'T', b'G'] | [b'A', b'T', _], ..]) {
            protein[0] = b'M';
        }
        protein
    });
    let stops = |protein: &Vec<u8>| protein.iter().filter(|&&letter| letter == b'*').count();
    letters(&frames.min_by_key(stops).unwrap_or_default())
}
