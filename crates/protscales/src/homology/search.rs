//! Searching a genome's proteins in each reference, once.

use std::path::Path;

use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::diamond::{DIAMOND, QUERIES, Workspace};
use super::hits::{BestHits, Hit};
use super::references::{Proteome, sequences};
use crate::cache::{self, Kind, Slot};
use crate::data::genome::Genome;
use crate::data::genome::sequence::digest;
use crate::text::thousands;
use crate::{Error, Map, Result, Run};

/// Six of the sensitive mode's sixteen seed shapes find nearly all that matters, in under half the
/// time. A fixed size of the database and no limit on hits keep a proteome's hits from depending on
/// the others. Asking for no positions spares DIAMOND the traceback.
const SETTINGS: &str = "--sensitive --shapes 6 --algo 1 --index-chunks 1 --no-ranking --max-target-seqs 0 --evalue 1e-4 --dbsize 360000000";
const SHAPES: usize = 6;
/// References are searched in batches of about this many amino acids, which bounds the memory.
const BATCH_RESIDUES: usize = 200_000_000;
const DATABASE: &str = "references.faa";

/// What a search of the genome against itself found.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Homologs {
    /// The version of DIAMOND.
    pub program: String,
    /// Two queries, and their bit score as a share of the lesser of their own.
    pub pairs: Vec<(u32, u32, f32)>,
}

/// The distinct sequences of a genome, by their digests, which ascend.
pub(super) struct Queries<'a> {
    pub sequences: Map<String, &'a [u8]>,
    slot: Slot,
}

impl<'a> Queries<'a> {
    pub fn new(genome: &'a Genome) -> Self {
        let sequences: Map<_, _> =
            sequences(genome).map(|own| (digest(own), own)).sorted().collect();
        let slot =
            Slot::new(Kind::Search, &[SETTINGS.as_bytes(), sequences.keys().join("").as_bytes()]);
        Self { sequences, slot }
    }

    fn workspace(&self) -> Result<Workspace> {
        Workspace::new(self.sequences.values().copied())
    }

    /// The hits in a file of so many proteins, sorted by those.
    fn hits(
        &self,
        workspace: &Workspace,
        database: &str,
        subjects: usize,
        step: usize,
        run: &Run,
    ) -> Result<Vec<Hit>> {
        let mut hits = Vec::new();
        let take = |query: usize, subject: &str, bits| {
            let subject: u32 = subject.parse().ok()?;
            let is_known = query < self.sequences.len() && (subject as usize) < subjects;
            is_known.then(|| hits.push(Hit { query: query as u32, subject, bits }))
        };
        workspace.search(Path::new(database), SETTINGS, step, take, run)?;
        hits.par_sort_unstable_by_key(|hit| (hit.subject, hit.query));
        Ok(hits)
    }

    /// The pairs of queries that are alike.
    pub fn homologs(&self, run: &Run) -> Result<Homologs> {
        let (slot, (read, store)) = (self.slot.part("homologs"), cache::json());
        if let Some(found) = slot.load(read) {
            return Ok(found);
        }
        let program = DIAMOND.version()?;
        run.progress.begin("Searching the genome for paralogs", SHAPES);
        let hits = self.hits(&self.workspace()?, QUERIES, self.sequences.len(), 1, run)?;
        let (mut own, mut pairs) = (vec![0.0; self.sequences.len()], Map::<_, f32>::default());
        for Hit { query, subject, bits } in hits {
            let best = match query == subject {
                true => &mut own[query as usize],
                false => pairs.entry((query.min(subject), query.max(subject))).or_default(),
            };
            *best = bits.max(*best);
        }
        let relative = |((a, b), bits): ((u32, u32), f32)| {
            (a, b, bits / own[a as usize].min(own[b as usize]).max(bits))
        };
        let found = Homologs { program, pairs: pairs.into_iter().map(relative).collect() };
        slot.save(&store(&found), run);
        Ok(found)
    }

    fn search_batch(
        &self,
        workspace: &Workspace,
        batch: &[&Proteome],
        run: &Run,
    ) -> Result<Vec<BestHits>> {
        let (mut database, mut ends) = (workspace.create(DATABASE)?, Vec::new());
        for some in batch.chunks(8 * rayon::current_num_threads()) {
            let genomes: Vec<Genome> =
                some.par_iter().map(|own| own.file.read(run)).collect::<Result<_>>()?;
            for (genome, own) in genomes.iter().zip(some) {
                if sequences(genome).map(<[u8]>::len).sum::<usize>() != own.summary.residues {
                    return Err(Error::input(
                        &own.file.source,
                        "it changed while it was read; run again",
                    ));
                }
                database.add(sequences(genome))?;
                ends.push(database.records);
            }
        }
        // The alignments that follow the seeds take as long as those.
        let hits = self.hits(workspace, DATABASE, database.records, batch.len(), run)?;
        run.progress.advance(SHAPES * batch.len())?;
        let ends = ends.iter().map(|&end| hits.partition_point(|hit| (hit.subject as usize) < end));
        let spans = [0].into_iter().chain(ends).tuple_windows();
        Ok(spans
            .map(|(start, end)| BestHits::new(self.sequences.len(), &hits[start..end]))
            .collect())
    }

    /// The best hits in each proteome. Only those that the cache lacks are searched, and each
    /// batch is kept as soon as it is done.
    pub fn search(&self, proteomes: &[Proteome], run: &Run) -> Result<Vec<BestHits>> {
        let _turn = self.slot.take_turn(run)?;
        let slot = |own: &Proteome| self.slot.part(&own.summary.digest);
        let load = |own| slot(own).load(|store| BestHits::from_store(store, self.sequences.len()));
        let mut found: Vec<Option<BestHits>> = proteomes.par_iter().map(load).collect();
        let missing = found.iter().positions(Option::is_none).collect_vec();
        if !missing.is_empty() {
            let (program, workspace) = (DIAMOND.version()?, self.workspace()?);
            let (new, all) = (thousands(missing.len()), thousands(proteomes.len()));
            let residues: usize = missing.iter().map(|&own| proteomes[own].summary.residues).sum();
            let (size, mut before) = (residues.div_ceil(residues.div_ceil(BATCH_RESIDUES)), 0);
            run.note(format!(
                "{program} searched {new} of the {all} references; the cache keeps the hits"
            ));
            run.progress.begin(&format!("Searching {new} references"), 2 * SHAPES * missing.len());
            let batch_of = |own: &&usize| {
                before += proteomes[**own].summary.residues;
                (before - 1) / size
            };
            for (_, places) in &missing.iter().chunk_by(batch_of) {
                let (places, batch): (Vec<usize>, Vec<_>) =
                    places.map(|&own| (own, &proteomes[own])).unzip();
                for (place, hits) in
                    places.into_iter().zip(self.search_batch(&workspace, &batch, run)?)
                {
                    slot(&proteomes[place]).save(&hits.to_store(), run);
                    found[place] = Some(hits);
                }
            }
        }
        Ok(found.into_iter().flatten().collect())
    }
}
