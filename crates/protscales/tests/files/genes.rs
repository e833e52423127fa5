//! Gene positions from GFF3, GenBank and Bakta files, and how they join an annotation.

use itertools::Itertools;
use protscales::io::{self, Source};
use protscales::{Genome, Result, Run};

use crate::{assert_refused, file};

/// A circular chromosome with a gene across its origin and a pseudogene, and a plasmid.
const GFF: &str = "##gff-version 3
c|x|region|1|1000|.|+|.|Is_circular=true
c|x|CDS|100|400|.|+|0|locus_tag=T_01;gene=abcA;product=big enzyme, subunit A;protein_id=WP_0001.1
c|x|CDS|450|600|.|-|0|locus_tag=T_02
c|x|CDS|650|700|.|-|0|locus_tag=T_03;pseudo=true
c|x|CDS|900|1050|.|+|0|locus_tag=T_04
p|x|CDS|10|90|.|+|0|locus_tag=T_05
";
const GENBANK: &str = r#"LOCUS       c                       1000 bp    DNA     circular BCT 01-JAN-2020
FEATURES             Location/Qualifiers
     gene            100..400
                     /locus_tag="T_01"
     CDS             100..400
                     /locus_tag="T_01"
                     /gene="abcA"
                     /product="big enzyme,
                     subunit A"
                     /protein_id="WP_0001.1"
     CDS             complement(<450..600)
                     /locus_tag="T_02"
     CDS             complement(650..700)
                     /locus_tag="T_03"
                     /pseudo
     CDS             join(900..1000,1..50)
                     /locus_tag="T_04"
ORIGIN
//
LOCUS       plasmid_of_a_long_name100 bp   DNA linear       01-JAN-2020
FEATURES             Location/Qualifiers
     CDS             10..90
                     /locus_tag="T_05"
ORIGIN
//
"#;

fn joined(annotation: &str, genes: &Source) -> Result<Genome> {
    let run = Run::silent();
    let mut genome = io::read_annotation(&file("annotation", annotation), None, &run)?;
    genome.join(io::read_genes(genes, &run)?, None).map(|()| genome)
}

/// Each protein, with its next gene and the bases before that.
fn layout(genome: &Genome) -> Vec<String> {
    let id = |protein: u32| genome.proteins[protein as usize].display();
    let contigs = genome.gene_orders();
    let genes = contigs.iter().flat_map(|contig| {
        contig.genes.iter().enumerate().map(move |(place, gene)| {
            let next = contig.following(place).next();
            let next = next.map(|(next, gap)| format!(" {gap} {}", id(next.protein)));
            let strand = if gene.locus.forward { '+' } else { '-' };
            format!("{}{strand}{}", id(gene.protein), next.unwrap_or_default())
        })
    });
    genes.collect()
}

#[test]
fn both_formats_add_places_and_unannotated_genes_and_drop_pseudogenes() {
    let windows = GENBANK.replace('\n', "\r\n");
    for genes in [file("a", GFF), Source::memory("a", GENBANK), Source::memory("a", windows)] {
        let genome = joined(
            "WP_0001.1|K00001\nT_02|K00002\nT_03|K00003\nT_04|K00004\nT_05|K00005\n",
            &genes,
        )
        .unwrap();
        assert_eq!(layout(&genome), ["abcA+ 50 T_02", "T_02- 300 T_04", "T_04+ 50 abcA", "T_05+"]);
        assert_eq!(genome.proteins.len(), 4);
        let first = genome.proteins.iter().find(|own| own.id() == "WP_0001.1").unwrap();
        assert_eq!(
            (first.description.as_str(), first.families.len()),
            ("big enzyme, subunit A", 1)
        );
        assert_eq!(joined("T_02|K00002\n", &genes).unwrap().proteins.len(), 4);
    }
}

#[test]
fn genes_without_locus_tags_keep_their_annotation() {
    let text = GENBANK
        .replace("/locus_tag=\"T_02\"", "/db_xref=\"SEED:fig|6.1.peg.2\"")
        .replace("/locus_tag=\"T_05\"", "/product=\"toxin\"");
    let genome = io::read_genes(&Source::memory("a", text), &Run::silent()).unwrap();
    assert_eq!(genome.ids()[..], ["T_01", "T_04", "cds_00004", "fig|6.1.peg.2"]);
    assert_eq!(genome.proteins[2].description, "toxin");
}

#[test]
fn a_genbank_file_that_is_cut_off_is_refused() {
    let cut = Source::memory("a", &GENBANK[..GENBANK.find("/pseudo").unwrap()]);
    assert_refused(joined("T_02|K00002\n", &cut), &["a:", "cut off"]);
}

