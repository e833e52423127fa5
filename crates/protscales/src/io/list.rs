//! A list of proteins, or a table that says yes or no of each.

use super::format::{Format, Test, choose};
use super::row::{Row, is_fraction, is_missing, key};
use super::rows::{Fate, Rows};
use super::source::Source;
use crate::data::names::Names;
use crate::text::quoted;
use crate::{Result, Run};

const FORMAT: Format<()> =
    Format { name: "list", options: &["column"], test: Test::Shape(|_| true), read: () };
const HEADINGS: [&str; 8] =
    ["gene", "genes", "protein", "id", "locustag", "name", "entry", "geneid"];

fn answer(cell: &str) -> Option<bool> {
    // Numbers are read as such, since a key has no sign and no decimal point.
    if let Ok(number) = cell.replace('−', "-").replace(',', ".").parse::<f32>() {
        return (number == 0.0 || number == 1.0).then_some(number == 1.0);
    }
    match key(cell).as_str() {
        "e" | "es" | "y" | "yes" | "true" | "t" | "essential" => Some(true),
        "n" | "ne" | "no" | "false" | "f" | "nonessential" => Some(false),
        _ => None,
    }
}

/// Without a column of answers every row counts, which is wrong for measurements, calls and pairs.
fn refuse_other_tables(rows: &Rows, id: usize, names: &Names) -> Result<()> {
    let protein = |row: &Row, column: usize| names.find(row.get(column)).one();
    for column in (0..rows.columns()).filter(|&column| column != id) {
        let is_partner =
            |row: &Row| protein(row, column).is_some_and(|other| Some(other) != protein(row, id));
        let holds = match () {
            () if rows.mostly(|row| is_fraction(row.get(column))) => "measurements",
            () if rows.mostly(is_partner) => "other proteins, as in a network",
            () if key(&rows.column_name(column)).contains("essential") => {
                "answers other than yes and no"
            }
            () => continue,
        };
        return Err(rows.error(format!(
            "{} holds {holds}, so this is not a plain list; keep only the rows that count, and add \
             {}::format=list, or add a column of yes and no",
            quoted(&rows.column_name(column)),
            rows.source
        )));
    }
    Ok(())
}

/// For each protein of `names`, whether the file marks it. A plain list marks those that it has
/// and no others; a table leaves open what it does not answer.
pub fn read_marks(source: &Source, names: &Names, run: &Run) -> Result<Vec<Option<bool>>> {
    let mut rows = Rows::open(source, run)?;
    choose(&mut rows, [&FORMAT], "a list of proteins")?;
    rows.load_all()?;
    let asked = source.option("column");
    let is_header = |row: &Row| {
        asked.map_or(
            row.column(&HEADINGS).is_some()
                && row.iter().all(|cell| names.find(cell).one().is_none()),
            |asked| row.column(&[&key(asked)]).is_some(),
        )
    };
    let first = rows.sample().next().map_or(0, |row| row.line);
    let header = rows.take_header(|row| row.line <= first + 10 && is_header(row));
    let columns = 0..rows.sample().map(Row::width).max().unwrap_or(0);
    let known = |column: &usize| {
        rows.sample().filter(|row| names.find(row.get(*column)).one().is_some()).count()
    };
    let id = columns.clone().rev().max_by_key(known).unwrap_or(0);
    let column = match asked {
        Some(asked) => {
            Some(header.and_then(|header| header.column(&[&key(asked)])).ok_or_else(|| {
                rows.error(format!("it has no column {}; check the spelling", quoted(asked)))
            })?)
        }
        None => match columns
            .clone()
            .filter(|&column| column != id && rows.mostly(|row| answer(row.get(column)).is_some()))
            .collect::<Vec<_>>()[..]
        {
            [] => None,
            [only] => Some(only),
            _ => {
                return Err(rows.error(format!(
                    "several columns say yes or no; choose one with {source}::column=NAME"
                )));
            }
        },
    };
    if column.is_none() && source.option("format").is_none() {
        refuse_other_tables(&rows, id, names)?;
    }
    let is_opposite = |name: &String| {
        ["non", "not", "viable", "dispens"].iter().any(|word| key(name).starts_with(word))
    };
    if let Some(name) = column
        .map(|column| rows.column_name(column))
        .filter(is_opposite)
        .filter(|_| asked.is_none())
    {
        return Err(rows.error(format!(
            "a yes in column {} seems to mean the opposite of what is asked; give a column whose yes \
             marks the proteins that count, or confirm this one with {source}::column=NAME",
            quoted(&name)
        )));
    }
    rows.assign("protein", [id]);
    rows.assign("answer", column);
    let (mut labels, mut answers) = (Vec::new(), Vec::new());
    rows.each(|row| {
        let Some(answer) = column.map_or(Some(true), |column| answer(row.get(column))) else {
            return Ok(Fate::Dropped("neither yes nor no"));
        };
        if is_missing(row.get(id)) {
            return Ok(Fate::Dropped("no protein id"));
        }
        labels.push(row.get(id).to_string());
        answers.push(answer);
        Ok(Fate::Used)
    })?;
    let (origin, mut marks) =
        (source.to_string(), vec![column.is_none().then_some(false); names.len()]);
    for (protein, answer) in
        names.match_all(&origin, &labels)?.noted(&origin, names, run).into_iter().zip(answers)
    {
        protein.into_iter().for_each(|protein| {
            marks[protein as usize] = marks[protein as usize].max(Some(answer))
        });
    }
    Ok(marks)
}
