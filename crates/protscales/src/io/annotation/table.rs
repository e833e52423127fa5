//! A table of proteins and their families, with or without a header.

use itertools::Itertools;

use super::collector::{Collector, NO_ID, Reader, mismatch};
use crate::data::family::{BACTERIA, FamilyKind, canonical};
use crate::io::format::{Format, Test};
use crate::io::ids::{Ids, is_title};
use crate::io::partners::partner_header;
use crate::io::row::{Row, is_fraction, items};
use crate::io::rows::{Fate, Rows};
use crate::text::{examples, quoted};
use crate::{Error, Result};

pub(super) const FORMAT: Format<Reader> =
    Format { name: "table", options: &[], test: Test::Shape(|_| true), read };
/// PPanGGOLiN's `gene_families.tsv`: a family, a gene, its local id and a mark for a fragment.
pub(super) const FAMILY_FIRST: Format<Reader> = Format {
    name: "ppanggolin",
    options: &[],
    test: Test::Shape(|rows| {
        rows.source.stem().ends_with("gene_families") && !rows.top().any(is_header)
    }),
    read: read_family_first,
};

/// Rows that must repeat a first cell before that column may be of families.
const FEWEST_REPEATS: usize = 3;
/// No genome has this many proteins in its mean family.
const MOST_COPIES: usize = 100;
const GENOME: [&str; 7] = ["genome", "genomeid", "strain", "isolate", "assembly", "bin", "sample"];
const PROTEIN: [&str; 11] = [
    "protein",
    "proteinid",
    "query",
    "queryname",
    "locustag",
    "accession",
    "id",
    "geneid",
    "orf",
    "gene",
    "genename",
];
const FAMILY: [&str; 14] = [
    "families",
    "family",
    "familyid",
    "genefamily",
    "orthogroup",
    "og",
    "ogs",
    "group",
    "ko",
    "kos",
    "keggko",
    "cog",
    "cogs",
    "pfam",
];

/// Where the columns are.
#[derive(Default)]
struct Layout {
    protein: usize,
    family: usize,
    /// Whether more families may follow in cells of their own.
    has_more_families: bool,
    name: Option<usize>,
    description: Option<usize>,
    /// A column that must have one value, or the table is of several genomes.
    genome: Option<usize>,
}

fn is_header(row: &Row) -> bool {
    row.width() >= 2 && row.column(&FAMILY).is_some()
}

fn has_known_family(cell: &str) -> bool {
    let mut ids = items(cell).flat_map(str::split_whitespace);
    ids.any(|id| FamilyKind::of(&canonical(id)) != FamilyKind::Other)
}

impl Layout {
    fn named_by(header: &Row, wanted: Option<&FamilyKind>) -> Self {
        let own: &[&str] = match wanted {
            Some(FamilyKind::Ko) => &["ko", "kos", "keggko"],
            Some(FamilyKind::Cog) => &["cog", "cogs"],
            Some(FamilyKind::Pfam) => &["pfam"],
            _ => &[],
        };
        let family = header.column(own).or(header.column(&FAMILY)).unwrap_or(1);
        let genome = header.column(&GENOME);
        // pandas and R may put row numbers first, under no name.
        let is_free = |column: &usize| *column != family && Some(*column) != genome;
        let mut free = (0..header.width()).filter(is_free);
        let first = free.clone().find(|&column| !header.get(column).is_empty()).or(free.next());
        let protein = header.column(&PROTEIN).or(first).unwrap_or(0);
        Self {
            protein,
            family,
            has_more_families: false,
            name: header
                .column(&["name", "genename", "gene", "symbol"])
                .filter(|&own| own != protein),
            description: header.column(&["description", "product"]),
            genome,
        }
    }

    fn unnamed(protein: usize, family: usize) -> Self {
        Self { protein, family, has_more_families: family > protein, ..Self::default() }
    }

