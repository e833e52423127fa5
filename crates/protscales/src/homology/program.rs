//! Running an outside program, without a shell, in a folder of its own.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, ErrorKind};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use itertools::Itertools;
use rustix::process::Signal;
use tempfile::TempDir;

use crate::text::clip;
use crate::{Error, Interrupted, Result, Run};

/// The last lines of a program that fails are shown.
const SHOWN_LINES: usize = 4;

/// A program that is found on the path.
pub(super) struct Program {
    pub name: &'static str,
    pub command: &'static str,
    pub debian_package: &'static str,
    /// The argument that makes it print its version.
    pub version_argument: &'static str,
    pub oldest_version: [u32; 3],
}

/// Stops a program that is no longer waited for.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

/// A folder for a program's files, which goes when it is dropped.
pub(super) fn scratch() -> Result<TempDir> {
    let place = format!("{} (set TMPDIR to choose another)", std::env::temp_dir().display());
    TempDir::with_prefix("scales-").map_err(Error::file("make a folder in", place))
}

impl Program {
    fn unusable(&self, problem: &str) -> Error {
        let Self { name, command, debian_package, .. } = self;
        Error::Program(format!(
            "{name} {problem}; install it with 'sudo apt install {debian_package}' or 'conda install \
             -c conda-forge -c bioconda {command}'"
        ))
    }

    fn failed_to_start(&self, error: &std::io::Error) -> Error {
        match error.kind() {
            ErrorKind::NotFound => {
                self.unusable(&format!("is needed, and '{}' is not on the path", self.command))
            }
            _ => self.unusable(&format!("cannot be started ({error})")),
        }
    }

    /// Its name and version. Fails unless it is there and new enough.
    pub fn version(&self) -> Result<String> {
        let asked =
            Command::new(self.command).arg(self.version_argument).stdin(Stdio::null()).output();
        let output = asked.map_err(|error| self.failed_to_start(&error))?;
        let printed =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let words = printed.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
        let mut versions = words
            .filter_map(|word| word.split('.').map_while(|own| own.parse().ok()).next_array::<3>());
        let spelled = |version: [u32; 3]| version.iter().join(".");
        match versions.next() {
            Some(version) if version >= self.oldest_version => {
                Ok(format!("{} {}", self.name, spelled(version)))
            }
            Some(version) => Err(self.unusable(&format!(
                "{} is older than the {} that is needed",
                spelled(version),
                spelled(self.oldest_version)
            ))),
            None => Err(self
                .unusable(&format!("does not report its version ({})", clip(printed.trim(), 200)))),
        }
    }

    /// Runs it to its end. `steps` says how far a line of its messages advances the progress.
    pub fn run(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        folder: &Path,
        mut steps: impl FnMut(&str) -> usize,
        run: &Run,
    ) -> Result<()> {
        let (messages, writer) = std::io::pipe().map_err(|error| self.failed_to_start(&error))?;
        let start = || {
            let mut command = Command::new(self.command);
            command.args(arguments).current_dir(folder).stdin(Stdio::null());
            command.stdout(writer.try_clone()?).stderr(writer).spawn()
        };
        let mut child = Running(start().map_err(|error| self.failed_to_start(&error))?);
        let (sender, receiver) = channel();
        std::thread::spawn(move || {
            BufReader::new(messages)
                .split(b'\n')
                .map_while(|own| own.ok())
                .try_for_each(|line| sender.send(line))
        });
        let mut last_lines = VecDeque::new();
        loop {
            match receiver.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => {
                    let line = String::from_utf8_lossy(&line);
                    run.progress.advance(steps(&line))?;
                    last_lines.extend(Some(clip(line.trim(), 300)).filter(|own| !own.is_empty()));
                    last_lines.drain(..last_lines.len().saturating_sub(SHOWN_LINES));
                }
                Err(RecvTimeoutError::Timeout) => run.progress.advance(0)?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let status = child.0.wait().map_err(|error| self.failed_to_start(&error))?;
        let hint = match status.signal() {
            _ if status.success() => return Ok(()),
            // Ctrl-C in a terminal reaches the program too, and perhaps first.
            Some(signal) if signal == Signal::INT.as_raw() => return Err(Interrupted.into()),
            Some(signal) if signal == Signal::KILL.as_raw() => {
                ", most likely because memory ran out"
            }
            _ => "",
        };
        let words = last_lines.iter().join("\n  ");
        Err(Error::Program(format!(
            "{} failed ({status}{hint}). Its last message was:\n  {words}",
            self.name
        )))
    }
}
