//! Count matrices from NumPy and SciPy, read in place.

use numpy::{Element, PyReadonlyArray1, PyReadonlyArray2};
use protscales::data::counts;
use pyo3::prelude::*;

use crate::errors::raise;

/// Counts that the next run takes.
#[pyclass]
pub struct Counts(pub Option<(String, counts::Counts)>);

type Labels<'a> = (&'a str, Vec<String>, &'a [String]);

fn dense<T: Element + Copy + Sync>(
    values: &Bound<'_, PyAny>,
    (origin, genomes, families): Labels,
    widen: impl Fn(T) -> f64 + Sync,
) -> PyResult<Counts> {
    let array: PyReadonlyArray2<T> = values.extract()?;
    let view = array.as_array();
    let row = |genome: usize| view.row(genome).into_iter().map(|&value| widen(value)).enumerate();
    values
        .py()
        .detach(|| counts::Counts::of_rows(origin, genomes, families, view.dim(), row))
        .map(|counts| Counts(Some((origin.into(), counts))))
        .map_err(raise)
}

#[pymethods]
impl Counts {
    /// `values` has a row per genome, of one of the types in `protscales._inputs.COUNT_TYPES`.
    #[staticmethod]
    fn dense(
        origin: &str,
        genomes: Vec<String>,
        families: Vec<String>,
        values: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let labels = (origin, genomes, &families[..]);
        match values.getattr("dtype")?.to_string().as_str() {
            "uint8" => dense::<u8>(values, labels, f64::from),
            "uint16" => dense::<u16>(values, labels, f64::from),
            "int32" => dense::<i32>(values, labels, f64::from),
            "int64" => dense::<i64>(values, labels, |value| value as f64),
            "float32" => dense::<f32>(values, labels, f64::from),
            _ => dense::<f64>(values, labels, f64::from),
        }
    }

    /// The three arrays of a canonical CSR matrix of this shape.
    #[staticmethod]
    fn sparse(
        origin: &str,
        genomes: Vec<String>,
        families: Vec<String>,
        shape: (usize, usize),
        starts: Vec<usize>,
        columns: PyReadonlyArray1<i32>,
        values: PyReadonlyArray1<f32>,
    ) -> PyResult<Self> {
        let (py, columns, values) = (values.py(), columns.as_slice()?, values.as_slice()?);
        let row = |genome: usize| {
            (starts[genome]..starts[genome + 1])
                .map(|cell| (columns[cell] as usize, f64::from(values[cell])))
        };
        py.detach(|| counts::Counts::of_rows(origin, genomes, &families, shape, row))
            .map(|counts| Self(Some((origin.into(), counts))))
            .map_err(raise)
    }
}
