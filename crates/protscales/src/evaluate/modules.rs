//! Modules, or each level of a hierarchy, against curated sets.

use itertools::Itertools;
use pathfinding::prelude::{Matrix, kuhn_munkres};
use protscales_numerics::graph::components;
use protscales_numerics::partition::Agreement;

use crate::data::sets::{Members, Sets, holders, partition};
use crate::{Error, Map, Result, Table};

/// Two sets match if their overlap score (Bader and Hogue 2003) exceeds this. The score is the
/// squared number of shared proteins, divided by the product of the two sizes.
pub const MATCH: f64 = 0.25;

/// What a module and a reference set have in common.
#[derive(Debug, Clone, Copy)]
pub struct Overlap {
    /// The reference set.
    pub known: usize,
    /// The module.
    pub module: usize,
    /// The proteins in both.
    pub shared: usize,
    /// See [`MATCH`].
    pub score: f64,
}

/// The measures of Brohée and van Helden (2006) and of Nepusz et al. (2012), and mutual information.
#[derive(Debug, Clone)]
pub struct Quality {
    /// The modules that were scored.
    pub modules: usize,
    /// Normalised mutual information over the reference's proteins.
    pub nmi: f64,
    /// The same, adjusted for chance.
    pub ami: f64,
    /// The share of each reference set that its best module holds.
    pub sensitivity: f64,
    /// The share of each module's known proteins that its best reference set holds.
    pub ppv: f64,
    /// The geometric mean of those two.
    pub accuracy: f64,
    /// The mean overlap of the reference sets with their modules, matched one to one.
    pub matching_ratio: f64,
    /// The share of reference sets that a module matches.
    pub fraction_matched: f64,
    /// The share of modules that match a reference set.
    pub precision: f64,
    /// Accuracy, matching ratio and fraction matched, summed.
    pub composite: f64,
}

/// All overlaps, in the order of the reference sets.
pub fn overlaps(known: &[&[u32]], modules: &[&[u32]], proteins: usize) -> Vec<Overlap> {
    let holders = holders(modules, proteins);
    let of_set = |(index, set): (usize, &&[u32])| {
        let shared = set
            .iter()
            .flat_map(|&protein| &holders[protein as usize])
            .sorted_unstable()
            .dedup_with_count();
        let overlap = |(shared, &module): (usize, &usize)| Overlap {
            known: index,
            module,
            shared,
            score: shared.pow(2) as f64 / (set.len() * modules[module].len()) as f64,
        };
        shared.map(overlap).collect_vec()
    };
    known.iter().enumerate().flat_map(of_set).collect()
}

/// The maximum-weight bipartite matching of sets with modules, by the Hungarian algorithm.
fn best_matching(matches: &[&Overlap], known: usize, modules: usize) -> f64 {
    const SCALE: f64 = 1e9;
    let parts = components(
        known + modules,
        matches.iter().map(|found| (found.known as u32, (known + found.module) as u32)),
    );
    let solve = |part: Vec<&&Overlap>| {
        let (rows, columns): (crate::Set<usize>, crate::Set<usize>) =
            part.iter().map(|found| (found.known, found.module)).unzip();
        let mut weights = Matrix::new(rows.len(), rows.len().max(columns.len()), 0_i64);
        let place = |found: &Overlap| {
            rows.get_index_of(&found.known)
                .zip(columns.get_index_of(&found.module))
                .unwrap_or_default()
        };
        part.iter().for_each(|found| weights[place(found)] = (found.score * SCALE) as i64);
        kuhn_munkres(&weights).0
    };
    matches
        .iter()
        .into_group_map_by(|found| parts[found.known])
        .into_values()
        .map(solve)
        .sum::<i64>() as f64
        / SCALE
}

impl Quality {
    /// Of modules and reference sets of `proteins` proteins. There must be a reference set.
    pub fn of(known: &[&[u32]], modules: &[&[u32]], proteins: usize) -> Self {
        let overlaps = overlaps(known, modules, proteins);
        let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        let best = |side: fn(&Overlap) -> usize| {
            overlaps
                .iter()
                .map(|found| (side(found), found.shared))
                .into_grouping_map()
                .max()
                .into_values()
                .sum()
        };
        let sensitivity = share(best(|found| found.known), known.iter().map(|set| set.len()).sum());
        let ppv =
            share(best(|found| found.module), overlaps.iter().map(|found| found.shared).sum());
        let matches = overlaps.iter().filter(|found| found.score > MATCH).collect_vec();
        let fraction_matched =
            share(matches.iter().unique_by(|found| found.known).count(), known.len());
        let (accuracy, matching_ratio) = (
            (sensitivity * ppv).sqrt(),
            best_matching(&matches, known.len(), modules.len()) / known.len() as f64,
        );

        let sides = partition(known, proteins)
            .into_iter()
            .zip(partition(modules, proteins))
            .zip(modules.len() as u32..);
        let agreement = Agreement::of(
            &sides
                .filter_map(|((known, module), alone)| Some((known?, module.unwrap_or(alone))))
                .collect_vec(),
        );
        Self {
            modules: modules.len(),
            nmi: agreement.normalised(),
            ami: agreement.adjusted(),
            sensitivity,
            ppv,
            accuracy,
            matching_ratio,
            fraction_matched,
            precision: share(matches.iter().unique_by(|found| found.module).count(), modules.len()),
            composite: accuracy + matching_ratio + fraction_matched,
        }
    }
}

