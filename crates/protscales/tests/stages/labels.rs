use std::ops::Range;

use protscales::data::names::Names;
use protscales::data::ontology::Ontology;
use protscales::data::sets::{Members, Sets};
use protscales::enrich::Terms;

const PROTEINS: u32 = 300;
const MODULE: [u32; 6] = [0, 1, 2, 3, 4, 5];

/// The label of the module, given terms as id, name and proteins, and the module's description.
fn label(terms: &[(&str, &str, Range<u32>)], description: &str, above: &[&str]) -> Option<String> {
    let mut names = Names::default();
    for protein in 0..PROTEINS {
        names.add(&format!("p{protein}"));
        names.describe(protein, if MODULE.contains(&protein) { description } else { "" });
    }
    let mut ontology = Ontology::default();
    let [thylakoid, organelle] = ["GO:0009579", "GO:0043227"].map(|id| ontology.intern(id));
    ontology.term_mut(thylakoid).parents.push(organelle);
    let set = |(id, name, proteins): &(&str, &str, Range<u32>)| {
        (
            id.to_string(),
            Members {
                name: name.to_string(),
                proteins: proteins.clone().collect(),
                ..Members::default()
            },
        )
    };
    let sets: [Sets; 1] = [terms.iter().map(set).collect()];
    let terms = Terms::new(&sets, &ontology, &names, &[true; PROTEINS as usize]);
    let hits = terms.enrich(&MODULE);
    terms.label(&MODULE, &hits, &above.iter().map(|&label| (label, &hits[..])).collect::<Vec<_>>())
}

#[test]
fn the_term_that_matches_best_names_a_module_unless_its_parent_has_it() {
    let terms = [("a", "wide", 0..20), ("b", "exact", 0..6), ("c", "part", 0..4)];
    assert_eq!(label(&terms, "", &[]).unwrap(), "exact");
    assert_eq!(label(&terms, "", &["exact"]).unwrap(), "part");
}

#[test]
fn terms_that_would_mislead_in_a_bacterium_name_nothing() {
    for term in [("GO:0009579", "thylakoid"), ("ko05010", "Alzheimer disease"), ("GO:0000001", "")]
    {
        assert_eq!(label(&[(term.0, term.1, 0..6)], "", &[]), None, "{term:?}");
    }
    let maps =
        [("ko00195", "Photosynthesis", 0..6), ("ko00190", "Oxidative phosphorylation", 0..20)];
    assert_eq!(label(&maps, "", &[]).unwrap(), "Oxidative phosphorylation");
    assert_eq!(label(&maps[..1], "", &[]).unwrap(), "Photosynthesis");
}

#[test]
fn half_of_a_module_does_not_name_it() {
    assert_eq!(label(&[("a", "half", 0..3)], "", &[]), None);
}

#[test]
fn a_pathway_that_an_enzyme_only_could_serve_does_not_name_it() {
    for id in ["ko00633", "M00088"] {
        let terms = [(id, "Nitrotoluene degradation", 0..6)];
        assert_eq!(label(&terms, "hydrogenase subunit", &[]).unwrap(), "hydrogenase");
        assert_eq!(label(&terms, "nitrotoluene reductase", &[]).unwrap(), terms[0].1);
    }
}

#[test]
fn a_label_starts_with_a_whole_word() {
    let found = label(&[], "Na(+)-translocating NADH-quinone reductase", &[]).unwrap();
    assert!(found.starts_with("Na(+)-") || found.starts_with("NADH"), "{found}");
}

#[test]
fn a_phrase_serves_without_a_term_but_a_filler_or_prose_does_not() {
    assert_eq!(label(&[], "putative urease accessory protein", &[]).unwrap(), "urease accessory");
    assert_eq!(label(&[], "conserved hypothetical protein", &[]), None);
    let prose = "Produces ATP from ADP in the presence of a proton gradient across the membrane";
    assert_eq!(label(&[], prose, &[]), None);
}
