//! Runs the commands for Python. Only conversions and exceptions live here.

mod counts;
mod errors;
mod outcome;

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use protscales_cli::terminal::{self, Bar};
use protscales_cli::{Cli, Provided};
use pyo3::prelude::*;

use self::counts::Counts;
use self::errors::raise;
use self::outcome::{Outcome, Stored};

/// Runs a command on a thread of its own, while this one watches for Ctrl-C without the GIL.
#[pyfunction]
fn run(
    py: Python<'_>,
    arguments: Vec<OsString>,
    texts: HashMap<String, String>,
    stores: HashMap<String, Stored>,
    counts: HashMap<String, PyRefMut<'_, Counts>>,
) -> PyResult<Outcome> {
    let cli = Cli::for_program(arguments).map_err(raise)?;
    let provided = Provided {
        texts: texts.into_iter().map(|(name, text)| (name, text.into())).collect(),
        stores: stores.into_iter().map(|(name, stored)| (name, stored.0)).collect(),
        counts: Mutex::new(
            counts
                .into_iter()
                .filter_map(|(name, mut counts)| Some((name, counts.0.take()?)))
                .collect(),
        ),
    };
    py.detach(|| {
        let (stop, (sender, receiver)) = (AtomicBool::new(false), channel());
        std::thread::scope(|scope| {
            let stop = &stop;
            scope.spawn(move || {
                sender.send(cli.execute(provided, &Bar::new(false, false, stop))).ok()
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

/// The `scales` command. Returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| terminal::main(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Counts, Outcome, Stored, main, run};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
