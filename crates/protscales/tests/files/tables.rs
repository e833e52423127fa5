use protscales::data::names::{Match, Names};
use protscales::data::ontology::Ontology;
use protscales::io::{self, Source};
use protscales::{Result, Run, Table};

use crate::{assert_reads, assert_refused, file};

pub const NAMES: &str = "Entry|Gene names|Protein names\nP1|abcA t1 old|First enzyme (EC 1)\nP2|abcB t2 abcA|Second enzyme\nP3|abcC t3 old|Third enzyme\n";
pub const GFF: &str = "c|x|gene|1|90|.|+|.|ID=g1;gene=abcA\nc|x|CDS|1|90|.|+|0|ID=c1;Parent=g1;locus_tag=t1;product=a%2C b\nc|x|CDS|99|200|.|-|0|ID=c2;locus_tag=t2\n";
pub const OBO: &str = "[Term]\nid: GO:1\nalt_id: GO:9\nis_a: GO:2 ! b\nrelationship: part_of GO:3\nrelationship: regulates GO:4\n\n[Term]\nid: GO:8\nis_obsolete: true\nreplaced_by: GO:2\n";

pub fn names() -> Names {
    io::read_names(&file("names", NAMES), &Run::silent()).unwrap()
}

fn sets(source: &Source) -> Result<String> {
    let sets =
        io::read_sets(source, &names(), &Run::silent())?.resolve(&names(), &Run::silent())?;
    Ok(sets.iter().map(|(id, set)| format!("{id}{:?}", set.proteins)).collect())
}

#[test]
fn a_primary_name_outranks_a_synonym_and_ties_are_not_guessed() {
    let find = |source: &Source| {
        io::read_names(source, &Run::silent())
            .map(|names| ["ABCA", "1.t2", "p3", "old"].map(|name| names.find(name).one()))
    };
    for form in [
        NAMES,
        "Gene names|Entry\nabcA\u{A0}t1 old|P1\nabcB t2 abcA|P2\nabcC t3 old|P3\n",
        "|id|gene\n0|P1|abcA old\n1|P2|abcB t2\n2|P3|abcC old\n",
    ] {
        assert_reads("a", form, find, [Some(0), Some(1), Some(2), None]);
    }
    assert_eq!(names().find("old"), Match::Several(&[0, 2]));
}

#[test]
fn sets_in_any_format() {
    let annotation = |id: &str, qualifier: &str| {
        format!("DB|{id}|x|{qualifier}|GO:1|r|IDA||P|n||protein|taxon:7|2020|DB\n")
    };
    assert_reads(
        "a",
        &[
            annotation("P1", "enables"),
            annotation("P1", ""),
            annotation("P2", "NOT¦enables"),
            annotation("P3", ""),
        ]
        .concat(),
        sets,
        "GO:1[0, 2]",
    );
    assert_reads("a", "Regulator|Gene\nR|abcA\nR|abcB\nS|abcB\n", sets, "R[0, 1]S[1]");
    let portal = "#Complex ac|Recommended name|Identifiers (and stoichiometry) of molecules in complex\nCPX-1|inner|P1(2)¦P2(1)¦CHEBI:5(1)\nCPX-2|outer|CPX-1(1)¦P3(0)\n";
    assert_reads("a", portal, sets, "CPX-1[0, 1]CPX-2[0, 1, 2]");
    assert_refused(sets(&file("a", "set|gene\ns|zzz\n")), &["0 of 1", "'zzz'", "'P1'", "`names`"]);
}

#[test]
fn terms_propagate_over_is_a_and_part_of_only() {
    let mut ontology = Ontology::default();
    io::read_terms(&[file("a", OBO)], &names(), &mut ontology, &Run::silent()).unwrap();
    assert_eq!(
        (ontology.implied("GO:9"), ontology.implied("GO:8")),
        (vec!["GO:1", "GO:2", "GO:3"], vec!["GO:2"])
    );
}

#[test]
fn gff_needs_no_version_line() {
    let read = |source: &Source| {
        io::read_genes(source, &Run::silent()).map(|found| {
            (
                found.proteins.iter().map(|protein| protein.loci[0].forward).collect(),
                found.proteins[0].name.clone(),
                found.proteins[0].description.clone(),
            )
        })
    };
    assert_reads("a", GFF, read, (vec![true, false], "abcA".to_string(), "a, b".to_string()));
}

