//! A list of proteins, or a table that says yes or no of each.

use super::row::{Row, key};
use super::rows::{Fate, Format, Rows};
use super::source::Source;
use crate::data::names::Names;
use crate::text::quoted;
use crate::{Result, Run};

const FORMAT: Format<()> =
    Format { name: "list", options: &["column"], recognise: |_| true, read: () };
const HEADINGS: [&str; 8] =
    ["gene", "genes", "protein", "id", "locustag", "name", "entry", "geneid"];

fn answer(cell: &str) -> Option<bool> {
    match key(cell).as_str() {
        "e" | "y" | "yes" | "true" | "t" | "1" | "essential" => Some(true),
        "n" | "ne" | "no" | "false" | "f" | "0" | "nonessential" => Some(false),
        _ => None,
    }
}

/// For each protein of `names`, whether the file marks it. A plain list marks those that it has
/// and no others; a table leaves open what it does not answer.
pub fn read_marks(source: &Source, names: &Names, run: &Run) -> Result<Vec<Option<bool>>> {
    let mut rows = Rows::open(source, run)?;
    rows.choose([&FORMAT], "a list of proteins")?;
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
    let (mut labels, mut answers) = (Vec::new(), Vec::new());
    rows.each(|row| {
        let Some(answer) = column.map_or(Some(true), |column| answer(row.get(column))) else {
            return Ok(Fate::Dropped("neither yes nor no"));
        };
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
