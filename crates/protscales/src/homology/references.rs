//! Choosing among the proteomes that a user gives: those that can be read, and one of each species.

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::sketch::Sketch;
use crate::builtin::lineage_by_name;
use crate::cache::{self, Kind, Slot};
use crate::data::genome::Genome;
use crate::data::taxonomy::Lineage;
use crate::io::{ProteomeFile, Source, by_endings, find_proteomes};
use crate::text::{counted, examples, hex, quoted, share, thousands};
use crate::{Error, Reading, Result, Run, Set, limits};

/// Proteomes that share this much of their words are near copies. Strains of one species do, even
/// where they differ in a third of their genes.
const NEAR_COPY: f64 = 0.4;
/// Two proteomes of one order share more than this much of their words, and two of different classes less.
const NARROW: f64 = 0.02;
/// With fewer, too few components are left to compare proteins by.
const FEWEST: usize = 50;
const ENOUGH: usize = 200;
const ADVICE: &str =
    "about 300 work well, one from each genus, from many phyla and from the genome's own family";

/// What the choice needs to know of a proteome.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Summary {
    pub organism: String,
    pub lineage: Vec<String>,
    pub proteins: usize,
    pub residues: usize,
    /// A hash of its sequences, whatever their file.
    pub digest: String,
    sketch: Sketch,
}

/// All sequences of a genome's file, so that a GFF3 file that rejects some needs no new search.
pub(super) fn sequences(genome: &Genome) -> impl Iterator<Item = &[u8]> + Clone {
    genome
        .proteins
        .iter()
        .chain(&genome.pseudogenes)
        .map(|protein| &protein.sequence[..])
        .filter(|own| !own.is_empty())
}

impl Summary {
    fn new(genome: &Genome) -> Self {
        let sorted = sequences(genome).sorted_unstable();
        let hasher =
            sorted.fold(Sha256::new(), |hasher, own| hasher.chain_update(own).chain_update("*"));
        Self {
            organism: genome.organism.clone(),
            lineage: genome.lineage.clone(),
            proteins: sequences(genome).count(),
            residues: sequences(genome).map(<[u8]>::len).sum(),
            digest: hex(&hasher.finalize()[..16]),
            sketch: Sketch::new(sequences(genome)),
        }
    }

    /// From the cache, if a file of the same bytes was read before.
    fn of(file: &ProteomeFile, reading: &Reading, run: &Run) -> Result<Self> {
        let slot = Slot::new(Kind::Proteomes, &[]).part(&reading.sha256);
        let (read, store) = cache::json();
        if let Some(summary) = slot.load(read) {
            return Ok(summary);
        }
        let summary = Self::new(&file.read(run)?);
        slot.save(&store(&summary), run);
        Ok(summary)
    }
}

/// One reference.
#[derive(Debug, Clone)]
pub(super) struct Proteome {
    pub name: String,
    pub file: ProteomeFile,
    pub summary: Summary,
}

impl Proteome {
    /// By its genus, so that files of different years agree; or else as its own file lists it.
    pub fn lineage(&self) -> Option<Lineage> {
        let named =
            [&self.summary.organism, &self.name].into_iter().find_map(|own| lineage_by_name(own));
        let listed = self.summary.lineage.get(1..).filter(|taxa| !taxa.is_empty());
        named
            .cloned()
            .or_else(|| Some(by_endings(&listed?.iter().map(String::as_str).collect_vec())))
    }
}

/// The proteomes that genomes are compared with.
#[derive(Debug, Clone)]
pub struct ReferenceProteomes {
    /// In the order of their names.
    pub(super) proteomes: Vec<Proteome>,
}