#[test]
fn taxonomies_leave_gaps_open() {
    let read = |source: &Source| {
        Ok(io::read_taxonomy(source, &Run::silent())?
            .lineages
            .values()
            .map(|lineage| lineage.join("/"))
            .collect::<Vec<_>>()
            .join(" "))
    };
    let expected = "Pa/Cia/Oales/Faceae/Gus Pa/Cia/Oales//";
    for form in [
        "Genome|Phylum|Class|Order|Family|Genus\ng1|Pa|Cia|Oales|Faceae|Gus\ng2|Pa|Cia|Oales||Unclassified\n",
        "g1|d__Bacteria;p__Pa;c__Cia;o__Oales;f__Faceae;g__Gus;s__\ng2|d__Bacteria;p__Pa;c__Cia;o__Oales;f__;g__;s__\n",
        "classification|user_genome\nd__Bacteria;p__Pa;c__Cia;o__Oales;f__Faceae;g__Gus|g1\nd__Bacteria;p__Pa;c__Cia;o__Oales;f__;g__|g2\n",
        "g1|cellular organisms; Bacteria; Land group; Pa; Cia; Oales; Faceae; Gus; Gus alba\ng2|Bacteria; Pa; Cia; Oales; unclassified Oales\n",
    ] {
        assert_reads("a", form, read, expected);
    }
}

#[test]
fn expression_in_either_orientation_without_constant_genes() {
    let read = |source: &Source| {
        let levels = io::read_expression(source, &names(), &Run::silent())?
            .resolve(&names(), &Run::silent())?;
        Ok((levels.of(0, 1).map(|r| (r * 1e3).round()), levels.of(0, 2)))
    };
    assert_reads(
        "a",
        "|s1|s2|s3|s4|s5\nt1|1|2|NA|4|5\nt2|5|4|3|2|1,0\nt3|7|7|7|7|7\n",
        read,
        (Some(-1000.0), None),
    );
    assert_reads(
        "a",
        "sample|t1|t2|t3\ns1|1|5|7\ns2|2|4|7\ns3|3|3|7\ns4|4|2|7\n",
        read,
        (Some(-1000.0), None),
    );
}

#[test]
fn marks_from_a_list_or_a_table() {
    let read = |source: &Source| io::read_marks(source, &names(), &Run::silent());
    assert_reads("a", "gene|essential\nt1|E\nt2|N\nt3|u\n", read, [Some(true), Some(false), None]);
    assert_reads("a", "essential|gene\nE|t1\nN|t2\nu|t3\n", read, [Some(true), Some(false), None]);
    assert_reads("a", "gene|call\nt1|1.0\nt2|0\nt3|-1\n", read, [Some(true), Some(false), None]);
    assert_eq!(read(&file("a", "abcA\nabcC\n")).unwrap(), [Some(true), Some(false), Some(true)]);
}

#[test]
fn written_text_stays_text_and_reads_back() {
    let (table, mut text) = (
        Table::of("a", &["=1+1"])
            .text("protein_a", |cell| *cell)
            .text("protein_b", |_| "say \"x\"")
            .build(),
        Vec::new(),
    );
    io::tsv::write_table(&table, &mut text).unwrap();
    assert_eq!(text, b"protein_a\tprotein_b\n'=1+1\t\"say \"\"x\"\"\"\n");
    assert_eq!(
        io::read_network(&Source::memory("a", text), &Run::silent()).unwrap().labels,
        ["=1+1", "say \"x\""]
    );
}

/// Each gene as its protein, and the gap to the next.
fn gene_order(source: &Source) -> Result<String> {
    let found = io::read_genes(source, &Run::silent())?;
    let orders = found.gene_orders();
    let genes = orders.iter().flat_map(|order| {
        order
            .genes
            .iter()
            .enumerate()
            .map(|(place, gene)| (gene.protein, order.following(place).next()))
    });
    let show = |(protein, next): (u32, Option<(_, i64)>)| {
        format!(
            "{} {} ",
            found.proteins[protein as usize].id(),
            next.map_or("end".into(), |next| next.1.to_string())
        )
    };
    Ok(genes.map(show).collect::<String>().trim_end().into())
}

fn cds(contig: &str, (start, end): (u32, u32), attributes: &str) -> String {
    format!("{contig}|Prodigal_v2.6.3|CDS|{start}|{end}|.|+|0|{attributes}\n")
}

#[test]
fn genes_lie_where_their_makers_mean_them() {
    let circle = "c|x|region|1|1000|.|+|.|ID=c;Is_circular=true\n";
    let [a, b] = ["locus_tag=a", "locus_tag=b"];
    for (rows, expected) in [
        (vec![cds("7", (1, 90), "ID=1_1"), cds("1", (1, 90), "ID=2_1")], "1_1 end 7_1 end"),
        (vec![cds("c", (900, 1000), a), cds("c", (1, 40), a), cds("c", (50, 90), b)], "b 810 a 10"),
        (vec![circle.into(), cds("c", (900, 1040), a), cds("c", (50, 90), b)], "b 810 a 10"),
        (vec![cds("c", (1, 90), a), cds("c", (90, 200), a), cds("c", (210, 300), b)], "a 10 b end"),
        (
            vec![
                cds("c", (5, 90), "protein_id=w"),
                cds("c", (100, 400), b),
                cds("c", (900, 990), "protein_id=w"),
            ],
            "w 10 b 500 w end",
        ),
        (
            vec![
                cds("c", (1, 90), a),
                cds("c", (100, 190), "locus_tag=b;pseudo=true"),
                cds("c", (200, 290), "locus_tag=c;Parent=g"),
                "c|x|pseudogene|200|290|.|+|.|ID=g\n".into(),
            ],
            "a end",
        ),
    ] {
        assert_reads("a", &rows.concat(), gene_order, expected);
    }
}

