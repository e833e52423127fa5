//! A result table, held by column. Files, pages and data frames are all made from it.

use std::sync::Arc;

use protscales_numerics::ranking::ConfusionCounts;

/// Names that many cells refer to by index.
pub type Levels = Arc<[String]>;

/// The cells of one column.
#[derive(Debug, Clone, PartialEq)]
pub enum Column {
    /// Text, as indices into a list of names.
    Text(Vec<u32>, Levels),
    /// Whole numbers.
    Integer(Vec<i64>),
    /// Numbers; NaN is an empty cell.
    Number(Vec<f64>),
    /// Yes or no.
    Flag(Vec<bool>),
}

/// A named table.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// The name of its file, without the extension.
    pub name: &'static str,
    /// The number of rows.
    pub rows: usize,
    /// The columns and their names.
    pub columns: Vec<(String, Column)>,
}

/// Makes a table column by column, with one row per item.
pub struct Builder<'a, T> {
    items: &'a [T],
    table: Table,
}

impl Table {
    /// Starts a table with one row per item.
    ///
    /// ```
    /// let table = protscales::Table::of("squares", &[1, 2]).integer("square", |x| x * x).build();
    /// assert_eq!(table.rows, 2);
    /// ```
    pub fn of<'a, T>(name: &'static str, items: &'a [T]) -> Builder<'a, T> {
        Builder { items, table: Self { name, rows: items.len(), columns: Vec::new() } }
    }

    /// The table of this name among a result's own.
    ///
    /// # Panics
    /// If the result has no such table.
    pub fn named<'a>(tables: &'a [Self], name: &str) -> &'a Self {
        tables.iter().find(|table| table.name == name).expect("a result has all of its tables")
    }

    /// For each column, the names that its cells refer to, in another form.
    pub(crate) fn levels<'a, T>(&'a self, form: impl Fn(&'a str) -> T) -> Vec<Vec<T>> {
        let of_column = |(_, column): &'a (String, Column)| match column {
            Column::Text(_, levels) => levels.iter().map(|level| form(level)).collect(),
            _ => Vec::new(),
        };
        self.columns.iter().map(of_column).collect()
    }

    /// The cells of a column of whole numbers; nothing if there is no such column.
    pub fn integers(&self, name: &str) -> &[i64] {
        match self.columns.iter().find(|column| column.0 == name) {
            Some((_, Column::Integer(cells))) => cells,
            _ => &[],
        }
    }

    /// The cells of a column of text; nothing if there is no such column.
    pub fn texts(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let (codes, levels) = match self.columns.iter().find(|column| column.0 == name) {
            Some((_, Column::Text(codes, levels))) => (&codes[..], &levels[..]),
            _ => (&[][..], &[][..]),
        };
        codes.iter().map(|&code| levels[code as usize].as_str())
    }

    /// The table with only these rows.
    #[must_use]
    pub fn select(&self, rows: &[usize]) -> Self {
        fn pick<T: Copy>(cells: &[T], rows: &[usize]) -> Vec<T> {
            rows.iter().map(|&row| cells[row]).collect()
        }
        let select = |column: &Column| match column {
            Column::Text(codes, levels) => Column::Text(pick(codes, rows), levels.clone()),
            Column::Integer(cells) => Column::Integer(pick(cells, rows)),
            Column::Number(cells) => Column::Number(pick(cells, rows)),
            Column::Flag(cells) => Column::Flag(pick(cells, rows)),
        };
        let columns = self.columns.iter().map(|(name, cells)| (name.clone(), select(cells)));
        Self { name: self.name, rows: rows.len(), columns: columns.collect() }
    }
}

impl<'a, T> Builder<'a, T> {
    fn with<C>(
        mut self,
        name: &str,
        cell: impl FnMut(&'a T) -> C,
        column: impl FnOnce(Vec<C>) -> Column,
    ) -> Self {
        self.table.columns.push((name.into(), column(self.items.iter().map(cell).collect())));
        self
    }

    /// Adds a column of text.
    pub fn text<S: Into<String>>(mut self, name: &str, cell: impl Fn(&'a T) -> S) -> Self {
        let mut levels = crate::Set::<String>::default();
        let codes = self.items.iter().map(|item| levels.insert_full(cell(item).into()).0 as u32);
        let column = Column::Text(codes.collect(), levels.into_iter().collect());
        self.table.columns.push((name.into(), column));
        self
    }

    /// Adds a column of text whose cells are indices into `levels`.
    pub fn label(self, name: &str, levels: &Levels, cell: impl Fn(&'a T) -> u32) -> Self {
        self.with(name, cell, |codes| Column::Text(codes, levels.clone()))
    }

    /// Adds a column of whole numbers.
    pub fn integer<N: TryInto<i64>>(self, name: &str, cell: impl Fn(&'a T) -> N) -> Self {
        self.with(name, |item| cell(item).try_into().unwrap_or(i64::MAX), Column::Integer)
    }

    /// Adds a column of numbers.
    pub fn number<N: Into<f64>>(self, name: &str, cell: impl Fn(&'a T) -> N) -> Self {
        self.with(name, |item| cell(item).into(), Column::Number)
    }

    /// Adds a column of yes or no.
    pub fn flag(self, name: &str, cell: impl Fn(&'a T) -> bool) -> Self {
        self.with(name, cell, Column::Flag)
    }

    /// Adds the columns that say how good some calls are.
    pub(crate) fn calls(self, calls: impl Fn(&'a T) -> ConfusionCounts) -> Self {
        self.integer("called", |row| calls(row).predicted_positives as u64)
            .integer("right", |row| calls(row).true_positives as u64)
            .number("precision", |row| calls(row).precision())
            .number("recall", |row| calls(row).recall())
            .number("f_score", |row| calls(row).f_score())
    }

    /// Adds columns once for each item; an `Option` adds them or not.
    pub fn each<I: IntoIterator>(self, items: I, add: impl FnMut(Self, I::Item) -> Self) -> Self {
        items.into_iter().fold(self, add)
    }

    /// The finished table.
    pub fn build(self) -> Table {
        self.table
    }
}
