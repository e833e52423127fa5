//! Edge lists: two proteins a row, perhaps with a weight, and with or without a header.
//!
//! The layout follows from the header and from all rows, never from the first few alone, so the
//! order of the rows does not matter. Every row is then held to it.

mod header;
mod named;
mod unnamed;

use itertools::Itertools;

use super::collector::Collector;
use super::weights::{self, Meaning};
use crate::Result;
use crate::io::ids::Ids;
use crate::io::row::{Row, is_fraction, is_missing, parse_answer, parse_number};
use crate::io::rows::{Fate, Rows};
use crate::text::{quoted, share};

pub(super) const OPTIONS: &[&str] = &["partners", "score", "weights", "min"];
const NO_WEIGHT: &str = "missing weight";
/// Unweighted columns that share no id must look at least this alike to be two proteins.
const LEAST_SIMILARITY: f64 = 0.25;

/// What the rows turned out to hold.
#[derive(PartialEq)]
pub(super) enum Content {
    Pairs,
    /// A set of proteins each. No row was read.
    Sets,
}

#[derive(Clone, Copy)]
enum Partners {
    Columns([usize; 2]),
    /// One column holds both, as in Cytoscape's `atpA (pp) atpB`.
    Joined(usize),
}

#[derive(Clone, Copy)]
enum Weight<'a> {
    Column(usize),
    /// One of networkx's attributes, as in `{'weight': 0.9}`, from the third column on.
    Attribute(&'a str),
}

#[derive(Clone, Copy)]
struct Layout<'a> {
    partners: Partners,
    weight: Option<Weight<'a>>,
    /// Whether a header or an option says which columns are the partners.
    is_declared: bool,
}

/// The two proteins of Cytoscape's name for an edge.
fn split_edge_name(name: &str) -> Option<[&str; 2]> {
    let (a, rest) = name.split_once(" (")?;
    Some([a, rest.split_once(") ")?.1])
}

fn has_attributes(rows: &Rows) -> bool {
    rows.mostly(|row| row.get(2).starts_with('{'))
}

/// The names and values of networkx's attributes of an edge.
fn attributes(row: &Row) -> Vec<(String, String)> {
    let text = row.iter().skip(2).join(",");
    let entries = text.split(':').tuple_windows().filter_map(|(before, after)| {
        let name = before.rsplit(['{', ',']).next()?.trim_matches([' ', '\'', '"']);
        // NumPy 2 writes `np.float64(0.9)`.
        let value = after
            .trim_start_matches([' ', ','])
            .split([',', '}', ')'])
            .next()?
            .rsplit('(')
            .next()?;
        Some((name.into(), value.into()))
    });
    entries.collect()
}

impl Layout<'_> {
    #[inline]
    fn read(self, collector: &mut Collector, row: &Row) -> Result<Fate> {
        let partners = match self.partners {
            Partners::Columns([a, b]) => {
                row.require(a.max(b) + 1).map(|()| [row.get(a), row.get(b)])
            }
            Partners::Joined(column) => split_edge_name(row.get(column)).ok_or_else(|| {
                let name = quoted(row.get(column));
                row.error(format!(
                    "{name} is not like 'atpA (pp) atpB'; correct it or remove the row"
                ))
            }),
        }?;
        let weight = match self.weight {
            None => return Ok(collector.pair(partners[0], partners[1])),
            Some(Weight::Column(column)) => match parse_number(row.get(column)) {
                Some(weight) if weight.is_finite() => Some(weight),
                None if is_missing(row.get(column)) => None,
                None if let Some(answer) = parse_answer(row.get(column)) => Some(answer.into()),
                _ => Some(row.number(column, "weight")?),
            },
            Some(Weight::Attribute(name)) => attributes(row)
                .into_iter()
                .find(|own| own.0 == name)
                .map(|(_, text)| row.with_cells(["", "", &text].iter()).number(2, "weight"))
                .transpose()?,
        };
        weight
            .map_or(Ok(Fate::Dropped(NO_WEIGHT)), |weight| collector.scored(row, partners, weight))
    }

    fn record(self, rows: &mut Rows) {
        match self.partners {
            Partners::Columns(columns) => rows.assign("partners", columns),
            Partners::Joined(column) => rows.assign("partners", [column]),
        }
        match self.weight {
            Some(Weight::Column(column)) => rows.assign("weight", [column]),
            Some(Weight::Attribute(name)) => {
                rows.reading.columns.insert("weight", vec![format!("the attribute {name}")]);
                rows.reading.columns_ignored.clear();
            }
            None => {}
        }
    }
}

/// The partners' columns that `::partners=A,B` gives.
fn asked_partners(rows: &Rows) -> Result<Option<[usize; 2]>> {
    let Some(asked) = rows.source.option("partners") else { return Ok(None) };
    let names = asked.split(',').collect_array().ok_or_else(|| {
        rows.error(format!("::partners={} must name two columns, as in 2,3", quoted(asked)))
    })?;
    let [a, b] = names.map(|name| rows.asked_column(name.trim()));
    Ok(Some([a?, b?]))
}

/// The weight that `::score=` gives; the inner `None` is `::score=none`.
fn asked_weight<'a>(rows: &Rows<'a>) -> Result<Option<Option<Weight<'a>>>> {
    let parse = |asked: &'a str| match asked {
        "none" => Ok(None),
        _ if has_attributes(rows) => Ok(Some(Weight::Attribute(asked))),
        _ => rows.asked_column(asked).map(|column| Some(Weight::Column(column))),
    };
    rows.source.option("score").map(parse).transpose()
}