#[test]
fn expression_is_logged_and_statistics_are_refused() {
    let read = |text| io::read_expression(&file("a", text), &names(), &Run::silent());
    assert_eq!(
        read("gene|s1|s2\nt1|0|1023\nt2|511|7\n").unwrap().levels,
        [[0.0, 10.0], [9.0, 3.0]]
    );
    let with_ids = "gene|s1|s2|s3|code\nt1|1|2|3|944742\nt2|3|2|1|944743\n";
    assert_refused(read(with_ids), &["'code'", "not seem to be a sample"]);
    assert_eq!(read("sample|t1|t2|fdrA\ns1|1|2|3\ns2|3|1|2\n").unwrap().levels[0], [1.0, 3.0]);
    let statistics = "gene|baseMean|log2FoldChange|lfcSE|pvalue\nt1|9|1|0.1|0.5\nt2|8|2|0.2|0.1\n";
    assert_refused(read(statistics), &["'baseMean'", "differential expression"]);
}

#[test]
fn a_network_is_no_table_of_names_sets_or_marks() {
    let (network, run) = (file("a", "protein_a|protein_b\nt1|t2\nt2|t3\n"), Run::silent());
    assert_refused(io::read_names(&network, &run), &["network"]);
    assert_refused(sets(&network), &["network"]);
    assert_refused(io::read_marks(&network, &names(), &run), &["network"]);
    assert_refused(
        io::read_marks(&file("a", "t1|0.2\nt2|0.9\n"), &names(), &run),
        &["measurements"],
    );
}

#[test]
fn our_own_tables_read_back_whatever_their_ids_hold() {
    let ids = ["#1", "!x", "'=y", "-z", "a b", "a,b;c", "007"];
    let written = |columns: [&str; 2], cell: fn(&'static str) -> [&'static str; 2]| {
        let (table, mut text) = (Table::of("a", &ids), Vec::new());
        let table = table.text(columns[0], |id| cell(id)[0]).text(columns[1], |id| cell(id)[1]);
        io::tsv::write_table(&table.build(), &mut text).unwrap();
        Source::memory("a", text)
    };
    let network =
        io::read_network(&written(["protein_a", "protein_b"], |id| [id, "hub"]), &Run::silent());
    let modules =
        io::read_sets(&written(["module", "protein"], |id| ["M1", id]), &names(), &Run::silent());
    let (network, modules) = (network.unwrap(), modules.unwrap());
    assert!(ids.iter().all(|id| network.labels.iter().any(|label| label == id)), "{network:?}");
    assert_eq!(Vec::from_iter(&modules.labels), ids);
}

#[test]
fn fasta_headers_give_names() {
    let text = ">sp¦P1¦ONE_TEST First enzyme OS=Test GN=abcA PE=1\nMKV\nLL\n>lcl¦c_prot_WP_1.1_2 [gene=abcB] [locus_tag=t2]\n";
    let names = io::read_names(&file("a", text), &Run::silent()).unwrap();
    assert_eq!(
        ["abcA", "one_test", "abcB", "t2"].map(|name| names.find(name).one()),
        [0, 0, 1, 1].map(Some)
    );
    assert_eq!((names.id(0), names.entry(0).description.as_str()), ("P1", "First enzyme"));
}

#[test]
fn further_tables_of_names_add_to_the_first() {
    let read = |source: &Source| protscales::io::read_names(source, &Run::silent());
    let info = "#string_protein_id|preferred_name|protein_size|annotation
1.b0001|abcA|120|An enzyme, big; It does much.
1.b0002|abcB|130|annotation not available
";
    let merged = |source: &Source| {
        let names = read(&file("first", "Entry|Gene Names (ordered locus)\nP00001|b0001\n"))?
            .merged(&read(source)?);
        let show = |name| {
            names
                .find(name)
                .one()
                .map(|own| format!("{} {}", names.id(own), names.entry(own).description))
        };
        Ok(["abcA", "abcB", "120"].map(show))
    };
    assert_reads(
        "a",
        info,
        merged,
        [Some("P00001 An enzyme, big".to_string()), Some("b0002 ".into()), None],
    );
}

#[test]
fn a_long_frame_is_read_in_order() {
    let sets: Vec<_> = (0..20_000).map(|set| format!("a{set}")).collect();
    let table = Table::of("a", &sets).text("protein_a", |id| id).text("protein_b", |id| id).build();
    let columns = table.columns.into_iter().map(|(name, column)| (name.to_string(), column));
    let frame = Some(io::Frame::new(columns.collect()).unwrap().into());
    let source = Source { frame, .."a::format=lines::header=yes".parse().unwrap() };
    let found = io::read_sets(&source, &names(), &Run::silent()).unwrap();
    let first_members = found.sets.values().map(|set| &found.labels[set.proteins[0] as usize]);
    assert!(first_members.eq(&sets));
}
