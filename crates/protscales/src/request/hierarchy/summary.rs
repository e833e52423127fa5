//! A hierarchy as a few lines and a tree.

use crate::enrich::gene_label;
use crate::spectral::Model;
use crate::spectral::hierarchy::{Hierarchy, Module};
use crate::text::{clip, counted, thousands};
use itertools::Itertools;

use crate::request::summary::{coverage, query_warning, title};

/// The top-level modules that are printed for a whole proteome.
const MOST_ROOTS: usize = 8;

pub fn of(found: &Hierarchy, model: &Model) -> String {
    let proteome = found.proteome;
    let mut lines = vec![coverage(model, &found.covered, proteome)];
    let mut roots = children(found, None);
    if let Some(query) = &found.query {
        let protein = &proteome.proteins[query.protein as usize];
        let anticorrelated: usize = query
            .anticorrelated
            .iter()
            .map(|&profile| found.covered.members[profile as usize].len())
            .sum();
        let name = [protein.display(), protein.id()]
            .into_iter()
            .dedup()
            .map(|name| clip(name, 60))
            .join(" = ");
        let (neighbours, verb) = match found.profiles.covered() - 1 {
            1 => ("1 protein".into(), "occurs"),
            count => (counted(count, "protein"), "occur"),
        };
        lines.push(format!("{neighbours} {verb} together with {name} across genomes."));
        if anticorrelated > 0 {
            lines.push(format!(
                "Another {} tend to be absent where it is present (anticorrelated.tsv).",
                thousands(anticorrelated)
            ));
        }
        lines.extend(query_warning(query.protein, &[(model, &found.covered)]));
    } else {
        for level in found.modules.chunk_by(|a, b| a.depth == b.depth) {
            let (proteins, largest) = level.iter().fold((0, 0), |(sum, most), module| {
                (sum + module.proteins.len(), module.proteins.len().max(most))
            });
            lines.push(format!(
                "Deeper than {}: {} modules of {} proteins, the largest of {largest}.",
                level[0].depth,
                thousands(level.len()),
                thousands(proteins)
            ));
        }
        roots.retain(|&root| !found.modules[root].only_paralogs);
        roots.truncate(MOST_ROOTS);
    }
    lines.push(String::new());
    if found.modules.is_empty() {
        lines.push(
            "No two proteins stay correlated down to the shallowest depth; try a lower `threshold` \
             or other `depths`."
                .into(),
        );
    }
    for root in roots {
        draw(found, root, ["", ""], &mut lines);
    }
    lines.join("\n") + "\n"
}

fn children(found: &Hierarchy, parent: Option<usize>) -> Vec<usize> {
    found.modules.iter().positions(|module| module.parent == parent).collect()
}

/// `margins` stand before the module's own line, and before the lines below it.
fn draw(found: &Hierarchy, mut index: usize, margins: [&str; 2], lines: &mut Vec<String>) {
    // A module that lasts through several cuts is drawn once, at the deepest.
    let mut below = children(found, Some(index));
    while let [only] = below[..]
        && found.repeats_parent(&found.modules[only])
    {
        (index, below) = (only, children(found, Some(only)));
    }
    lines.push(format!("{}{}", margins[0], describe(found, &found.modules[index])));
    below.retain(|&child| {
        !found.modules[child].only_paralogs || holds_query(found, &found.modules[child])
    });
    if found.query.is_some() {
        for (position, &child) in below.iter().enumerate() {
            let branches =
                if position + 1 == below.len() { ["└─ ", "   "] } else { ["├─ ", "│  "] };
            let [own, lower] = branches.map(|branch| format!("{}{branch}", margins[1]));
            draw(found, child, [&own, &lower], lines);
        }
    }
}

fn holds_query(found: &Hierarchy, module: &Module) -> bool {
    found.query.as_ref().is_some_and(|query| module.proteins.contains(&query.protein))
}

fn describe(found: &Hierarchy, module: &Module) -> String {
    let name = title(&module.label, &module.proteins, &found.names);
    let mut facts =
        vec![format!("{} proteins", module.proteins.len()), format!("depth > {}", module.depth)];
    let is_deepest =
        !found.modules.iter().any(|other| other.depth > module.depth && holds_query(found, other));
    facts.extend((holds_query(found, module) && is_deepest).then(|| "the query is here".into()));
    facts.extend(module.support.map(|support| format!("support {support:.2}")));
    let genes =
        |copy: &Vec<u32>| gene_label(copy.iter().map(|&protein| found.names.display(protein)));
    let copies = clip(&module.copies.iter().map(genes).join(" | "), 90);
    facts.extend((!copies.is_empty()).then(|| format!("{} copies: {copies}", module.copies.len())));
    facts.extend(module.only_paralogs.then(|| "paralogs only".into()));
    format!("{name}  [{}]", facts.join(", "))
}
