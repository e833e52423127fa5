//! KEGG orthologs from CheckM2's database, which also annotated the built-in model's genomes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use itertools::Itertools;

use super::diamond::{DIAMOND, Workspace};
use super::search::Queries;
use crate::cache::{self, Kind, Slot};
use crate::data::family::FamilyKind;
use crate::data::genome::Genome;
use crate::data::genome::sequence::digest;
use crate::io::{Source, kos_of_subject};
use crate::{Error, Reading, Result, Run};

/// Those of CheckM2 (Chklovski et al. 2023).
const SETTINGS: &str =
    "--max-target-seqs 1 --query-cover 80 --subject-cover 80 --id 30 --evalue 1e-05 --block-size 2";
/// A database begins with a hash of its content, so its start and its size stand for all of it.
const HASHED_BYTES: u64 = 1 << 20;

fn fingerprint(database: &Path) -> std::io::Result<String> {
    let file = File::open(database)?;
    let mut start = file.metadata()?.len().to_le_bytes().to_vec();
    file.take(HASHED_BYTES).read_to_end(&mut start)?;
    Ok(digest(&start))
}

/// The KOs of each query.
fn search(queries: &Queries, database: &Path, run: &Run) -> Result<Vec<Vec<String>>> {
    DIAMOND.version()?;
    run.progress.begin("Searching the database", 0);
    let (mut kos, mut other_subject) = (vec![Vec::new(); queries.sequences.len()], None);
    let take = |query: usize, subject: &str, _| {
        let own = kos.get_mut(query)?;
        *own = kos_of_subject(subject).map(String::from).sorted().dedup().collect();
        other_subject = other_subject.take().or(own.is_empty().then(|| subject.to_string()));
        Some(())
    };
    let absolute =
        std::path::absolute(database).map_err(Error::file("open", database.display()))?;
    Workspace::new(queries.sequences.values().copied())?
        .search(&absolute, SETTINGS, 0, take, run)?;
    if kos.iter().all(Vec::is_empty) {
        let cause = other_subject.map_or("no protein has a hit in it".into(), |subject| {
            format!("its ids, such as {}, hold no KEGG ortholog", crate::text::quoted(&subject))
        });
        let remedy =
            "give CheckM2's uniref100.KO.1.dmnd, which 'checkm2 database --download' fetches";
        return Err(Error::input(database.display(), format!("{cause}; {remedy}")));
    }
    Ok(kos)
}

/// Gives each protein the KEGG orthologs of its best hit in CheckM2's DIAMOND database.
pub fn assign_kos(genome: &mut Genome, database: &Path, run: &Run) -> Result<()> {
    let sha256 = fingerprint(database).map_err(Error::file("read", database.display()))?;
    let queries = Queries::new(genome);
    let recipe = [SETTINGS, &sha256, &queries.sequences.keys().join("")].map(|own| own.to_owned());
    let slot = Slot::new(Kind::Orthologs, &recipe.each_ref().map(String::as_bytes));
    let kos = slot.load_or_make(cache::json(), |run| search(&queries, database, run), run)?;
    let kos: crate::Map<String, _> = queries.sequences.into_keys().zip(kos).collect();
    for protein in &mut genome.proteins {
        protein.families = kos.get(&digest(&protein.sequence)).cloned().unwrap_or_default();
    }
    genome.family_kind = FamilyKind::Ko;
    let rows_used = kos.values().filter(|own| !own.is_empty()).count();
    run.record(Reading {
        format: "ko database".into(),
        sha256,
        rows_used,
        ..Source::file(database).reading()
    })
}
