//! The files that are taken from the folders and archives that tools leave.

use std::io::Write;

use itertools::Itertools;
use protscales::Run;
use protscales::io::{Source, Wanted, expand, read_counts, read_taxonomy};

use crate::file;

/// The same files in a folder and in a zip archive.
fn folder_and_archive(files: &[String]) -> (tempfile::TempDir, [Source; 2]) {
    let root = tempfile::tempdir().unwrap();
    let paths = ["folder", "files.zip"].map(|name| root.path().join(name));
    let mut archive = zip::ZipWriter::new(std::fs::File::create(&paths[1]).unwrap());
    for (name, number) in files.iter().zip(10..) {
        let (path, text) = (paths[0].join(name), format!("p1\tK000{number}\n"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, &text).unwrap();
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap();
    (root, paths.map(Source::file))
}

#[track_caller]
fn assert_takes(folders: &[&str], names: &str, wanted: Wanted, expected: &str) {
    let files = folders
        .iter()
        .cartesian_product(names.split(' '))
        .map(|(folder, name)| format!("{folder}/{name}"));
    let (_root, sources) = folder_and_archive(&files.collect_vec());
    for source in sources {
        let taken = expand(&[source], wanted, &Run::silent()).unwrap();
        let show =
            |own: &Source| format!("{}:{}", own.stem(), own.path.extension().unwrap().display());
        assert_eq!(taken.iter().map(show).join(" "), expected);
    }
}

#[test]
fn one_file_of_each_annotators_folder_is_taken_and_named_apart() {
    let bakta = "g.embl g.faa g.ffn g.fna g.gbff g.gff3 g.hypotheticals.faa g.hypotheticals.tsv g.inference.tsv g.json g.log g.png g.svg g.tsv g.txt";
    assert_takes(&["x"], bakta, Wanted::Families, "g:tsv");
    assert_takes(&["x", "y"], bakta, Wanted::Annotations, "x:gff3 y:gff3");
    let prokka = "P_1.err P_1.faa P_1.ffn P_1.fna P_1.fsa P_1.gbk P_1.gff P_1.log P_1.sqn P_1.tbl P_1.tsv P_1.txt";
    assert_takes(&["x", "y"], prokka, Wanted::Families, "x:tsv y:tsv");
    assert_takes(&["x/prokka", "y/prokka"], prokka, Wanted::Genomes, "x_prokka:gff y_prokka:gff");
    let ncbi = "cds_from_genomic.fna genomic.gff protein.faa sequence_report.jsonl";
    assert_takes(&["ncbi_dataset/data/GCF_1.1"], ncbi, Wanted::Genomes, "GCF_1.1:faa");
}

#[test]
fn genomes_of_other_annotators_run_beside_those_of_eggnog_mapper() {
    let mixed = "a.emapper.annotations a.tsv b.tsv";
    assert_takes(&["x"], mixed, Wanted::Annotations, "a:annotations b:tsv");
    assert_takes(&["x"], mixed, Wanted::Families, "a:annotations");
}

#[test]
fn the_files_of_an_archive_are_counted_like_those_of_a_folder() {
    let (_root, sources) = folder_and_archive(&["a/ko.tsv".into(), "b/ko.tsv".into()]);
    let [folder, archive] = sources.map(|own| read_counts(&[own], None, &Run::silent()).unwrap());
    assert_eq!(folder, archive);
    assert_eq!(folder.names.iter().chain(&folder.families).join(" "), "a b K00010 K00011");
}

#[test]
fn genomes_find_their_lineages_by_any_spelling_of_an_accession() {
    let table =
        file("a", "RS_GCF_000000001.1|d__Bacteria;p__One\nGB_GCA_000000002.1|d__Bacteria;p__Two\n");
    let taxonomy = read_taxonomy(&table, &Run::silent()).unwrap();
    let genomes =
        ["GCF_000000001.1_ASM1v1_protein", "Genus two (GCA_000000002.1)", "GCF_000000003.1"]
            .map(String::from);
    let phyla =
        taxonomy.lineages_of(&genomes).into_iter().map(|own| own.map(|lineage| &lineage[0][..]));
    assert_eq!(phyla.collect_vec(), [Some("One"), Some("Two"), None]);
}
