//! Sequences and families from FASTA, GenBank and GFF3.

use itertools::Itertools;
use protscales::io::{Content, Source, read_annotation, read_genome};
use protscales::{Genome, Result, Run};

use crate::{assert_reads, assert_refused, file};

/// MKW on the forward strand from a GTG, MFL on the reverse one, and MEP across the origin.
const BASES: &str = "CCGTAAgtgaaatggtaaTTACAGAAACATATGGAA";

fn genome(source: &Source) -> Result<Genome> {
    match read_genome(source, "ko".parse().ok().as_ref(), &Run::silent())? {
        Content::Proteins(genome) => Ok(genome),
        Content::Contigs(assembly) => panic!("{assembly:?}"),
    }
}

fn proteins(source: &Source) -> Result<String> {
    let show = |own: &protscales::data::genome::Protein| {
        format!("{}={}{}", own.id(), String::from_utf8_lossy(&own.sequence), own.families.concat())
    };
    Ok(genome(source)?.proteins.iter().map(show).join(" "))
}

#[test]
fn fasta_gives_the_letters_of_proteins_and_translates_genes() {
    assert_reads("a", ">b one, two\nmkw\nEL*\n>a\nMF-L\n", proteins, "a=MFL b=MKWEL");
    assert_reads(
        "a",
        ">a\nGTGAAATGGTAA\n>b\nATGTGATTTTAG\n>c\nATGTTTTGA\n>rna\nGGCC\n",
        proteins,
        "a=MKW b=MWF c=MF",
    );
    assert_refused(genome(&file("a", ">gene 1\nMKW\n>gene 2\nMFL\n")), &["'gene'", "first space"]);
}

#[test]
fn headers_give_the_organism_and_prodigals_places() {
    let organism = |text| genome(&file("a", text)).unwrap().organism;
    assert_eq!(
        organism(">tr¦A0A001¦X_9BACT Enzyme OS=Genus species K-1 OX=1 PE=3\nMKW\n"),
        "Genus species K-1"
    );
    assert_eq!(
        organism(">a x [Genus]\nMKW\n>b y [2Fe-2S] [Genus one]\nMKL\n>c z [Genus one]\nMKI\n"),
        "Genus one"
    );
    let called =
        genome(&file("a", ">c_1 # 3 # 11 # 1 # ID=1_1\nMKW\n>c_2 # 20 # 31 # -1 # ID=1_2\nMFL\n"))
            .unwrap();
    let order = &called.gene_orders()[0];
    assert_eq!(
        order.following(0).map(|(next, gap)| (next.locus.forward, gap)).collect_vec(),
        [(false, 9)]
    );
}

#[test]
fn gff3_and_genbank_give_sequences_families_and_terms() {
    let gff = format!(
        "##gff-version 3
c|Bakta|CDS|7|18|.|+|0|locus_tag=T_1;Dbxref=COG:COG0001,COG:H,KEGG:K00001,GO:0000001
c|Bakta|CDS|19|30|.|-|0|locus_tag=T_2
c|Bakta|CDS|31|42|.|+|0|locus_tag=T_3
##FASTA
>c the contig
{BASES}
"
    );
    assert_reads("a", &gff, proteins, "T_1=MKWK00001 T_2=MFL T_3=MEP");
    let genbank = format!(
        r#"LOCUS       c                         36 bp    DNA     circular BCT 01-JAN-2020
SOURCE      Genus species
  ORGANISM  Genus species
            Bacteria; Phylumota;
            Genus.
FEATURES             Location/Qualifiers
     CDS             7..18
                     /locus_tag="T_1"
                     /db_xref="KEGG:K00001"
                     /GO_function="GO:0000001 - a function [Evidence IEA]"
     CDS             complement(19..30)
                     /locus_tag="T_2"
     CDS             join(31..36,1..6)
                     /locus_tag="T_3"
                     /translation="ME
                     P"
ORIGIN
        1 {BASES}
//
"#
    );
    let source = Source::memory("a", genbank);
    assert_eq!(proteins(&source).unwrap(), "T_1=MKWK00001 T_2=MFL T_3=MEP");
    assert_eq!(genome(&source).unwrap().lineage, ["Bacteria", "Phylumota", "Genus"]);
    for source in [source, file("a", &gff)] {
        assert_eq!(Vec::from_iter(genome(&source).unwrap().terms), ["GO:0000001"]);
        assert!(read_annotation(&source, None, &Run::silent()).is_ok());
        let pfam = read_annotation(&source, "pfam".parse().ok().as_ref(), &Run::silent());
        assert_refused(pfam, &["`references`", "`ko_database`", "eggNOG-mapper"]);
    }
}

#[test]
fn contigs_are_left_for_a_gene_finder() {
    let genbank = format!(
        "LOCUS       c 36 bp DNA linear\nFEATURES             Location/Qualifiers\nORIGIN\n 1 {BASES}\n//\n"
    );
    for text in [format!(">c one\n{BASES}\n"), genbank] {
        let found = read_genome(&Source::memory("a", text), None, &Run::silent()).unwrap();
        let expected = [("c".to_string(), BASES.to_uppercase().into_bytes())];
        assert!(matches!(found, Content::Contigs(assembly) if assembly.contigs == expected));
    }
}