    /// The layout of a table without a header.
    fn shown_by(rows: &mut Rows, is_for_model: bool) -> Result<Self> {
        let has_families =
            |rows: &Rows, column: usize| rows.sample().any(|row| has_known_family(row.get(column)));
        if !has_families(rows, 1) {
            rows.load_all()?;
        }
        let family =
            [1, 0].into_iter().chain(2..rows.columns()).find(|&own| has_families(rows, own));
        // Ids of known families have digits, so a first row without any is a header.
        let has_digit =
            |row: &Row| row.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
        let first = rows.sample().next().filter(|row| row.width() > 1 && !has_digit(row));
        let header_line = first.filter(|_| family.is_some()).map(|row| row.line);
        rows.take_header(|row| Some(row.line) == header_line);
        let marks_hits = |&column: &usize| rows.sample().any(|row| row.get(column) == "*");
        if let Some(column) = (2..rows.columns()).find(marks_hits) {
            let column = rows.column_name(column);
            return Err(rows.error(format!(
                "{column} marks only some hits with '*'; keep those rows, and remove that column"
            )));
        }
        match family {
            Some(family) if rows.columns() > 1 => {
                Ok(Self::unnamed(usize::from(family == 0), family))
            }
            Some(_) => {
                Err(rows.error("it lists families without their proteins; give both columns"))
            }
            None => Self::of_custom_families(rows, is_for_model),
        }
    }

    /// Families of no known scheme could stand in either column, or be no families at all.
    fn of_custom_families(rows: &Rows, is_for_model: bool) -> Result<Self> {
        let source = rows.source;
        if source.option("format").is_some() || rows.columns() == 1 {
            return Ok(Self::unnamed(0, 1));
        }
        let pairs = rows.sample().filter(|row| !row.optional(1).is_empty());
        let [first, second]: [Ids; 2] =
            [0, 1].map(|own| pairs.clone().map(|row| row.get(own)).collect());
        let repeats = |ids: &Ids| pairs.clone().count().saturating_sub(ids.len());
        // PPanGGOLiN and MMseqs2 name a family after one of its genes.
        let has_representatives = pairs.clone().any(|row| row.get(0) == row.get(1));
        let marks_fragments =
            rows.sample().all(|row| matches!(row.get(3), "" | "F") && row.width() <= 4)
                && rows.sample().any(|row| row.get(2) == "F" || row.get(3) == "F");
        if repeats(&second) == 0 && repeats(&first) > 0 && (has_representatives || marks_fragments)
        {
            return Ok(Self::unnamed(1, 0));
        }
        let doubt = match () {
            () if rows.columns() > 2 => {
                "it has more than two columns, and none holds ids of a known scheme"
            }
            () if pairs.clone().any(|row| is_fraction(row.get(1))) => {
                "its second column holds measurements"
            }
            () if rows.mostly(|row| row.get(1).contains(' ') && !row.get(1).contains(',')) => {
                "its second column holds descriptions"
            }
            // A model shows by itself whether they are families.
            () if !is_for_model && repeats(&second) > MOST_COPIES * second.len() => {
                "its second column has only a few values"
            }
            () if first.shares_an_id(&second) && !has_representatives => {
                "both columns hold the same ids, as in a network"
            }
            () if repeats(&second) == 0 && repeats(&first) >= FEWEST_REPEATS => {
                "only its first column repeats ids, as a column of families does"
            }
            () => return Ok(Self::unnamed(0, 1)),
        };
        Err(rows.error(format!(
            "it does not look like a table of proteins and their families: {doubt}; check the \
             file, name its columns protein and family in a header, or add {source}::format=table \
             (protein first) or ::format=ppanggolin (family first)"
        )))
    }
}

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    rows.drop_placeholder_header();
    if let Some(header) = partner_header(rows) {
        return Err(
            header.error("this looks like a network, not a genome's annotation; check the file")
        );
    }
    let line =
        rows.top().find(|row| is_header(row) && !has_known_family(row.get(1))).map(|row| row.line);
    let layout =
        match rows.take_header(|row| Some(row.line) == line).and_then(|_| rows.aligned_header()) {
            Some(header) => Layout::named_by(&header, collector.wanted),
            None => {
                // A gene without a hit stands alone too, but its id has no spaces.
                rows.skip_title(|row| {
                    has_known_family(row.get(1))
                        || !row.iter().take(2).any(|cell| cell.contains(' ')) && !is_title(row)
                });
                Layout::shown_by(rows, collector.details)?
            }
        };
    read_as(layout, rows, collector)
}