#[test]
fn the_gene_name_of_the_genome_goes_before_that_of_an_annotator() {
    let annotation = "protein|family|gene\nT_01|K00001|xyzB\nT_02|K00002|abcA\n";
    let genome = joined(annotation, &file("a", &GFF.replace("T_02", "T_02;gene=defC"))).unwrap();
    let found = ["abcA", "xyzB", "defC"].map(|name| genome.names().find(name).one());
    assert_eq!(found, [0, 0, 1].map(Some));
}

#[test]
fn another_genome_is_refused_whatever_it_has_in_common() {
    let name = |gene: usize| {
        [gene % 26, gene / 26].map(|letter| char::from(b'a' + letter as u8)).iter().join("") + "cA"
    };
    let annotation: String = (0..100).map(|n| format!("A_{n}|K00001|{}\n", name(n))).collect();
    let join = |id: &dyn Fn(usize) -> String, shift: usize| {
        let row =
            |n| format!("c|x|CDS|{n}01|{n}90|.|+|0|locus_tag={};gene={}\n", id(n), name(n + shift));
        joined(
            &format!("protein|family|gene\n{annotation}"),
            &file("genes", &(0..100).map(row).join("")),
        )
    };
    assert!(join(&|n| format!("A_{n}"), 0).is_ok());
    assert_refused(join(&|n| format!("B_{n}"), 0), &["genes:", "0 of 100", "'B_0'", "'A_0'"]);
    let of_a_relative = |n| format!("{}_{n}", if n < 60 { 'A' } else { 'B' });
    assert_refused(join(&of_a_relative, 0), &["60 of 100", "'B_60'", "'A_60'"]);
    assert_refused(join(&|n| format!("A_{n}"), 1), &["other genes", "A_0 = bacA", "A_0 = aacA"]);
}

#[test]
fn bakta_needs_no_gff() {
    let table = "#Sequence Id|Type|Start|Stop|Strand|Locus Tag|Gene|Product|DbXrefs
c1|cds|100|400|+|T_01|abcA|enzyme|COG:COG0001
c1|tRNA|410|440|+|T_02||tRNA|
c1|cds|450|600|-|T_03||hypothetical protein|
c2|cds|10|90|+|T_04||hypothetical protein|
";
    let genome = io::read_annotation(&file("a", table), None, &Run::silent()).unwrap();
    assert_eq!(layout(&genome), ["abcA+ 50 T_03", "T_03-", "T_04+"]);
}

#[test]
fn files_that_are_cut_off_or_only_numbered_alike_are_refused() {
    let annotation: String =
        (1..=500).step_by(2).map(|n| format!("contig_1_{n}|K00001\n")).collect();
    let join = |genes: usize| {
        let row = |n| format!("contig_1|Prodigal|CDS|{n}01|{n}90|.|+|0|ID=1_{n}\n");
        joined(&annotation, &file("genes", &(1..=genes).map(row).join("")))
    };
    assert_eq!(join(510).unwrap().proteins.len(), 510);
    assert_refused(join(40), &["20 of 250", "'contig_1_101'"]);
    assert_refused(join(470), &["235 of 250"]);
    assert_refused(join(800), &["more genes", "'contig_1_800'", "'contig_1_499'"]);
}

#[test]
fn joined_files_and_those_of_ensembl_and_rast_are_read_whole() {
    let genes = "##gff-version 3
c|ena|gene|100|400|.|+|.|ID=gene:T_01;Name=abcA;description=big enzyme
c|ena|mRNA|100|400|.|+|.|ID=transcript:A1;Parent=gene:T_01
c|ena|CDS|100|400|.|+|0|ID=CDS:A1;Parent=transcript:A1;protein_id=A1
##FASTA
>c
ACGT
##gff-version 3
p|FIG|CDS|10|90|.|+|0|ID=T_02;Name=small enzyme
";
    let annotation = Source::memory("annotation", "T_01\tK00001\ngnl|extdb|T_02\tK00002\n");
    let mut genome = io::read_annotation(&annotation, None, &Run::silent()).unwrap();
    genome.join(io::read_genes(&file("a", genes), &Run::silent()).unwrap(), None).unwrap();
    let found =
        genome.proteins.iter().map(|own| (&own.name[..], &own.description[..], own.loci.len()));
    assert_eq!(found.collect_vec(), [("abcA", "big enzyme", 1), ("", "small enzyme", 1)]);
}
