//! eggNOG-mapper annotations, versions 1.0 to 3.0.

use std::borrow::Cow;

use super::collector::{Collector, NO_ID, Reader, mismatch};
use crate::Result;
use crate::data::family::{BACTERIA, FamilyKind};
use crate::io::format::{Format, Test};
use crate::io::row::{Row, items};
use crate::io::rows::Rows;
use crate::io::signature::{Signature, eggnog_release, emapper_groups_column, is_emapper_header};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> =
    Format { name: "emapper", options: &[], test: Test::Signed(Signature::Emapper), read };

/// Where the columns are.
#[derive(Clone, Copy)]
struct Layout {
    query: usize,
    groups: Option<usize>,
    kos: Option<usize>,
    category: Option<usize>,
    name: Option<usize>,
    description: Option<usize>,
    go: Option<usize>,
    pathways: Option<usize>,
    /// The columns that a whole row has.
    width: usize,
}

impl Layout {
    fn named_by(header: &Row) -> Self {
        Self {
            query: header.column(&["query", "queryname"]).unwrap_or(0),
            groups: header.column(&["eggnogogs", "ogs"]),
            kos: header.column(&["keggko", "keggkos"]),
            category: header.column(&["cogcategory"]),
            name: header.column(&["preferredname", "predictedgenename"]),
            description: header.column(&[
                "description",
                "eggnogfreetextdesc",
                "bestogdesc",
                "eggnogannot",
            ]),
            go: header.column(&["gos", "goterms"]),
            pathways: header.column(&["keggpathway"]),
            width: header.width(),
        }
    }

    /// The layout of a version, known by where a row has its groups and by its width.
    fn shown_by(row: &Row) -> Option<Self> {
        let groups = emapper_groups_column(row)?;
        let ([kos, name, go], description, pathways, width) = match (groups, row.width()) {
            (9, _) => ([6, 4, 5], Some(12), None, 13),
            (18, _) => ([8, 5, 6], Some(21), Some(9), 22),
            (_, 23..) => ([14, 11, 12], Some(10), Some(15), 24),
            (_, 22) => ([11, 8, 9], None, Some(12), 22),
            _ => ([11, 8, 9], Some(7), Some(12), 21),
        };
        let (groups, kos, name, go) = (Some(groups), Some(kos), Some(name), Some(go));
        Some(Self {
            query: 0,
            groups,
            kos,
            category: description.is_none().then_some(7),
            name,
            description,
            go,
            pathways,
            width,
        })
    }

    /// The fewest cells of a row that is not cut. Old versions end rows in empty cells, which
    /// editors strip.
    fn fewest_cells(self) -> usize {
        self.groups.filter(|&groups| groups > 5).map_or(self.width, |groups| groups + 1)
    }
}

