//! Tables that link the names of each protein.

use super::format::{Format, Test, choose};
use super::ids::Ids;
use super::partners::partner_header;
use super::row::{Row, is_missing, key, parse_number};
use super::rows::{Fate, Rows};
use super::signature::Signature;
use super::source::Source;
use super::{fasta, gff};
use crate::data::names::{Names, Rank, accession, without_taxon};
use crate::{Result, Run};

type Reader = fn(Rows) -> Result<Names>;

const FORMATS: [Format<Reader>; 5] = [
    Format {
        name: "fasta",
        options: &[],
        test: Test::Signed(Signature::Fasta),
        read: |rows| Ok(fasta::read_names(rows)?.names()),
    },
    Format {
        name: "gff",
        options: &[],
        test: Test::Signed(Signature::Gff),
        read: |rows| Ok(gff::read(rows)?.names()),
    },
    Format {
        name: "string-aliases",
        options: &[],
        test: Test::Signed(Signature::StringAliases),
        read: read_string,
    },
    Format {
        name: "string-info",
        options: &[],
        test: Test::Signed(Signature::StringInfo),
        read: read_string_info,
    },
    Format {
        name: "table",
        options: &[],
        test: Test::Shape(|rows| rows.sample().any(|row| row.width() > 1)),
        read: read_table,
    },
];

const GENE: [&str; 8] = [
    "genenamesprimary",
    "genenames",
    "genename",
    "gene",
    "name",
    "symbol",
    "genesymbol",
    "preferredname",
];
const DESCRIPTION: [&str; 4] = ["proteinnames", "proteinname", "description", "product"];
const ID: [&str; 6] = ["entry", "id", "protein", "accession", "locustag", "proteinid"];
/// Parts of the names of the UniProt columns that identify a protein, unlike Pfam or GO.
const UNIPROT_ALIASES: [&str; 6] =
    ["genenames", "entryname", "kegg", "refseq", "string", "ensembl"];

/// Reads a name table. Its first column gives the ids, or UniProt's `Entry`.
pub fn read_names(source: &Source, run: &Run) -> Result<Names> {
    let mut rows = Rows::open(source, run)?;
    Ok(choose(&mut rows, &FORMATS, "a table of protein names")?(rows)?.sorted())
}

fn read_string(mut rows: Rows) -> Result<Names> {
    let (header, [id, alias]) = rows.require_header(["stringproteinid", "alias"])?;
    let origin = header.column(&["source"]);
    let mut names = Names::default();
    rows.each(|row| {
        row.require(header.width())?;
        let index = names.add(without_taxon(row.get(id)));
        match row.optional(origin) {
            "UniProt_GN_Name" => names.alias(index, row.get(alias), Rank::Primary),
            "UniProt_DE_RecName_Full" => names.describe(index, row.get(alias)),
            _ if row.get(alias).contains(' ') => return Ok(Fate::Skipped),
            _ => names.alias(index, row.get(alias), Rank::Synonym),
        }
        Ok(Fate::Used)
    })?;
    Ok(names)
}

fn read_string_info(mut rows: Rows) -> Result<Names> {
    let (header, [id, name]) = rows.require_header(["stringproteinid", "preferredname"])?;
    let (annotation, mut names) = (header.column(&["annotation"]), Names::default());
    rows.each(|row| {
        row.require(name + 1)?;
        let index = names.add(without_taxon(row.get(id)));
        names.alias(index, row.optional(name), Rank::Primary);
        // The product comes first, and a paragraph on its function follows.
        let product = row.optional(annotation).split(';').next().unwrap_or_default();
        if !product.eq_ignore_ascii_case("annotation not available") {
            names.describe(index, product.trim_end_matches('.'));
        }
        Ok(Fate::Used)
    })?;
    Ok(names)
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    // A cross-reference may name its organism first, as in `eco:b3958`.
    cell.split(|c: char| c.is_whitespace() || [';', ',', '|'].contains(&c))
        .filter_map(|word| word.rsplit(':').next())
        .filter(|word| !is_missing(word))
}

