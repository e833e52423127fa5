//! Five ways to compare two families: three bands, a whitened spectrum, and phylogenetic
//! contrasts.

use protscales_numerics::Matrix;
use protscales_numerics::linkage::Tree;
use protscales_numerics::window::Window;

use crate::spectral::Model;
use crate::spectral::classify::forests::band_rows;

pub const VIEWS: usize = 5;
pub const VIEW_NAMES: [&str; VIEWS] = ["phylogeny", "pathway", "complex", "whitened", "contrasts"];
pub const WHITENED: usize = 3;
pub const CONTRASTS: usize = 4;

/// The ridge of the whitening: component k is scaled by sqrt(v / (v + RIDGE)), where v is its variance.
const RIDGE: f64 = 3.0;
/// The components and the most genomes that the tree of genomes is built from.
const TREE_COMPONENTS: usize = 200;
const TREE_GENOMES: usize = 8000;

const LEAST_CONTRAST: f32 = 1e-6;

/// The joins of a tree of the model's genomes. Genomes are nodes `0..n`, and join `i` is `n + i`.
pub fn genome_tree(model: &Model) -> Vec<[u32; 2]> {
    let genomes = model.genomes().len();
    let sampled = genomes.min(TREE_GENOMES);
    let genome = |leaf: usize| leaf * genomes / sampled;
    let directions =
        model.genome_directions(&(0..sampled).map(genome).collect::<Vec<_>>(), TREE_COMPONENTS);
    let node =
        |node: usize| if node < sampled { genome(node) } else { genomes + node - sampled } as u32;
    Tree::of_rows(&directions).merges.iter().map(|merge| merge.children.map(node)).collect()
}

/// For each view, a row per family, such that dot products are similarities from -1 to 1.
pub fn views(
    model: &Model,
    bands: [Window; 3],
    tree: &[[u32; 2]],
    families: &[u32],
) -> [Matrix; VIEWS] {
    let genomes = model.genomes().len();
    let mut vectors =
        model.vectors(&families.iter().map(|&family| vec![family]).collect::<Vec<_>>());
    let [first, second, third] = band_rows(&vectors, bands);

    let variances = model.singular_values().iter().map(|value| value * value / genomes as f64);
    // A few hundred references share all of the variance, so there the ridge is in units of the median.
    let median = variances.clone().nth(model.rank() / 2).filter(|_| model.is_of_sequences());
    let ridge = RIDGE * median.unwrap_or(1.0);
    let scales: Vec<f32> =
        variances.map(|variance| (variance / (variance + ridge)).sqrt() as f32).collect();
    vectors.scale_columns(&scales);

    // Phylogenetic contrasts (Felsenstein 1985), with equal branch lengths: the difference between
    // sister clades counts a gain or loss once, however many genomes inherit it.
    let level = |cell: f32| if model.is_of_sequences() { cell / 255.0 } else { cell.ln_1p() };
    let logs: Vec<f32> = (0..=u8::MAX).map(|cell| level(cell.into())).collect();
    let contrasts = Matrix::from_rows(families.len(), tree.len(), |family, row| {
        let mut levels = Vec::with_capacity(genomes + tree.len());
        levels.extend(
            model
                .counts
                .capped(families[family] as usize)
                .iter()
                .map(|&count| logs[usize::from(count)]),
        );
        for (contrast, join) in row.iter_mut().zip(tree) {
            let [left, right] = join.map(|node| levels[node as usize]);
            // Differences that halve at each join would end as slow subnormal numbers.
            *contrast = if (left - right).abs() > LEAST_CONTRAST { left - right } else { 0.0 };
            levels.push(if *contrast == 0.0 { left } else { 0.5 * (left + right) });
        }
    });
    [first, second, third, vectors.with_unit_rows(), contrasts]
}