/// The sets that could be found: at least two of their members, and half, are `present`.
pub fn findable(sets: &Sets, present: impl Fn(u32) -> bool) -> Result<Sets> {
    let restrict = |(id, set): (&String, &Members)| {
        let proteins =
            set.proteins.iter().copied().filter(|&protein| present(protein)).collect_vec();
        (proteins.len() >= 2 && 2 * proteins.len() >= set.size())
            .then(|| (id.clone(), Members { proteins, ..set.clone() }))
    };
    let found: Sets = sets.iter().filter_map(restrict).collect();
    if found.is_empty() {
        return Err(Error::Data(
            "no reference set can be found, since none has at least two of its members, and half \
             of them, among the proteins; check that the ids agree, or link them with `names`"
                .into(),
        ));
    }
    Ok(found)
}

/// The scores of one tool's modules.
#[derive(Debug, Clone)]
pub struct Scored {
    /// The quality of each level, by depth; a flat list has one level without a depth.
    pub levels: Vec<(Option<u32>, Quality)>,
    /// For each reference set, its best module and their overlap.
    best: Vec<Option<(String, Members, Overlap)>>,
}

/// Scores modules of `smallest` proteins or more.
pub fn score(known: &Sets, modules: &Sets, proteins: usize, smallest: usize) -> Scored {
    let known = crate::data::sets::lists(known);
    let modules = modules
        .iter()
        .filter(|module| module.1.proteins.len() >= smallest)
        .sorted_by_key(|module| module.1.depth)
        .collect_vec();
    fn lists<'a>(modules: &[(&String, &'a Members)]) -> Vec<&'a [u32]> {
        modules.iter().map(|module| &module.1.proteins[..]).collect()
    }
    let mut levels = modules
        .chunk_by(|a, b| a.1.depth == b.1.depth)
        .map(|level| (level[0].1.depth, Quality::of(&known, &lists(level), proteins)))
        .collect_vec();
    levels.extend(modules.is_empty().then(|| (None, Quality::of(&known, &[], proteins))));
    let mut best = vec![None; known.len()];
    for overlap in overlaps(&known, &lists(&modules), proteins)
        .into_iter()
        .sorted_by(|a, b| a.score.total_cmp(&b.score))
    {
        best[overlap.known] =
            Some((modules[overlap.module].0.clone(), modules[overlap.module].1.clone(), overlap));
    }
    Scored { levels, best }
}

/// The scores of several tools side by side, and the best module for each reference set.
pub fn tables(known: &Sets, scored: &Map<String, Scored>) -> Vec<Table> {
    let levels = scored
        .iter()
        .flat_map(|(name, scored)| {
            scored.levels.iter().map(move |(depth, quality)| (name, *depth, quality))
        })
        .collect_vec();

    type Measure = (&'static str, fn(&Quality) -> f64);
    let measures: [Measure; 9] = [
        ("nmi", |q| q.nmi),
        ("ami", |q| q.ami),
        ("sensitivity", |q| q.sensitivity),
        ("ppv", |q| q.ppv),
        ("accuracy", |q| q.accuracy),
        ("matching_ratio", |q| q.matching_ratio),
        ("fraction_matched", |q| q.fraction_matched),
        ("precision", |q| q.precision),
        ("composite", |q| q.composite),
    ];
    let scores = Table::of("scores", &levels)
        .text("input", |row| row.0)
        .integer("depth", |row| row.1.unwrap_or(0))
        .integer("modules", |row| row.2.modules)
        .each(measures, |table, (name, measure)| table.number(name, |row| measure(row.2)));
    let rows = scored
        .iter()
        .flat_map(|(name, scored)| {
            known.iter().zip(&scored.best).map(move |(set, best)| (name, set, best.as_ref()))
        })
        .collect_vec();
    let matches = Table::of("matches", &rows)
        .text("input", |row| row.0)
        .text("reference", |row| row.1.0)
        .text("name", |row| &row.1.1.name)
        .integer("size", |row| row.1.1.proteins.len())
        .text("module", |row| row.2.map_or("", |best| &best.0))
        .integer("depth", |row| row.2.and_then(|best| best.1.depth).unwrap_or(0))
        .integer("module_size", |row| row.2.map_or(0, |best| best.1.proteins.len()))
        .integer("shared", |row| row.2.map_or(0, |best| best.2.shared))
        .number("overlap", |row| row.2.map_or(0.0, |best| best.2.score));
    vec![scores.build(), matches.build()]
}
