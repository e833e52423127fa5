//! A table of numbers with labels along its top and its left.

use itertools::Itertools;

use super::row::{Row, is_missing, key, names_a_total, parse_number};
use super::rows::Rows;
use crate::Result;

/// What stands above a column of row numbers.
const NUMBERINGS: [&str; 6] = ["", "unnamed0", "index", "x", "no", "row"];
const DESCRIPTIONS: [&str; 13] = [
    "notes",
    "remarks",
    "comment",
    "comments",
    "description",
    "definition",
    "annotation",
    "name",
    "funcname",
    "genename",
    "symbol",
    "product",
    "taxonomy",
];

/// Where the numbers are.
pub(super) struct Grid {
    /// The column of the rows' labels.
    pub label_column: usize,
    /// The header's cell above them, as a key.
    pub corner: String,
    /// The label of each column of numbers.
    pub labels: Vec<String>,
    /// For each cell of a row, whether it holds a number.
    pub numeric: Vec<bool>,
    pub header: Row,
}

/// Whether a row is a label followed mostly by numbers.
pub(super) fn is_numeric(row: &Row) -> bool {
    let cells = || row.iter().skip(1).filter(|cell| !is_missing(cell)).take(50);
    let numbers = cells().filter(|cell| parse_number(cell).is_some()).count();
    numbers > 0 && 2 * numbers >= cells().count()
}

/// Whether a cell labels a sum. An apostrophe before it makes it an id.
pub(super) fn is_total(row: &Row, column: usize) -> bool {
    names_a_total(row.get(column)) && !row.is_escaped(column)
}

/// Whether a column's name promises words.
pub(super) fn is_description(label: &str) -> bool {
    label.len() < 20 && DESCRIPTIONS.contains(&key(label).as_str())
}

impl Grid {
    /// Finds the header. `corners` are the words that may stand above the rows' labels, and
    /// `ignored` name columns that hold no values.
    pub fn take(rows: &mut Rows, corners: &[&str], ignored: &[&str]) -> Result<Self> {
        let widths = rows.sample().filter(|row| is_numeric(row)).map(Row::width).counts();
        let usual = widths
            .into_iter()
            .max_by_key(|&(width, rows)| (rows, width))
            .map_or(2, |found| found.0);
        // A title is narrower than the table, and is not followed by its numbers.
        let is_wide = |row: &Row| row.filled().count() + 1 >= usual;
        let first_numbers = rows.head.iter().position(|row| !row.is_comment() && is_numeric(row));
        let above = first_numbers.and_then(|first| {
            rows.head[..first].iter().rfind(|row| is_wide(row) && (usual > 2 || row.width() > 1))
        });
        let line = above.or(rows.sample().find(|row| is_wide(row))).map(|row| row.line);
        let header = rows.take_header(|row| Some(row.line) == line);
        let header = header.ok_or_else(|| rows.error("no header names its columns; add one"))?;
        if is_numeric(&header) && !header.iter().skip(1).all_unique() {
            return Err(header
                .error("this row holds numbers where the columns' names should be; add a header"));
        }
        rows.tally.comments_are_data = true;

        let holds_words = |column: usize| {
            rows.mostly(|row| {
                !row.optional(column).is_empty() && parse_number(row.get(column)).is_none()
            })
        };
        // R writes no cell above the rows' labels.
        let corner = key(header.get(0));
        let is_shifted = header.width() + 1 == usual
            && !corner.is_empty()
            && (!corners.contains(&corner.as_str()) || !holds_words(0) && holds_words(1));
        let names: Vec<&str> = is_shifted
            .then_some("")
            .into_iter()
            .chain(header.iter().take(header.width()))
            .collect();
        let is_numbering = NUMBERINGS.contains(&key(names[0]).as_str());
        let is_corner = |column: usize| corners.contains(&key(names[column]).as_str());
        // pandas and R put row numbers first, and a join may leave the labels anywhere.
        let holds_labels = |&column: &usize| match column {
            0 => is_corner(0) || holds_words(0),
            _ if is_corner(column) => is_numbering || holds_words(column),
            _ => column == 1 && is_numbering && holds_words(1) && !is_description(names[1]),
        };
        let label_column = (0..names.len()).find(holds_labels).unwrap_or(0);
        let is_kept = |(column, name): (usize, &&str)| {
            let is_label = column == label_column || column == 0 && is_numbering;
            // A family or a genome may well be called `name`.
            let describes =
                is_description(name) && !rows.sample().all(|row| row.has_number(column));
            let is_sum = column
                .checked_sub(usize::from(is_shifted))
                .is_some_and(|own| is_total(&header, own));
            !(is_label
                || describes
                || is_sum
                || !ignored.is_empty() && ignored.contains(&key(name).as_str()))
        };
        let numeric: Vec<bool> = names.iter().enumerate().map(is_kept).collect();
        let labels = names
            .iter()
            .zip(&numeric)
            .filter(|cell| *cell.1)
            .map(|cell| cell.0.to_string())
            .collect();
        let left_out =
            (0..names.len()).filter(|&column| !numeric[column] && column != label_column);
        rows.reading.columns_ignored = left_out.map(|column| names[column].into()).collect();
        Ok(Self { label_column, corner: key(names[label_column]), labels, numeric, header })
    }

    /// The cells of a row that hold numbers. Fails if it is shorter or longer than the header.
    pub fn cells<'a>(&'a self, row: &'a Row) -> Result<impl Iterator<Item = &'a str>> {
        row.require(self.numeric.len())?;
        if row.width() > self.numeric.len() {
            let (found, expected) = (row.width(), self.numeric.len());
            return Err(row.error(format!(
                "it has {found} columns, but the header has {expected}; look for a separator \
                 inside a name"
            )));
        }
        Ok(row.raw().zip(&self.numeric).filter(|cell| *cell.1).map(|cell| cell.0))
    }
}
