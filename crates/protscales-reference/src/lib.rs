//! The data built into protscales. `NOTICE.md` gives its sources and their licences.

/// KO counts of 4,949 bacterial genomes, as an xz-compressed matrix.
pub static KO_COUNTS: &[u8] = include_bytes!("../data/ko_counts.tsv.xz");

/// eggNOG-mapper annotations of *Escherichia coli* K-12, zstd-compressed.
pub static ECOLI_PROTEOME: &[u8] = include_bytes!("../data/ecoli.emapper.annotations.zst");

/// Where its genes lie, as zstd-compressed GFF3.
pub static ECOLI_GENES: &[u8] = include_bytes!("../data/ecoli.gff3.zst");

/// The names and relations of GO terms and the names of KEGG pathways, as zstd-compressed OBO.
pub static TERMS: &[u8] = include_bytes!("../data/terms.obo.zst");

/// The taxa that were inferred for those genomes, as a zstd-compressed table.
pub static TAXA: &[u8] = include_bytes!("../data/taxa.tsv.zst");

/// The lineage of each genus of bacteria and archaea, as a zstd-compressed table.
pub static GENERA: &[u8] = include_bytes!("../data/genera.tsv.zst");

/// The gene names, products and pathways of KOs and COGs, as a zstd-compressed table.
pub static FAMILIES: &[u8] = include_bytes!("../data/families.tsv.zst");

/// The default classifier, which works with any model of enough genomes.
pub static CLASSIFIER: &[u8] = include_bytes!("../data/ecoli.classifier");
