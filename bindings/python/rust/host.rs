//! Running the library without the GIL, on what Python handed in.

use std::{
    cell::RefCell,
    io::{self, Cursor, Read},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Mutex,
};

use pyo3::{import_exception, prelude::*, pybacked::PyBackedBytes};
use ringseal_bindings::{Failure, Listener, Warning};

import_exception!(ringseal._errors, RingsealError);
import_exception!(ringseal._errors, InvalidSignature);

const CHUNK_LEN: usize = 1 << 20;

thread_local! {
    /// What a caller's file raised, which waits until the library has returned.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Either `bytes`, or a function that reads so many more.
pub struct Reader {
    chunk: Option<Cursor<PyBackedBytes>>,
    more: Option<Py<PyAny>>,
}

impl FromPyObject<'_, '_> for Reader {
    type Error = PyErr;

    fn extract(data: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let chunk = data.extract().ok().map(Cursor::new);
        let more = chunk.is_none().then(|| data.to_owned().unbind());
        Ok(Self { chunk, more })
    }
}

impl Read for Reader {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let len = (self.chunk.as_mut()).map_or(Ok(0), |chunk| chunk.read(into))?;
        let Some(more) = self.more.as_ref().filter(|_| len == 0 && !into.is_empty()) else {
            return Ok(len);
        };
        let chunk = Python::attach(|py| Ok(more.call1(py, (CHUNK_LEN,))?.extract(py)?));
        let chunk = chunk.map_err(|cause| {
            RAISED.set(Some(cause));
            io::Error::other("the caller's input failed")
        })?;
        self.chunk.insert(Cursor::new(chunk)).read(into)
    }
}

#[derive(Default)]
pub struct Warnings(Mutex<Vec<Warning>>);

impl Listener for Warnings {
    fn warn(&self, warning: Warning) {
        self.0.lock().expect("a push cannot panic").push(warning);
    }
}

pub fn run<T: Send>(
    py: Python,
    work: impl FnOnce(&Warnings) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let warnings = Warnings::default();
    // PyO3's own exception for a panic would pass by `except Exception`, and end the program.
    let result = py.detach(|| catch_unwind(AssertUnwindSafe(|| work(&warnings))));
    RAISED.take().map_or(Ok(()), Err)?;
    let result = result.unwrap_or_else(|_| Err(Failure::new("system", "a bug in ringseal")));
    let result = result.map_err(|failure| match failure.reason {
        Some(reason) => InvalidSignature::new_err((reason, failure.message)),
        None => RingsealError::new_err((failure.code, failure.message)),
    })?;
    for warning in warnings.0.into_inner().expect("a push cannot panic") {
        let said = (warning.code.to_string(), warning.to_string());
        py.import("ringseal._errors")?.call_method1("warn", said)?;
    }
    Ok(result)
}
