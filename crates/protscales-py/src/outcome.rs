//! Results, as arrays and text.

use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray2, PyArrayMethods, ToPyArray};
use protscales::Run;
use protscales::io::Source;
use protscales::io::output::write_file;
use protscales::io::store::Store;
use protscales::request::{self, Product};
use protscales::spectral::Model;
use protscales::table::Column;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::raise;

type Object<'py> = Bound<'py, PyAny>;

/// A model or a classifier.
#[pyclass(frozen)]
pub struct Stored(pub Store);

#[pymethods]
impl Stored {
    #[new]
    fn open(path: PathBuf) -> PyResult<Self> {
        Store::open(&Source::file(path)).map(Self).map_err(raise)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| write_file(&path, &|out| self.0.write(out), &Run::silent())).map_err(raise)
    }

    /// A model's singular values.
    fn singular_values<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Ok(Model::from_store(&self.0).map_err(raise)?.singular_values().to_pyarray(py).into_any())
    }

    /// A model's genomes and U, or its families and V.
    fn vectors<'py>(
        &self,
        py: Python<'py>,
        of_genomes: bool,
    ) -> PyResult<(Vec<String>, Bound<'py, PyArray2<f32>>)> {
        let model = Model::from_store(&self.0).map_err(raise)?;
        let (labels, values) =
            if of_genomes { (model.genomes(), model.u()) } else { (model.families(), model.v()) };
        Ok((
            labels.iter().cloned().collect(),
            values.to_pyarray(py).reshape([labels.len(), model.rank()])?,
        ))
    }
}

/// What a command found.
#[pyclass(frozen)]
pub struct Outcome(pub request::Outcome);

#[pymethods]
impl Outcome {
    fn summary(&self) -> &str {
        &self.0.summary
    }

    fn record(&self) -> String {
        self.0.record().to_string()
    }

    /// A line on how each input was read.
    fn readings(&self) -> Vec<String> {
        self.0.journal.describe_inputs(|_| true)
    }

    fn failures(&self) -> Vec<String> {
        self.0.failures.clone()
    }

    fn texts(&self) -> Vec<(&str, &str)> {
        self.0.texts.iter().map(|(name, text)| (*name, text.as_str())).collect()
    }

    fn table_names(&self) -> Vec<&str> {
        self.0.tables.iter().map(|table| table.name).collect()
    }

    /// Each column's name, its cells, and for text the names that the cells index.
    fn table<'py>(
        &self,
        py: Python<'py>,
        name: &str,
    ) -> Vec<(&str, Object<'py>, Option<&[String]>)> {
        let columns = self
            .0
            .tables
            .iter()
            .filter(|table| table.name == name)
            .flat_map(|table| &table.columns);
        let converted = columns.map(|(name, column)| match column {
            Column::Text(codes, levels) => {
                (name.as_str(), codes.to_pyarray(py).into_any(), Some(&levels[..]))
            }
            Column::Integer(cells) => (name.as_str(), cells.to_pyarray(py).into_any(), None),
            Column::Number(cells) => (name.as_str(), cells.to_pyarray(py).into_any(), None),
            Column::Flag(cells) => (name.as_str(), cells.to_pyarray(py).into_any(), None),
        });
        converted.collect()
    }

    fn report(&self, py: Python<'_>) -> PyResult<String> {
        let mut page = Vec::new();
        py.detach(|| self.0.write_report(&mut page))?;
        Ok(String::from_utf8(page)?)
    }

    fn graphml(&self) -> PyResult<Option<String>> {
        let (Some(graph), mut text) = (&self.0.graph, Vec::new()) else { return Ok(None) };
        graph.write(&mut text)?;
        Ok(Some(String::from_utf8(text)?))
    }

    /// A `Stored`; or the genomes, families and dense values of counts; or `None`.
    fn product<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self.0.product.as_ref().map(|product| &product.1) {
            None => Ok(py.None().into_bound(py)),
            Some(Product::Stored(store)) => Stored(store.clone()).into_bound_py_any(py),
            Some(Product::Counts(counts)) => {
                let (order, width) = (counts.sorted_families(), counts.families.len());
                let mut places = vec![0; width];
                order.iter().enumerate().for_each(|(place, &family)| places[family] = place);
                let mut values = vec![0; counts.genomes.len() * width];
                for (genome, row) in counts.genomes.iter().zip(values.chunks_mut(width)) {
                    genome.iter().for_each(|(family, count)| row[places[family]] = count);
                }
                let families: Vec<&String> =
                    order.into_iter().map(|family| &counts.families[family]).collect();
                (
                    Vec::from_iter(&counts.names),
                    families,
                    values.into_pyarray(py).reshape([counts.genomes.len(), width])?,
                )
                    .into_bound_py_any(py)
            }
        }
    }
}