fn read(rows: &mut Rows, collector: &mut Collector) -> Result<FamilyKind> {
    let source = rows.source;
    let is_banner =
        |row: &Row| row.get(0).starts_with('#') && row.iter().any(|cell| cell.contains("emapper"));
    let has_banner = rows.head.iter().any(is_banner);
    let named = rows.take_header(is_emapper_header).map(|header| Layout::named_by(&header));
    if named.is_none() {
        rows.skip_title(|row| row.width() > 4);
    }
    // Web runs of version 2.0 name only 17 of their 22 columns.
    let shown = || rows.sample().find_map(Layout::shown_by);
    let layout = named.filter(|layout| layout.groups.is_some()).or_else(shown).or(named);
    let layout =
        layout.filter(|layout| layout.groups.or(layout.kos).is_some()).ok_or_else(|| {
            rows.error(
                "it has no column of eggNOG groups or KOs; give the whole \
             .emapper.annotations file",
            )
        })?;
    let release =
        rows.sample().find_map(|row| eggnog_release(row.optional(layout.groups))).unwrap_or(5);
    let family_kind = family_kind(rows, collector.wanted, release)?;

    rows.assign("protein", [layout.query]);
    rows.assign("families", if family_kind == FamilyKind::Ko { layout.kos } else { layout.groups });
    let details = [layout.name, layout.description, layout.go, layout.pathways];
    rows.assign("details", details.into_iter().flatten());

    let mut last_line = 0;
    rows.pass(|row| {
        row.require(layout.fewest_cells())?;
        last_line = row.line;
        let groups = row.optional(layout.groups);
        if !groups.is_empty() && eggnog_release(groups) != Some(release) {
            let message = "is not a list of groups like those above it; do not join the output of \
                 different versions";
            return Err(row.error(format!("{} {message}", quoted(groups))));
        }
        let families = families(row, layout, &family_kind, release);
        let Some(added) = collector.add(row, row.get(layout.query), families)? else {
            return Ok(NO_ID);
        };
        // The seed ortholog and its scores follow the query.
        let hit = [1, 2, 3].map(|next| row.get(layout.query + next));
        collector.identify(added, row, (hit, groups, row.optional(layout.kos)))?;
        if !collector.details {
            return Ok(added.once());
        }
        let terms = items(row.optional(layout.go))
            .map(Cow::from)
            .chain(items(row.optional(layout.pathways)).map(pathway));
        collector.describe(
            added,
            row.optional(layout.name),
            row.optional(layout.description),
            terms,
        );
        Ok(added.once())
    })?;
    let footer = &rows.tally.closing_comments;
    if has_banner && release > 4 && !footer.iter().any(|line| line.contains("queries scanned")) {
        return Err(crate::Error::input(
            format_args!("{source}, line {last_line}"),
            "the file ends without eggNOG-mapper's closing line '# ... queries scanned', so the run \
             was cut off and genes would seem lost; run it again, or delete the opening comments \
             if you shortened the file on purpose",
        ));
    }
    Ok(family_kind)
}

fn family_kind(rows: &Rows, wanted: Option<&FamilyKind>, release: u8) -> Result<FamilyKind> {
    let level = match wanted {
        Some(FamilyKind::Cog) => return Ok(FamilyKind::Cog),
        Some(FamilyKind::Ko) => return Ok(FamilyKind::Ko),
        Some(FamilyKind::Eggnog { level, .. }) => level,
        _ => BACTERIA,
    };
    let found = FamilyKind::eggnog(
        if release == 4 && level == BACTERIA { "bactNOG" } else { level },
        Some(release),
    );
    match wanted {
        Some(wanted) if !wanted.accepts(&found) => {
            Err(mismatch(rows.source, wanted, &format!("eggNOG {release} groups, COGs or KOs")))
        }
        _ => Ok(found),
    }
}

fn families<'a>(
    row: &'a Row,
    layout: Layout,
    family_kind: &FamilyKind,
    release: u8,
) -> Vec<&'a str> {
    let at_level = |level: &str| -> Vec<&'a str> {
        let groups = items(row.optional(layout.groups)).filter_map(|group| {
            // Only in release 7 does the text after the bar belong to the id.
            let bare = group.split('|').next()?;
            (bare.split_once('@')?.1 == level).then_some(if release == 7 { group } else { bare })
        });
        groups.collect()
    };
    let groups = match (family_kind, release) {
        (FamilyKind::Eggnog { level, .. }, _) => return at_level(level),
        (FamilyKind::Ko, _) => return items(row.optional(layout.kos)).collect(),
        (_, 4) => at_level("NOG"),
        (_, 5) => at_level(BACTERIA),
        _ => items(row.optional(layout.category)).collect(),
    };
    groups
        .into_iter()
        .filter_map(|group| group.split('@').next())
        .filter(|id| FamilyKind::of(id) == FamilyKind::Cog)
        .collect()
}

/// One spelling for a KEGG pathway, which versions write as `ko00910`, `map00910` or `00910`.
fn pathway(id: &str) -> Cow<'_, str> {
    if id.starts_with("ko") {
        id.into()
    } else {
        format!("ko{:0>5}", id.trim_start_matches("map")).into()
    }
}
