//! Tables that hold many genomes, and anvi'o's.

use itertools::Itertools;
use protscales::io::{Source, read_annotation, read_counts};
use protscales::{Result, Run};

use crate::{assert_reads, assert_refused, file};

const CHECKM2: &str = "g1Ωc_1|UniRef100_A~K00001|99.8|61|0|0|1|61|1|61|7.7e-24|114.0
g1Ωc_2|UniRef100_B~K00001&K00002|90.0|61|0|0|1|61|1|61|1.0e-20|100.0
g2Ωc_1|UniRef100_C~K00003|99.8|61|0|0|1|61|1|61|7.7e-24|114.0
";
const DRAM: &str = "|fasta|scaffold|gene_position|start_position|end_position|strandedness|rank|ko_id|kegg_hit|pfam_hits
c_1|g1|c|1|10|90|1|C|K00001|an enzyme [EC:1.1.1.1]|A domain [PF00001.2]
c_2|g1|c|2|100|190|-1|C|K00001,K00002|abc:X_1  another|
d_1|g2|d|1|10|90|1|C|K00003|a third|
";

fn counts(source: &Source) -> Result<String> {
    let counts = read_counts(std::slice::from_ref(source), None, &Run::silent())?;
    let cells = counts.names.iter().zip(&counts.genomes).flat_map(|(name, genome)| {
        genome
            .iter()
            .map(|(family, count)| format!("{name}:{}={count}", counts.families[family]))
            .collect_vec()
    });
    Ok(cells.sorted().join(" "))
}

fn families(source: &Source) -> Result<String> {
    let genome = read_annotation(source, None, &Run::silent())?;
    let mut proteins =
        genome.proteins.iter().map(|own| format!("{}={}", own.id(), own.families.join(",")));
    Ok(format!("{}: {}", genome.name, proteins.join(" ")))
}

#[test]
fn checkm2_and_dram_give_all_counts_or_one_genome() {
    for table in [CHECKM2, DRAM] {
        assert_reads("a", table, counts, "g1:K00001=2 g1:K00002=1 g2:K00003=1");
        assert_reads("a::genome=G1", table, families, "g1: c_1=K00001 c_2=K00001,K00002");
        assert_refused(families(&file("a", table)), &["2 genomes", "`genome`", "'g1', 'g2'"]);
        assert_refused(families(&file("a::genome=g3", table)), &["no genome 'g3'"]);
    }
    assert_reads(
        "own",
        &CHECKM2.replace("g1Ω", "").replace("g2Ω", ""),
        counts,
        "own:K00001=2 own:K00002=1",
    );
}

#[test]
fn dram_also_gives_places_descriptions_and_pfam_families() {
    let genome =
        read_annotation(&file("a::genome=g1", DRAM), "pfam".parse().ok().as_ref(), &Run::silent())
            .unwrap();
    let found = genome
        .proteins
        .iter()
        .map(|own| (own.families.join(""), &own.description[..], own.loci[0].forward));
    assert_eq!(
        found.collect_vec(),
        [("PF00001".into(), "an enzyme", true), (String::new(), "another", false)]
    );
}

#[test]
fn anvio_gives_the_families_of_one_source() {
    let table = "gene_callers_id|source|accession|function|e_value
0|COG20_FUNCTION|COG0001!!!COG0002|one!!!two|1e-9
0|COG20_CATEGORY|H|Coenzymes|1e-9
0|KOfam|K00001|an enzyme [EC:1.1.1.1]|1e-9
0|KEGG_Module|M00001|a module|0
1|Pfam|PF00001|a domain|1e-9
";
    assert_reads("a", table, families, "a: 0=K00001 1=");
    let cogs =
        read_annotation(&file("a", table), "cog".parse().ok().as_ref(), &Run::silent()).unwrap();
    assert_eq!((cogs.proteins[0].families.len(), &cogs.proteins[0].description[..]), (2, "one"));
}

#[test]
fn clusters_find_their_genomes_in_the_ids() {
    let table =
        "AAA_00010|AAA_00010\nAAA_00010|BBB_00020\nAAA_00010|BBB_00030\nBBB_00010|BBB_00010\n";
    let expected = "AAA:AAA_00010=1 BBB:AAA_00010=2 BBB:BBB_00010=1";
    assert_reads("a", table, counts, expected);
    assert_reads("a", &format!("centroid|member\n{table}"), counts, expected);
    let groups = "OG0000000: g1¦p1 g1¦p2 g2¦p1\nOG0000001: g2¦p2 g1¦p3\n";
    assert_reads(
        "a",
        groups,
        counts,
        "g1:OG0000000=2 g1:OG0000001=1 g2:OG0000000=1 g2:OG0000001=1",
    );
    assert_reads("a::genome=g2", groups, families, "g2: p1=OG0000000 p2=OG0000001");
}

#[test]
fn clusters_of_other_ids_need_the_files_that_were_clustered() {
    let table = "WP_1.1|WP_1.1\nWP_1.1|c_1_2\nWP_1.1|c_1_3\n";
    assert_refused(counts(&file("a", table)), &["line 1", "'WP_1.1'", "a::proteomes=FOLDER"]);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("x.faa"), ">WP_1.1\nMKL\n").unwrap();
    std::fs::write(folder.path().join("y.faa"), ">WP_1.1\nMKL\n>c_1_2\nMKI\n>c_1_3\nMKV\n")
        .unwrap();
    let source = file("a", table).with("proteomes", folder.path().to_str());
    assert_eq!(counts(&source).unwrap(), "x:WP_1.1=1 y:WP_1.1=3");
}
