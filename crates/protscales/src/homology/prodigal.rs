//! Finding the genes on contigs with Prodigal (Hyatt et al. 2010).

use std::fs;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::program::{Program, scratch};
use crate::cache::{self, Kind, Slot};
use crate::data::genome::{Assembly, Genome};
use crate::io::{Content, Source, read_sequences};
use crate::text::{quoted, thousands};
use crate::{Error, Result, Run, limits};

const PRODIGAL: Program = Program {
    name: "Prodigal",
    command: "prodigal",
    debian_package: "prodigal",
    version_argument: "-v",
    oldest_version: [2, 6, 0],
};
/// Prodigal needs this many bases to learn a genome's codons.
const FEWEST_BASES: usize = 100_000;
/// Mycoplasmas and a few others read TGA as tryptophan (genetic code 4). It is tried where genes
/// cover less than this share of the bases, and taken if it adds this much (Parks et al. 2015).
const USUAL_DENSITY: f64 = 0.8;
const LEAST_GAIN: f64 = 0.05;

#[derive(Serialize, Deserialize)]
struct Calls {
    program: String,
    /// Prodigal's proteins, with numbers for the contigs.
    fasta: String,
}

fn run_prodigal(contigs: &[u8], bases: usize, run: &Run) -> Result<Calls> {
    let (program, folder) = (PRODIGAL.version()?, scratch()?);
    let failed = |action| Error::file(action, folder.path().display());
    fs::write(folder.path().join("contigs.fna"), contigs).map_err(failed("write to"))?;
    let with_code = |code: u8| {
        run.progress.begin("Finding genes", 0);
        let arguments = format!("-q -m -g {code} -i contigs.fna -a proteins.faa -o genes.txt");
        PRODIGAL.run(arguments.split(' '), folder.path(), |_| 0, run)?;
        let fasta =
            fs::read_to_string(folder.path().join("proteins.faa")).map_err(failed("read"))?;
        let residues: usize =
            fasta.lines().filter(|line| !line.starts_with('>')).map(str::len).sum();
        let calls = Calls { program: format!("{program}, genetic code {code}"), fasta };
        Ok::<_, Error>((calls, 3.0 * residues as f64 / bases as f64))
    };
    let (usual, density) = with_code(11)?;
    let other = (density < USUAL_DENSITY).then(|| with_code(4)).transpose()?;
    Ok(other.filter(|own| own.1 > density + LEAST_GAIN).map_or(usual, |own| own.0))
}

/// The genome of some contigs. Its proteins are called `CONTIG_1`, `CONTIG_2` and so on.
pub fn call_genes(assembly: &Assembly, run: &Run) -> Result<Genome> {
    let Assembly { name, origin, contigs } = assembly;
    let bases: usize = contigs.iter().map(|contig| contig.1.len()).sum();
    limits::at_most(limits::BASES, bases, "bases", origin)?;
    if bases < FEWEST_BASES {
        let message = format!(
            "it holds {} bases, too few for a genome; give all of its contigs",
            thousands(bases)
        );
        return Err(Error::input(origin, message));
    }
    if let Some(repeated) = contigs.iter().map(|contig| &contig.0).duplicates().next() {
        let message = format!(
            "two contigs are called {}, since a name ends at the first space; name them apart",
            quoted(repeated)
        );
        return Err(Error::input(origin, message));
    }
    let filled = contigs.iter().enumerate().filter(|(_, contig)| !contig.1.is_empty());
    let records = filled.map(|(number, (_, bases))| {
        // Prodigal reads only lines of up to 10,000 letters.
        let lines = bases.chunks(1000).collect_vec().join(&b'\n');
        [format!(">{number}\n").as_bytes(), &lines, b"\n"].concat()
    });
    let numbered = records.concat();
    let make = |run: &Run| run_prodigal(&numbered, bases, run);
    let calls = Slot::new(Kind::Genes, &[&numbered]).load_or_make(cache::json(), make, run)?;

    let called = read_sequences(&Source::memory(origin, calls.fasta), &Run::new(run.progress));
    let mut genome = match called {
        Ok(Content::Proteins(genome)) => genome,
        Ok(Content::Contigs(_)) | Err(Error::Empty { .. }) => {
            return Err(Error::empty(origin, "Prodigal finds no gene in it; check the file"));
        }
        Err(error) => return Err(error),
    };
    for protein in &mut genome.proteins {
        let renamed = protein.full_id.split_once('_').and_then(|(number, gene)| {
            Some(format!("{}_{gene}", contigs.get(number.parse::<usize>().ok()?)?.0))
        });
        protein.full_id = renamed.unwrap_or_default();
    }
    genome.proteins.sort_by(|a, b| a.id().cmp(b.id()));
    run.note(format!(
        "{origin}: {} genes were called by {}",
        thousands(genome.proteins.len()),
        calls.program
    ));
    Ok(Genome { name: name.clone(), gene_caller: Some(calls.program), ..genome })
}
