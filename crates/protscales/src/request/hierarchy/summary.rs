//! A hierarchy as a few lines and a tree.

use crate::enrich::gene_label;
use crate::spectral::hierarchy::{Hierarchy, Module};
use crate::spectral::{Model, Query};
use crate::text::{clip, counted, share, thousands};
use itertools::Itertools;

use crate::request::summary::{coverage, title};

/// The top-level modules that are printed for a whole proteome.
const MOST_ROOTS: usize = 8;

pub fn of(found: &Hierarchy, model: &Model, remarks: &[String]) -> String {
    let proteome = found.proteome;
    let mut lines = vec![coverage(model, &found.covered, proteome)];
    let mut roots = children(found, None);
    if let Some(query) = &found.query {
        let anticorrelated: usize = query
            .anticorrelated
            .iter()
            .map(|&profile| found.covered.members[profile as usize].len())
            .sum();
        let with_id = |query: &Query| {
            let id = query
                .proteins
                .iter()
                .exactly_one()
                .ok()
                .map(|&own| proteome.proteins[own as usize].id());
            [query.name.as_str()]
                .into_iter()
                .chain(id)
                .dedup()
                .map(|name| clip(name, 60))
                .join(" = ")
        };
        let (name, asked) = (query.queries.iter().map(with_id).join(" or "), query.proteins());
        let (neighbours, verb) =
            match found.proteins().iter().filter(|own| !asked.contains(own)).count() {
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
        lines.extend_from_slice(remarks);
    } else {
        for level in found.modules.chunk_by(|a, b| a.depth == b.depth) {
            let (proteins, largest) = level.iter().fold((0, 0), |(sum, most), module| {
                (sum + module.proteins.len(), module.proteins.len().max(most))
            });
            lines.push(format!(
                "Beyond depth {}, {} modules hold {} proteins; the largest has {largest}.",
                level[0].depth,
                thousands(level.len()),
                thousands(proteins)
            ));
        }
        lines.extend(found.hidden_test.filter(|test| test.confident[0] > 0).map(|test| format!(
            "uncharacterised.tsv suggests functions, and {} of its new suggestions have a confidence of 0.5 or more. When the annotation of known proteins was hidden, {} such suggestions were right; unknown proteins are likely harder.",
            found.confident_suggestions(),
            share(test.confident[1], test.confident[0])
        )));
        roots.retain(|&root| !found.modules[root].only_paralogs);
        roots.truncate(MOST_ROOTS);
    }
    lines.push(String::new());
    if found.modules.is_empty() && !found.profiles.is_empty() {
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
    found
        .query
        .as_ref()
        .is_some_and(|query| query.proteins().iter().any(|own| module.proteins.contains(own)))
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
