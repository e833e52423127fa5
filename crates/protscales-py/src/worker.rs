//! Running a request on a thread of its own, while Python's watches for Ctrl-C without the GIL.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use protscales::progress_bar::Bar;
use protscales::request::Request;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::raise;
use crate::keywords::{Keywords, Value};
use crate::outcome::Outcome;

/// Runs the request that `make` builds from a call's keywords.
pub fn run<R: Request>(
    keywords: Option<Bound<'_, PyDict>>,
    make: impl FnOnce(&Keywords) -> PyResult<R>,
) -> PyResult<Outcome> {
    let given = Keywords(keywords.ok_or_else(|| PyTypeError::new_err("no keyword was given"))?);
    let (py, request, threads) =
        (given.0.py(), make(&given)?, given.optional("threads", Value::plain)?);
    py.detach(|| {
        let (stop, (sender, receiver)) = (AtomicBool::new(false), channel());
        std::thread::scope(|scope| {
            let stop = &stop;
            scope.spawn(move || {
                sender.send(request.run_on(threads, &Bar::new(false, false, stop))).ok()
            });
            loop {
                match receiver.recv_timeout(Duration::from_millis(50)) {
                    Ok(outcome) => return outcome.map(Outcome).map_err(raise),
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stop.store(true, Ordering::Relaxed))?,
                    // The work panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(raise(protscales::Interrupted.into()));
                    }
                }
            }
        })
    })
}
