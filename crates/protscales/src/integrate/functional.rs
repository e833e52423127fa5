//! Functional modules: groups of proteins that an independent kind of data says belong together.

use itertools::Itertools;
use protscales_numerics::Matrix;
use protscales_numerics::graph::groups;
use protscales_numerics::mcl::mcl;
use rayon::prelude::*;

use crate::data::expression::CoExpression;
use crate::data::network::{Edge, distinct};
use crate::data::sets::{holders, partition};
use crate::{Error, Result, Run, limits};

/// Each protein is linked to this many nearest neighbours, if their similarity reaches the least.
const PARTNERS: usize = 10;
const LEAST_SIMILARITY: f32 = 0.5;
const INFLATION: f32 = 1.6;

/// Two groups or more, of two proteins or more, that do not overlap.
#[derive(Debug, Clone)]
pub struct Functional {
    /// The kind of data.
    pub name: &'static str,
    /// The groups, the largest first.
    pub groups: Vec<Vec<u32>>,
}

impl Functional {
    fn new(name: &'static str, proteins: &[u32], labels: &[u32]) -> Result<Self> {
        let groups = groups(labels).into_iter().filter(|group| group.len() > 1);
        let groups = groups
            .map(|group| group.into_iter().map(|place| proteins[place as usize]).collect())
            .collect_vec();
        if groups.len() < 2 {
            return Err(Error::Data(format!(
                "`{name}` gives {} groups of related genes, and weighing the sources needs at least two; give data that cover more proteins",
                groups.len()
            )));
        }
        Ok(Self { name, groups })
    }

    /// MCL on each protein's most similar partners. The dot product of two rows is their similarity.
    fn of_rows(name: &'static str, proteins: &[u32], rows: &Matrix, run: &Run) -> Result<Self> {
        const TILE: usize = 64;
        let n = rows.rows();
        run.progress.begin("Finding functional modules", n);
        let tiles = (0..n).into_par_iter().step_by(TILE).map(|top| {
            let tile = rows.products(top..n.min(top + TILE), 0..n);
            let partners = |row: usize| {
                let a = (top + row) as u32;
                let alike = tile
                    .row(row)
                    .iter()
                    .zip(0..)
                    .map(move |(&weight, b)| Edge { a, b, weight })
                    .filter(|edge| edge.a != edge.b && edge.weight > LEAST_SIMILARITY);
                alike.sorted_by(|x, y| y.weight.total_cmp(&x.weight)).take(PARTNERS)
            };
            run.progress
                .advance(tile.rows())
                .map(|()| (0..tile.rows()).flat_map(partners).collect_vec())
        });
        let edges = distinct(tiles.collect::<std::result::Result<Vec<_>, _>>()?.concat());
        Self::new(name, proteins, &mcl(n, &edges, INFLATION, run.progress)?)
    }

    /// Genes that are expressed together.
    pub fn of_expression(expression: &CoExpression, run: &Run) -> Result<Self> {
        Self::of_rows("expression", &expression.proteins, &expression.rows, run)
    }

    /// Proteins with the same terms or regulators, which may overlap. Similarity is the
    /// cosine under inverse document frequency weights, so rare terms count for more.
    pub fn of_terms(
        name: &'static str,
        sets: &[&[u32]],
        proteins: usize,
        run: &Run,
    ) -> Result<Self> {
        let sets = sets.iter().copied().filter(|set| set.len() > 1).collect_vec();
        let (members, held): (Vec<u32>, Vec<_>) =
            (0..).zip(holders(&sets, proteins)).filter(|protein| !protein.1.is_empty()).unzip();
        limits::ensure_memory(
            &format!("comparing the sets of `{name}`"),
            4 * members.len() * sets.len(),
            "give fewer sets",
        )?;
        let rows = Matrix::from_rows(members.len(), sets.len(), |protein, row| {
            held[protein]
                .iter()
                .for_each(|&set| row[set] = (members.len() as f32 / sets[set].len() as f32).ln());
        });
        Self::of_rows(name, &members, &rows.with_unit_rows(), run)
    }

    /// Modules as they are given. A protein in several belongs to the smallest.
    pub fn given(sets: &[&[u32]], proteins: usize) -> Result<Self> {
        let (members, labels): (Vec<u32>, Vec<u32>) = (0..)
            .zip(partition(sets, proteins))
            .filter_map(|(protein, set)| Some((protein, set?)))
            .unzip();
        Self::new("modules", &members, &labels)
    }
}
