//! One membership a row: a term table, a regulon table or a `modules.tsv`.

use itertools::Itertools;

use super::Reader;
use crate::Result;
use crate::data::names::Names;
use crate::data::sets::LabelledSets;
use crate::io::format::{Format, Test};
use crate::io::ids::is_title;
use crate::io::row::{Row, is_missing, items, key};
use crate::io::rows::{Fate, Rows};
use crate::text::quoted;

pub(super) const FORMAT: Format<Reader> =
    Format { name: "memberships", options: &["column"], test: Test::Shape(recognise), read };

const SET: [&str; 16] = [
    "module",
    "term",
    "termid",
    "complex",
    "complexid",
    "complexname",
    "cluster",
    "pathway",
    "regulator",
    "regulon",
    "tf",
    "go",
    "goid",
    "category",
    "set",
    "group",
];
const MEMBER: [&str; 17] = [
    "protein",
    "proteinid",
    "uniprotid",
    "geneid",
    "locustag",
    "entry",
    "gene",
    "genename",
    "member",
    "members",
    "subunit",
    "subunits",
    "subunitsgenename",
    "genes",
    "proteins",
    "target",
    "id",
];

fn is_header(row: &Row) -> bool {
    row.column(&SET).is_some() && row.column(&MEMBER).is_some()
}

pub(in crate::io) fn has_header(rows: &Rows) -> bool {
    rows.top().any(is_header)
}

fn recognise(rows: &Rows) -> bool {
    // Two columns in which nothing repeats are more likely complexes of two.
    let repeats = |column| !rows.sample().map(|row| row.get(column)).all_unique();
    let is_narrow = rows.sample().all(|row| row.width() <= 2 || is_title(row));

    has_header(rows)
        || rows.source.option("column").is_some()
        || is_narrow && (repeats(0) || repeats(1))
}

/// The columns of the set and of the member, in a table without a header.
fn guess_columns(rows: &Rows, names: &Names) -> (usize, usize) {
    let similarity = |column| {
        let cells = || rows.sample().map(move |row| row.get(column));
        (cells().filter(|cell| names.find(cell).one().is_some()).count(), cells().unique().count())
    };
    if similarity(0) >= similarity(1) { (1, 0) } else { (0, 1) }
}

fn read(mut rows: Rows, names: &Names, sets: &mut LabelledSets) -> Result<()> {
    let asked = rows.source.option("column");
    let header = match asked.map(key) {
        Some(column) => rows.take_header(|row| row.column(&[&column]).is_some()),
        None => rows.take_header(is_header),
    };
    if let (Some(asked), None) = (asked, &header) {
        return Err(rows.error(format!("it has no column {}; check the spelling", quoted(asked))));
    }
    let header = header.and_then(|_| rows.aligned_header());
    rows.load_all()?;
    if header.is_none() {
        rows.skip_title(|row| row.width() == 2 || row.width() > 2 && !is_title(row));
    }
    let (set, members) = match &header {
        Some(header) => {
            let set = asked.map_or(header.column(&SET), |asked| header.column(&[&key(asked)]));
            (
                set.unwrap_or(1),
                MEMBER
                    .iter()
                    .filter_map(|name| header.column(&[name]))
                    .chain([usize::from(set == Some(0))])
                    .filter(|&own| Some(own) != set)
                    .unique()
                    .collect_vec(),
            )
        }
        None => {
            let (set, member) = guess_columns(&rows, names);
            (set, vec![member])
        }
    };
    let name = header.as_ref().and_then(|header| header.column(&["label", "termname"]));
    let depth = header.as_ref().and_then(|header| header.column(&["depth"]));
    // Our own tables have one protein a row, whatever its id holds.
    let lists_members = header.as_ref().is_none_or(|header| header.get(members[0]) != "protein");
    let is_plural =
        header.as_ref().is_some_and(|header| header.get(members[0]).ends_with(['s', ')']));
    if let Some(inflation) = header.as_ref().and_then(|header| header.column(&["inflation"]))
        && !rows.sample().map(|row| row.get(inflation)).all_equal()
    {
        return Err(rows.error("it holds the modules of several inflations; keep the rows of one"));
    }
    rows.assign("sets", [set]);
    rows.assign("members", [members[0]]);
    rows.assign("details", name.into_iter().chain(depth));
    rows.each(|row| {
        let labels = || members.iter().map(|&column| row.get(column));
        let member =
            labels().find(|label| names.find(label).one().is_some()).unwrap_or(row.get(members[0]));
        if is_missing(member) || is_missing(row.get(set)) {
            return Ok(Fate::Dropped("no member or no set"));
        }
        // Commas part a list of ids, but not the words of a name.
        let cell = row.get(set).replace('\u{A0}', " ");
        let is_list = items(&cell).all(|id| !id.contains(' '));
        for id in if is_list { items(&cell).collect() } else { vec![cell.as_str()] } {
            if lists_members {
                let words = items(member).flat_map(|item| {
                    if is_plural { item.split_whitespace().collect() } else { vec![item] }
                });
                words.for_each(|member| sets.add(id, member));
            } else {
                sets.add(id, member);
            }
            sets.name(id, row.optional(name));
            sets.sets
                .get_mut(id)
                .into_iter()
                .for_each(|set| set.depth = row.optional(depth).parse().ok());
        }
        Ok(Fate::Used)
    })?;
    Ok(())
}