pub(super) fn read(rows: &mut Rows, collector: &mut Collector) -> Result<Content> {
    rows.drop_placeholder_header();
    let layout = match header::take(rows) {
        Some(header) => named::layout(rows, &header, &mut collector.rules)?,
        None => {
            refuse_commented_distances(rows, collector)?;
            if let Some(layout) = read_if_plain(rows, collector)? {
                return check(layout, rows, collector);
            }
            rows.load_all()?;
            let Some(layout) = unnamed::layout(rows)? else { return Ok(Content::Sets) };
            layout
        }
    };
    layout.record(rows);
    collector.gather(rows, |collector, row| layout.read(collector, row))?;
    check(layout, rows, collector)
}

/// A header that was commented out still says what the numbers are.
fn refuse_commented_distances(rows: &Rows, collector: &Collector) -> Result<()> {
    let comment = &rows.tally.last_comment;
    let words = comment.iter().flat_map(Row::iter).flat_map(str::split_whitespace);
    match words.filter(|word| *word != "#").collect_array() {
        Some([_, _, name])
            if Meaning::of(name) == Meaning::Reversed
                && collector.rules.weights.is_none()
                && rows.source.option("score") != Some("none") =>
        {
            Err(rows.error(weights::reversed(name, rows.source)))
        }
        _ => Ok(()),
    }
}

/// The usual large file has only pairs, or only pairs with a number, and takes a single pass.
fn read_if_plain(rows: &mut Rows, collector: &mut Collector) -> Result<Option<Layout<'static>>> {
    let is_scored = rows.sample().next().is_some_and(|row| row.has_number(2));
    if ["partners", "score"].iter().any(|option| rows.source.option(option).is_some()) {
        return Ok(None);
    }
    let weight = is_scored.then_some(Weight::Column(2));
    let layout = Layout { partners: Partners::Columns([0, 1]), weight, is_declared: false };
    let columns = 2 + usize::from(is_scored);
    let read = |collector: &mut Collector, row: &Row| {
        if row.len() > columns && row.width() > columns {
            return Err(row.error("it has more columns than the first row"));
        }
        layout.read(collector, row)
    };
    let Some(parts) = rows.try_pass_in_parallel(|| collector.fresh(), read)? else {
        return Ok(None);
    };
    collector.unite(parts);
    layout.record(rows);
    Ok(Some(layout))
}

/// What only all rows together can show.
fn check(layout: Layout, rows: &Rows, collector: &Collector) -> Result<Content> {
    let source = rows.source;
    let unweighted = rows.tally.dropped.get(NO_WEIGHT).copied().unwrap_or(0);
    if unweighted > rows.tally.used {
        return Err(rows.error(format!(
            "{} pairs have no weight; fill them in, or ignore all weights with {source}::score=none",
            share(unweighted, unweighted + rows.tally.used)
        )));
    }
    if !layout.is_declared {
        refuse_measurements_as_partners(rows, collector)?;
    }
    if rows.column_name(0) != "protein_a" && source.option("format").is_none() {
        refuse_lists_as_partners(rows, collector)?;
    }
    if !layout.is_declared && source.option("format").is_none() {
        refuse_unlike_partners(rows, collector)?;
    }
    Ok(Content::Pairs)
}

fn refuse_measurements_as_partners(rows: &Rows, collector: &Collector) -> Result<()> {
    let is_measurement = |label: &&String| label.starts_with("0.") && is_fraction(label);
    let Some(label) = collector.labels.iter().filter(is_measurement).min() else { return Ok(()) };
    Err(rows.error(format!(
        "partner {} is a measurement; give two proteins a row, and name their columns with {}::partners=A,B",
        quoted(label),
        rows.source
    )))
}

/// A few ambiguous groups such as `P1;P2` are usual in a screen, but many are lists of partners.
fn refuse_lists_as_partners(rows: &Rows, collector: &Collector) -> Result<()> {
    let lists = collector.labels.iter().filter(|label| label.contains([',', ';']));
    let Some(list) = lists.clone().min().filter(|_| 4 * lists.count() >= collector.labels.len())
    else {
        return Ok(());
    };
    Err(rows.error(format!(
        "partner {0} lists several proteins; give one pair a row, or add {1}::format=lines if each row \
         is a complex, or ::format=edges if these are ids",
        quoted(list),
        rows.source
    )))
}

/// Two columns of different kinds of id are a table of names, families or memberships.
fn refuse_unlike_partners(rows: &Rows, collector: &Collector) -> Result<()> {
    let mut sides = vec![[false; 2]; collector.labels.len()];
    for edge in &collector.edges {
        (sides[edge.a as usize][0], sides[edge.b as usize][1]) = (true, true);
        if sides[edge.a as usize][1] || sides[edge.b as usize][0] {
            return Ok(());
        }
    }
    let [first, second]: [Ids; 2] = [0, 1].map(|side| {
        let labels = collector.labels.iter().zip(&sides).filter(|label| label.1[side]);
        labels.map(|label| label.0.as_str()).collect()
    });
    let least = if collector.is_scored { f64::MIN_POSITIVE } else { LEAST_SIMILARITY };
    if first.len().min(second.len()) < 2 || first.similarity(&second) >= least {
        return Ok(());
    }
    Err(rows.error(format!(
        "its first two columns share no id and hold different kinds ({} and {}), so it looks like a \
         table of names, families, values or modules, not a network; add {}::format=edges if these \
         are pairs of proteins, or ::format=memberships if they are sets and their members",
        first.examples(),
        second.examples(),
        rows.source
    )))
}