/// Leaves out the files that hold no proteome, as failed downloads do.
fn read_all(files: Vec<ProteomeFile>, run: &Run) -> Result<Vec<Proteome>> {
    run.progress.begin("Reading the references", files.len());
    let read = files.into_par_iter().map(|file| {
        let reading = file.reading()?;
        run.progress.advance(1)?;
        let summary = Summary::of(&file, &reading, run);
        let rows_used = summary.as_ref().map_or(0, |own| own.proteins);
        run.record(Reading { rows_used, ..reading })?;
        Ok(Proteome { name: file.name(), file, summary: summary? })
    });
    let (proteomes, errors): (Vec<_>, Vec<Error>) =
        read.collect::<Vec<_>>().into_iter().partition_result();
    let (mut empty, mut broken) = (Vec::new(), Vec::new());
    for error in errors {
        match error {
            Error::Empty { place, .. } => empty.push(Source::file(place).stem()),
            Error::Input { .. } => broken.push(error),
            _ => return Err(error),
        }
    }
    if !empty.is_empty() {
        run.note(format!(
            "left out of the references: {} without a protein ({})",
            counted(empty.len(), "file"),
            examples(&empty)
        ));
    }
    match broken.first() {
        Some(_) if proteomes.is_empty() => return Err(broken.swap_remove(0)),
        Some(first) => run.note(format!(
            "left out of the references: {} that cannot be used, such as {first}",
            counted(broken.len(), "file")
        )),
        None => {}
    }
    Ok(proteomes)
}

/// Keeps the largest of each group of near copies, which is the least likely to be partial.
fn thin(mut proteomes: Vec<Proteome>, run: &Run) -> Result<Vec<Proteome>> {
    proteomes.sort_by(|a, b| b.summary.residues.cmp(&a.summary.residues).then(a.name.cmp(&b.name)));
    let (given, mut kept, mut copies) = (proteomes.len(), Vec::<Proteome>::new(), Vec::new());
    for own in proteomes {
        run.progress.advance(0)?;
        match kept
            .iter()
            .find(|other| own.summary.sketch.similarity(&other.summary.sketch) >= NEAR_COPY)
        {
            Some(other) => {
                copies.push(format!("{}, like {}", quoted(&own.name), quoted(&other.name)))
            }
            None => kept.push(own),
        }
    }
    if let Some(example) = copies.first() {
        let share = share(copies.len(), given);
        run.note(format!("{share} references are near copies of another, and count as one with it (such as {example})"));
    }
    Ok(kept)
}

/// Fails if there are too few, and says if more would help.
pub(super) fn ensure_enough(count: usize, given: usize, run: &Run) -> Result<()> {
    if count >= FEWEST {
        return Ok(());
    }
    let notes = run.journal().notes.into_iter().filter(|note| note.contains("references"));
    Err(Error::Data(format!(
        "the {} in `references` give {count} whole proteomes of different species, and {FEWEST} are needed; {ADVICE}{}",
        counted(given, "file"),
        notes.map(|note| format!("\n  {note}")).join("")
    )))
}

fn advise(proteomes: &[Proteome], run: &Run) {
    if proteomes.len() < ENOUGH {
        run.note(format!("{} references give weak evidence; {ADVICE}", thousands(proteomes.len())));
    }
    let sample =
        proteomes.iter().step_by(proteomes.len().div_ceil(ENOUGH)).map(|own| &own.summary.sketch);
    let similarities = sample.tuple_combinations().map(|(a, b)| a.similarity(b)).collect();
    if protscales_numerics::stats::quantiles(similarities, [0.5])[0] > NARROW {
        run.note(
            "most references are close relatives of each other, so proteins that they all have say \
             little; add genomes of other classes and phyla",
        );
    }
}

impl ReferenceProteomes {
    /// Reads protein FASTA or GenBank files, folders of them, and zip archives.
    pub fn read(sources: &[Source], run: &Run) -> Result<Self> {
        let files = find_proteomes(sources)?;
        let given = files.len();
        limits::at_most(limits::REFERENCES, given, "proteomes", "`references`")?;
        let mut proteomes = thin(read_all(files, run)?, run)?;
        ensure_enough(proteomes.len(), given, run)?;
        let mut names = Set::default();
        for own in &mut proteomes {
            if !names.insert(own.name.clone()) {
                own.name = format!("{} ({})", own.name, &own.summary.digest[..8]);
            }
        }
        proteomes.sort_by(|a, b| a.name.cmp(&b.name));
        advise(&proteomes, run);
        Ok(Self { proteomes })
    }
}
