use protscales::io::{Source, read_annotation};
use protscales::{Result, Run};

use crate::{assert_reads, assert_refused, file};

pub const EMAPPER: &str = "## emapper-2.1.7
#query|seed_ortholog|evalue|score|eggNOG_OGs|max_annot_lvl|COG_category|Description|Preferred_name|GOs|EC|KEGG_ko|KEGG_Pathway|KEGG_Module|KEGG_Reaction|KEGG_rclass|BRITE|KEGG_TC|CAZy|BiGG_Reaction|PFAMs
sp¦P00001¦ONE_TEST|1.a|1e-9|90|COG0001@1¦root,COG0001@2¦Bacteria,2ZABC@2¦Bacteria,COG0009@2157¦Archaea|2¦Bacteria|H|A \"5' end, first|abcA|GO:0000001|-|ko:K00001,ko:K00002|ko00010|-|-|-|-|-|-|-|-
p2|1.b|1e-9|90|COG0002@1¦root,COG0002@2¦Bacteria|2¦Bacteria|S|-|-|-|-|-|-|-|-|-|-|-|-|-|-
## 2 queries scanned
";
pub const KOFAMSCAN: &str = "#|gene name|KO|thrshld|score|E-value|KO definition
*|p1|K00001|100.0|200.0|1e-50|first enzyme
|p1|K00009|100.0|20.0|1e-2|weak hit
|p2|K00002|100.0|20.0|1e-2|weak hit
";
pub const ROARY: &str = "Gene|Non-unique Gene name|Annotation|g1|g2
abcA||an enzyme|a1;a2|b1
group_7||hypothetical protein||b2
";

fn families(wanted: &str) -> impl Fn(&Source) -> Result<String> {
    move |source| {
        let proteome = read_annotation(source, wanted.parse().ok().as_ref(), &Run::silent())?;
        Ok(proteome
            .proteins
            .iter()
            .map(|protein| format!("{}={}", protein.id(), protein.families.join(",")))
            .collect::<Vec<_>>()
            .join(" "))
    }
}

/// A row of this width, with these cells filled.
fn row(width: usize, cells: &[(usize, &str)]) -> String {
    (0..width)
        .map(|column| cells.iter().find(|cell| cell.0 == column).map_or("x", |cell| cell.1))
        .collect::<Vec<_>>()
        .join("|")
        + "\n"
}

#[test]
fn eggnog_mapper_gives_the_chosen_families() {
    assert_reads("a", EMAPPER, families("eggnog"), "P00001=2ZABC,COG0001 p2=COG0002");
    assert_reads("a", EMAPPER, families("cog"), "P00001=COG0001 p2=COG0002");
    assert_reads("a", EMAPPER, families("ko"), "P00001=K00001,K00002 p2=");
    assert_reads("a", EMAPPER, families("eggnog@2157"), "P00001=COG0009@2157 p2=");
}

#[test]
fn older_layouts_are_known_without_a_header() {
    assert_reads(
        "a",
        &row(22, &[(0, "p1"), (8, "ko:K00001"), (18, "COG0001@1,COG0003@2")]),
        families("eggnog"),
        "p1=COG0003",
    );
    assert_reads(
        "a",
        &row(13, &[(0, "p1"), (6, "K00004"), (9, "05CAB@bactNOG,COG0003@NOG")]),
        families("ko"),
        "p1=K00004",
    );
}

#[test]
fn other_annotators_count_only_real_hits() {
    assert_reads("a", KOFAMSCAN, families("ko"), "p1=K00001 p2=");
    assert_reads(
        "a",
        "p1|K00001\np1|ko:k00002\np2\np3|K00003,K00001\n",
        families("ko"),
        "p1=K00001,K00002 p2= p3=K00001,K00003",
    );
    let hit = |analysis, id| {
        row(
            13,
            &[
                (0, "p1"),
                (2, "300"),
                (3, analysis),
                (4, id),
                (6, "1"),
                (7, "90"),
                (11, "IPR000001"),
            ],
        )
    };
    assert_reads(
        "a",
        &[hit("Pfam", "PF00001"), hit("Pfam", "PF00001"), hit("SMART", "SM00001")].concat(),
        families("pfam"),
        "p1=PF00001",
    );
    let bakta = "#Sequence Id|Type|Start|Stop|Strand|Locus Tag|Gene|Product|DbXrefs\nc|cds|1|9|+|t1|abcA|enzyme|COG:COG0001, COG:H, KEGG:K00001\nc|tRNA|20|90|+|t2||tRNA|SO:1\n";
    assert_reads("a", bakta, families("cog"), "t1=COG0001");
}

#[test]
fn a_pangenome_gives_any_of_its_genomes() {
    assert_reads("a::genome=G1", ROARY, families("none"), "a1=abcA a2=abcA");
    assert_refused(families("none")(&file("a", ROARY)), &["`genome`", "'g1'"]);
}

