//! Choosing among the formats that one kind of input can have.

use itertools::Itertools;

use super::rows::Rows;
use super::signature::Signature;
use crate::Result;
use crate::text::quoted;

/// How a format is recognised.
#[derive(Clone, Copy)]
pub(super) enum Test {
    /// By a header or row layout of its own.
    Signed(Signature),
    /// By the shape of a file that has no signature.
    Shape(fn(&Rows) -> bool),
}

/// A format that a kind of input can have.
pub(super) struct Format<R> {
    /// Its name in `::format=`.
    pub name: &'static str,
    /// The source options that it reads.
    pub options: &'static [&'static str],
    pub test: Test,
    pub read: R,
}

impl<R> Format<R> {
    /// The same format with another reader.
    pub fn reading<T>(&self, read: T) -> Format<T> {
        Format { name: self.name, options: self.options, test: self.test, read }
    }
}

/// The reader of the format that the source asks for, or else of the first that is recognised.
/// `expected` says what kind of input this should be.
pub(super) fn choose<'f, R: Copy + 'f>(
    rows: &mut Rows,
    formats: impl IntoIterator<Item = &'f Format<R>> + Clone,
    expected: &str,
) -> Result<R> {
    choose_by(Signature::of(rows), rows, formats, expected)
}

/// As [`choose`], for a caller that has looked at the signature already.
pub(super) fn choose_by<'f, R: Copy + 'f>(
    signature: Option<Signature>,
    rows: &mut Rows,
    formats: impl IntoIterator<Item = &'f Format<R>> + Clone,
    expected: &str,
) -> Result<R> {
    let source = rows.source;
    let fits = |format: &&Format<R>| match (source.option("format"), format.test) {
        (Some(asked), _) => asked.eq_ignore_ascii_case(format.name),
        (None, Test::Signed(own)) => signature == Some(own),
        (None, Test::Shape(fits)) => signature.is_none() && fits(rows),
    };
    if let Some(format) = formats.clone().into_iter().find(fits) {
        source.allow_options(format.name, format.options)?;
        rows.reading.format = format.name.into();
        return Ok(format.read);
    }
    let names = formats.into_iter().map(|format| format.name).join(", ");
    let remedy = format!("check the file, or name its format with {source}::format=NAME ({names})");
    let first = rows.sample().next().unwrap_or(&rows.head[0]);
    Err(match (source.option("format"), signature) {
        (Some(asked), _) => rows.error(format!(
            "{} is not a format of {expected}; choose among {names}",
            quoted(asked)
        )),
        (None, Some(found)) => first
            .error(format!("this looks like {}, not {expected}; {remedy}", found.description())),
        (None, None) => {
            let start = quoted(&first.filled().take(8).join(" "));
            first.error(format!("{start} does not look like {expected}; {remedy}"))
        }
    })
}
