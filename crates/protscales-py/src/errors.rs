//! The library's errors as the exceptions of `protscales.errors`.

use protscales::Error;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::{PyErr, import_exception};

import_exception!(protscales.errors, ScalesError);
import_exception!(protscales.errors, InputError);
import_exception!(protscales.errors, FileError);
import_exception!(protscales.errors, StoredFileError);
import_exception!(protscales.errors, QueryError);
import_exception!(protscales.errors, ParameterError);
import_exception!(protscales.errors, DataError);
import_exception!(protscales.errors, LimitError);
import_exception!(protscales.errors, ProgramError);

pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Input { .. } | Error::Empty { .. } => InputError::new_err(message),
        Error::File { .. } => FileError::new_err(message),
        Error::Stored(_) => StoredFileError::new_err(message),
        Error::Query(_) => QueryError::new_err(message),
        Error::Parameter(_) => ParameterError::new_err(message),
        Error::Data(_) => DataError::new_err(message),
        Error::Limit(_) => LimitError::new_err(message),
        Error::Program(_) => ProgramError::new_err(message),
        Error::Interrupted(_) => PyKeyboardInterrupt::new_err(()),
        _ => ScalesError::new_err(message),
    }
}
