//! The nested modules of a merge tree, and their labels.

use itertools::Itertools;
use protscales_numerics::graph::groups;
use protscales_numerics::linkage::Tree;
use rayon::prelude::*;

use super::Hierarchy;
use crate::enrich::{Hit, gene_label};

/// Two proteins or more that hold together beyond a cut.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Module {
    /// The cut.
    pub depth: u32,
    /// The module of the cut before that holds this one.
    pub parent: Option<usize>,
    /// Its profiles, ascending.
    pub profiles: Vec<u32>,
    /// Its proteins, ascending.
    pub proteins: Vec<u32>,
    /// What to call it.
    pub label: String,
    /// Whether its proteins are all paralogs, which correlate by construction.
    pub only_paralogs: bool,
    /// The proteins of each copy, if the genome has it at several places.
    pub copies: Vec<Vec<u32>>,
    /// Its mean Jaccard index with the most similar module of each resample.
    pub support: Option<f64>,
    /// Its enriched terms.
    pub hits: Vec<Hit>,
}

/// The modules at each of the ascending cuts. `members` holds the proteins of each item of the
/// tree, which stay together down to `last_centre`.
pub fn nest(tree: &Tree, members: &[Vec<u32>], cuts: &[u32], last_centre: u32) -> Vec<Module> {
    let mut modules = Vec::new();
    let mut holders = vec![None; tree.items];
    for &depth in cuts.iter().filter(|&&depth| depth < last_centre) {
        let level = groups(&tree.cut(depth.into())).into_iter().map(|profiles| {
            let proteins = profiles
                .iter()
                .flat_map(|&profile| &members[profile as usize])
                .copied()
                .sorted()
                .collect();
            Module {
                depth,
                parent: holders[profiles[0] as usize],
                profiles,
                proteins,
                ..Module::default()
            }
        });
        let level = level.filter(|module| module.proteins.len() > 1);
        for module in
            level.sorted_by_key(|module| (module.parent, std::cmp::Reverse(module.proteins.len())))
        {
            module
                .profiles
                .iter()
                .for_each(|&profile| holders[profile as usize] = Some(modules.len()));
            modules.push(module);
        }
    }
    modules
}

impl Hierarchy<'_> {
    /// Whether a module has the same proteins as its parent.
    pub fn repeats_parent(&self, module: &Module) -> bool {
        module
            .parent
            .is_some_and(|parent| self.modules[parent].proteins.len() == module.proteins.len())
    }

    pub(super) fn name_modules(&mut self) {
        let examine = |module: &Module| {
            (!self.repeats_parent(module)).then(|| {
                (
                    self.terms.enrich(&module.proteins),
                    self.profiles.is_one_family_group(&module.profiles),
                )
            })
        };
        let examined: Vec<_> = self.modules.par_iter().map(examine).collect();
        for (index, found) in examined.into_iter().enumerate() {
            let (earlier, own) = self.modules.split_at_mut(index);
            let module = &mut own[0];
            match (found, module.parent) {
                (Some(found), _) => (module.hits, module.only_paralogs) = found,
                (None, parent) => {
                    let same = &earlier[parent.unwrap_or_default()];
                    *module = Module { depth: module.depth, parent, ..same.clone() };
                    continue;
                }
            }
            self.modules[index].label = self.label(&self.modules[index]);
        }
    }

    /// A module's label: a term, a phrase, or else its genes.
    fn label(&self, module: &Module) -> String {
        let parents = std::iter::successors(module.parent, |&parent| self.modules[parent].parent);
        let above = parents
            .map(|parent| (self.modules[parent].label.as_str(), &self.modules[parent].hits[..]))
            .collect_vec();
        self.terms.label(&module.proteins, &module.hits, &above).unwrap_or_else(|| {
            gene_label(module.proteins.iter().map(|&protein| self.names.display(protein)))
        })
    }
}
