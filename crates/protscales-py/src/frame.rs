//! Data frames, as columns.

use numpy::PyReadonlyArray1;
use protscales::io::{self, Source};
use protscales::table::Column;
use pyo3::prelude::*;

use crate::errors::raise;

#[derive(FromPyObject)]
enum Cells<'py> {
    /// Each cell's place among the distinct texts.
    Text(PyReadonlyArray1<'py, u32>, Vec<String>),
    Integer(PyReadonlyArray1<'py, i64>),
    Number(PyReadonlyArray1<'py, f64>),
}

/// A table that a request reads in place of a file.
#[pyclass(frozen)]
pub struct Frame(pub Source);

#[pymethods]
impl Frame {
    #[new]
    fn new(name: &str, columns: Vec<(String, Cells<'_>)>) -> PyResult<Self> {
        let column = |cells| match cells {
            Cells::Text(codes, levels) => Column::Text(codes.as_array().to_vec(), levels.into()),
            Cells::Integer(cells) => Column::Integer(cells.as_array().to_vec()),
            Cells::Number(cells) => Column::Number(cells.as_array().to_vec()),
        };
        let columns = columns.into_iter().map(|(name, cells)| (name, column(cells))).collect();
        Ok(Self(Source::frame(name, io::Frame::new(columns).map_err(raise)?)))
    }
}
