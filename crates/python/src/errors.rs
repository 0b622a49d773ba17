//! The library's errors as Python's exceptions.

use std::io;

use kifuforge::ErrorKind;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(kifuforge._errors, Error);
import_exception!(kifuforge._errors, UsageError);
import_exception!(kifuforge._errors, FileError);
import_exception!(kifuforge._errors, MissingFileError);

pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for kifuforge::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let message = kifuforge::text::printable(&error);
            match error.kind() {
                ErrorKind::Usage => UsageError::new_err(message),
                ErrorKind::Io(io::ErrorKind::NotFound) => MissingFileError::new_err(message),
                ErrorKind::Io(_) => FileError::new_err(message),
                _ => Error::new_err(message),
            }
        })
    }
}