#[test]
fn wrong_and_cut_files_are_explained() {
    let read = |text: &str| families("eggnog")(&file("a.txt", text));
    assert_refused(read(""), &["a.txt", "empty"]);
    assert_refused(read(">p1\nMKV\n"), &["a.txt", "`references`", "eggNOG-mapper"]);
    assert_refused(read(EMAPPER.split("## 2 q").next().unwrap()), &["line 4", "cut off"]);
    assert_refused(read(&EMAPPER[..EMAPPER.find("|S|").unwrap()]), &["line 4", "'p2'", "cut off"]);
    assert_refused(read(KOFAMSCAN), &["KEGG orthologs", "scales fit"]);
}

#[test]
fn koala_s_runner_up_is_no_hit() {
    let text = "p1|K00001|abcA, ADH; enzyme [EC:1]|300|K00009|12\np2|||4|K00008|3\np3\n";
    assert_reads("a", text, families("ko"), "p1=K00001 p2= p3=");
    let proteome = read_annotation(&file("a", text), None, &Run::silent()).unwrap();
    assert_eq!([&proteome.proteins[0].name, &proteome.proteins[0].description], ["abcA", "enzyme"]);
}

#[test]
fn families_may_come_first() {
    let genes = "f1|g1||\nf1|g2||F\nf2|g3||\n";
    assert_reads("a", genes, families("none"), "g1=f1 g2=f1 g3=f2");
    assert_reads("gene_families.tsv", "f1|g1\nf2|g2\n", families("none"), "g1=f1 g2=f2");
    assert_reads("a", "g1|g1\ng1|g2\ng3|g3\n", families("none"), "g1=g1 g2=g1 g3=g3");
    assert_reads("a", "K00001|g1\nK00002|g2\n", families("ko"), "g1=K00001 g2=K00002");
    let unclear = "f1|g1\nf1|g2\nf1|g3\nf2|g4\nf2|g5\n";
    assert_refused(families("none")(&file("a", unclear)), &["::format=ppanggolin"]);
}

#[test]
fn families_are_found_below_any_number_of_genes_without_one() {
    let lone: String = (0..500).map(|gene| format!("q{gene}\n")).collect();
    for text in [format!("{lone}p1|K00001\n"), format!("p1|K00001\n{lone}")] {
        assert_reads("a", &text, |own| Ok(families("ko")(own)?.contains("p1=K00001 q0= ")), true);
    }
}

#[test]
fn families_of_another_kind_are_kept_or_counted() {
    let (run, ko) = (Run::silent(), "ko".parse().ok());
    let source = file("a", "p1|K00001,COG0001\np2|cluster7\np3|NA\n");
    let proteome = read_annotation(&source, ko.as_ref(), &run).unwrap();
    let found: Vec<_> = proteome.proteins.iter().map(|own| own.families.join(",")).collect();
    assert_eq!(found, ["K00001", "cluster7", ""]);
    assert_eq!(run.journal().inputs[0].families_dropped, 1);
}

#[test]
fn joined_genomes_that_share_ids_are_refused() {
    let read = |text: &str| families("ko")(&file("a", text));
    assert_eq!(read(&EMAPPER.repeat(2)).unwrap(), read(EMAPPER).unwrap());
    let other = EMAPPER.replace("1.b", "2.c");
    assert_refused(
        read(&(EMAPPER.to_string() + &other)),
        &["line 9", "'p2'", "line 4", "several genomes"],
    );
    assert_refused(read(&KOFAMSCAN.repeat(2)), &["'p2'", "another header"]);
    assert_refused(
        read("genome|gene|ko\ng1|p1|K00001\ng2|p1|K00002\n"),
        &["line 3", "several genomes"],
    );
}

#[test]
fn bakta_s_pseudogenes_are_no_proteins() {
    let text = "#Sequence Id|Type|Locus Tag|Gene|Product|DbXrefs\nc|cds|t1||enzyme|KEGG:K00001\nc|cds|t2||(pseudo) enzyme|KEGG:K00002\n";
    assert_reads("a", text, families("ko"), "t1=K00001");
}

#[test]
fn other_files_are_no_annotation() {
    for (text, looks_like) in [
        (crate::tables::GFF, "a sequence file"),
        ("a1|a2\na2|a3\n", "as in a network"),
        ("protein_a|protein_b\na1|b1\n", "a network"),
        ("p1|0.5\np2|0.25\n", "measurements"),
        ("p1|UniRef100_A|99.0|61|0|0|1|61|1|61|7e-24|114\n", "BLAST or DIAMOND"),
    ] {
        assert_refused(families("none")(&file("a", text)), &[looks_like]);
    }
}
