//! What the pages of one genome share: its genes, and their presence across the model's genomes.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use protscales_numerics::parsimony::Change;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::data::taxonomy::RANKS;
use crate::spectral::phylogeny::{INNER, Phylogeny};
use crate::spectral::{Model, Profiles};
use crate::table::Levels;
use crate::{Genome, Table};

/// The most genomes that a page shows, and the most bytes that their histories take. Past either, it
/// shows an even sample of the tree.
const MOST_GENOMES: usize = 8000;
const HISTORY_BYTES: usize = 1_800_000;

/// The steps from change to change, doubled, plus one for a gain; seven bits to a byte (LEB128).
fn encode(history: &[Change]) -> String {
    let (mut bytes, mut before) = (Vec::new(), 0);
    for &Change { node, is_gain } in history {
        let mut step = (node - std::mem::replace(&mut before, node)) << 1 | u32::from(is_gain);
        while step >= 128 {
            bytes.push(step as u8 | 128);
            step >>= 7;
        }
        bytes.push(step as u8);
    }
    BASE64_STANDARD.encode(bytes)
}

/// The tree that fits on a page, and the history of each of some profiles on it.
fn histories(model: &Model, whole: &Phylogeny, profiles: &Profiles) -> (Phylogeny, Levels) {
    let mut step = model.genomes().len().div_ceil(MOST_GENOMES);
    loop {
        let tree = whole.thinned(step);
        let encoded: Vec<String> =
            tree.histories(model, &profiles.families).par_iter().map(|own| encode(own)).collect();
        match encoded.iter().map(String::len).sum::<usize>().div_ceil(HISTORY_BYTES) {
            excess @ 2.. if step < model.genomes().len() => step *= excess,
            _ => return (tree, encoded.into_iter().chain([String::new()]).collect()),
        }
    }
}

fn tree_table(model: &Model, tree: &Phylogeny) -> Table {
    let (nodes, phyla) = ((0..tree.parents.len()).collect_vec(), tree.phyla());
    let names = model.genomes().iter().cloned().chain([String::new()]).collect();
    let genome = |node: &usize| Some(tree.genomes[*node]).filter(|&own| own != INNER);
    Table::of("tree", &nodes)
        .integer("above", |&node| node - tree.parents[node] as usize)
        .label("genome", &names, |node| genome(node).unwrap_or(model.genomes().len() as u32))
        .each(RANKS.into_iter().enumerate(), |table, (rank, name)| {
            let inner = |node: &usize| if rank == 0 { phyla[*node] } else { 0 };
            table.label(name, &tree.taxa[rank], |node| {
                genome(node).map_or(inner(node), |own| tree.lineages[own as usize][rank])
            })
        })
        .build()
}

/// The page's facts and tables. It can show the presence of the proteins in `shown`.
pub fn evidence(
    genome: &Genome,
    covers: impl Fn(u32) -> bool,
    model: &Model,
    shown: &Profiles,
) -> (Value, Vec<Table>) {
    let all = (0..genome.proteins.len() as u32).collect_vec();
    let found = model.phylogeny().map(|whole| histories(model, whole, shown));
    let genes = genome.table("genome", &all).flag("covered", |&own| covers(own)).each(
        &found,
        |table, (_, histories)| {
            table.label("history", histories, |&own| {
                shown.of_protein[own as usize].unwrap_or(shown.len() as u32)
            })
        },
    );
    let order = genome.gene_orders().into_iter().flat_map(|contig| contig.genes).collect_vec();
    let loci = Table::of("loci", &order)
        .integer("gene", |own| own.protein)
        .integer("contig", |own| own.locus.contig)
        .integer("start", |own| own.locus.start)
        .integer("length", |own| own.locus.end - own.locus.start + 1)
        .flag("forward", |own| own.locus.forward);
    let facts = json!({
        "genome": genome.name,
        "genomes": model.genomes().len(),
        "isOfSequences": model.is_of_sequences(),
        "taxa": model.phylogeny().map(|own| own.origin.description()),
    });
    let tree = found.as_ref().map(|own| tree_table(model, &own.0));
    (facts, [genes.build(), loci.build()].into_iter().chain(tree).collect())
}
