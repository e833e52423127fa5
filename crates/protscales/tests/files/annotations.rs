use protscales::io::{Source, read_proteome};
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
        let proteome = read_proteome(source, wanted.parse().ok().as_ref(), &Run::silent())?;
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
    assert_refused(families("none")(&file("a", ROARY)), &["--genome", "'g1'"]);
}

#[test]
fn wrong_and_cut_files_are_explained() {
    let read = |text: &str| families("eggnog")(&file("a.txt", text));
    assert_refused(read(""), &["a.txt", "empty"]);
    assert_refused(read(">p1\nMKV\n"), &["a.txt, line 1", "emapper.py"]);
    assert_refused(read(EMAPPER.split("## 2 q").next().unwrap()), &["line 4", "cut off"]);
    assert_refused(read(&EMAPPER[..EMAPPER.find("|S|").unwrap()]), &["line 4", "'p2'", "cut off"]);
    assert_refused(read(KOFAMSCAN), &["KEGG orthologs", "scales fit"]);
}

#[test]
fn kofamscan_names_that_were_cut_alike_are_refused() {
    let cut = KOFAMSCAN.replace("p1", "NODE_1_length_52000");
    assert!(families("ko")(&file("a", &cut)).is_ok());
    let two_genes = cut + "*|NODE_1_length_52000|K00003|100.0|150.0|1e-40|third enzyme\n";
    let two_genes = two_genes.replace("p2", "NODE_1_length_52000");
    assert_refused(families("ko")(&file("a", &two_genes)), &["line 5", "-f detail-tsv"]);
}