fn read_family_first(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    rows.skip_title(|row| row.width() > 1 && !is_title(row));
    read_as(Layout::unnamed(1, 0), rows, collector)
}

fn read_as(layout: Layout, rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    let Layout { protein, family, has_more_families, name, description, genome } = layout;
    rows.assign("protein", [protein]);
    rows.assign("families", [family]);
    rows.assign("details", name.into_iter().chain(description));
    let mut first_genome = None::<String>;
    rows.pass(|row| {
        if let Some(own) = genome.map(|column| row.get(column))
            && let first = first_genome.get_or_insert_with(|| own.into())
            && own != first
        {
            let genomes = examples([first.as_str(), own]);
            return Err(row.error(format!(
                "it holds several genomes ({genomes}); give each a file of its own"
            )));
        }
        if row.len() == 1 && row.get(0).contains([' ', ',', ';']) {
            let id = quoted(row.get(0));
            return Err(row.error(format!(
                "{id} is not a protein id; use one separator in all rows, or remove this one"
            )));
        }
        let further = row.iter().skip(family + 1).filter(|cell| !cell.is_empty());
        let further = further.take_while(|cell| {
            has_more_families && items(cell).all(|id| !id.contains(' ') && has_known_family(id))
        });
        let families = [row.get(family)].into_iter().chain(further).flat_map(items);
        // pandas writes lists as `['K00001', 'K00002']`, and anvi'o parts them with `!!!`.
        let families = families
            .flat_map(|item| item.split([' ', '!']))
            .map(|id| id.trim_matches(['[', ']', '\'']));
        let Some(added) = collector.add(row, row.get(protein), families)? else { return Ok(NO_ID) };
        collector.describe(added, row.optional(name), row.optional(description), None::<&str>);
        Ok(Fate::Used)
    })?;
    keep_wanted_families(rows, collector)
}

/// Drops and counts the families of other schemes than the wanted one, and names the scheme.
fn keep_wanted_families(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    let (source, wanted, is_for_model) = (rows.source, collector.wanted, collector.details);
    let mut proteins = collector.proteins().collect_vec();
    let ids = proteins.iter().flat_map(|protein| &protein.families).map(String::as_str);
    if ids.clone().next().is_none() && rows.tally.used > 0 {
        return Err(Error::empty(
            source,
            "none of its proteins has a family; annotate the genome again",
        ));
    }
    let wanted = match wanted {
        None => return FamilyKind::of_all(ids).map_err(|mixture| Error::input(source, mixture)),
        Some(FamilyKind::Other) => return Ok(FamilyKind::Other),
        Some(wanted) => wanted,
    };
    // COGs are the oldest of eggNOG's groups of Bacteria.
    let bacterial = FamilyKind::eggnog(BACTERIA, Some(5));
    let served_as = |id: &str| match FamilyKind::of(id) {
        FamilyKind::Cog if wanted.accepts(&bacterial) => Some(bacterial.clone()),
        own => Some(own).filter(|own| wanted.accepts(own)),
    };
    let Some(family_kind) = ids.clone().find_map(served_as) else {
        let found = FamilyKind::of_all(ids.clone()).unwrap_or(FamilyKind::Other);
        return Err(mismatch(source, wanted, &format!("{found} ({})", examples(ids))));
    };
    // A model may have families of its user's own making among the others.
    let serves = |id: &String| {
        served_as(id).is_some() || is_for_model && FamilyKind::of(id) == FamilyKind::Other
    };
    for protein in &mut proteins {
        let listed = protein.families.len();
        protein.families.retain(serves);
        rows.reading.families_dropped += listed - protein.families.len();
    }
    Ok(family_kind)
}