/// In a network, the second column holds other proteins, which must not become aliases.
fn refuse_network(rows: &Rows) -> Result<()> {
    let pairs = rows.sample().filter(|row| row.get(0) != row.get(1));
    let [first, second]: [Ids; 2] =
        [0, 1].map(|own| pairs.clone().map(|row| row.get(own)).collect());
    // The download of UniProt's ID mapping has the columns From and To.
    let names_partners = partner_header(rows).is_some_and(|header| header.get(0) != "From");
    let is_network = names_partners || 4 * first.shared_ids(&second) > second.len();
    if is_network && rows.source.option("format").is_none() {
        return Err(rows.error(format!(
            "its first two columns look like the partners of a network, not a protein and its \
             name; check the file, or add {}::format=table",
            rows.source
        )));
    }
    Ok(())
}

fn read_table(mut rows: Rows) -> Result<Names> {
    rows.drop_placeholder_header();
    rows.load_all()?;
    rows.skip_title(|row| row.width() > 1);
    let first = rows.sample().next().map_or(0, |row| row.line);
    let is_header = |row: &Row| {
        row.line <= first + 3
            && row.width() > 1
            && !row.get(0).contains(|c: char| c.is_ascii_digit())
            && [&GENE[..], &DESCRIPTION, &ID, &["from"]]
                .iter()
                .any(|names| row.column(names).is_some())
    };
    if !rows.top().any(is_header) || partner_header(&rows).is_some() {
        refuse_network(&rows)?;
    }
    let header = rows.take_header(is_header).and_then(|_| rows.aligned_header());
    let named = |names: &[&str]| header.as_ref().and_then(|header| header.column(names));
    let (gene, description) = (named(&GENE).or(header.is_none().then_some(1)), named(&DESCRIPTION));
    let is_uniprot = named(&["entry"]).is_some();
    // pandas and R put row numbers first, under no name.
    let id = named(&["entry"]).unwrap_or(usize::from(
        header.as_ref().is_some_and(|header| header.get(0).is_empty())
            && rows.mostly(|row| parse_number(row.get(0)).is_some()),
    ));
    // NCBI's tables of genes start with the contig, which many rows share.
    let is_shared =
        4 * rows.sample().map(|row| row.get(id)).collect::<Ids>().len() <= rows.sample().count();
    let id = named(&["locustag"]).filter(|_| is_shared).unwrap_or(id);
    let holds_aliases = |column: usize| match &header {
        Some(header) if is_uniprot => {
            UNIPROT_ALIASES.iter().any(|part| key(header.get(column)).contains(part))
        }
        _ => (column > id || Some(column) == gene) && Some(column) != description,
    };
    let width = rows.sample().chain(&header).map(Row::len).max().unwrap_or(0);
    let alias_columns: Vec<usize> =
        (0..width).filter(|&column| column != id && holds_aliases(column)).collect();
    rows.assign("protein", [id]);
    rows.assign("names", alias_columns.iter().copied());
    rows.assign("details", description);

    let mut names = Names::default();
    rows.each(|row| {
        if is_missing(row.get(id)) {
            return Ok(Fate::Dropped("no protein id"));
        }
        let index = names.add(accession(row.get(id)));
        // Where several genes make the same protein, semicolons part them.
        for name in row.optional(gene).split(';').filter_map(|names| words(names).next()) {
            names.alias(index, name, Rank::Primary);
        }
        for alias in alias_columns.iter().flat_map(|&column| words(row.get(column))) {
            names.alias(index, alias, Rank::Synonym);
        }
        let text = row.optional(description);
        names.describe(
            index,
            if is_uniprot { text.split(" (").next().unwrap_or(text) } else { text },
        );
        Ok(Fate::Used)
    })?;
    Ok(names)
}
