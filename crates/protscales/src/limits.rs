//! Size limits, all well above real use, and the check of memory before a large job.

use rustix::process::{Resource, getrlimit};
use sysinfo::{ProcessesToUpdate, System};

use crate::text::thousands;
use crate::{Error, Result};

/// Genomes in one count matrix.
pub const GENOMES: usize = 2_000_000;
/// Reference proteomes, before near copies are left out.
pub const REFERENCES: usize = 50_000;
/// Bases in the contigs of one genome.
pub const BASES: usize = 100_000_000;
/// Distinct families in one count matrix, before rare ones are dropped.
pub const FAMILIES: usize = 20_000_000;
/// Proteins in one proteome.
pub const PROTEINS: usize = 200_000;
/// Edges in one network.
pub const EDGES: usize = 100_000_000;
/// Bytes in one line.
pub const LINE_BYTES: usize = 256 << 20;
/// Bytes in one file, after decompression.
pub const FILE_BYTES: usize = 64 << 30;
/// Bytes in an input that is held whole: a workbook, or a pipe that is read more than once.
pub const HELD_BYTES: usize = 1 << 30;

/// Refuses `count` of something when at most `limit` are supported.
pub(crate) fn at_most(limit: usize, count: usize, what: &str, file: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let limit = thousands(limit);
    Err(Error::Limit(format!(
        "{file}: more than {limit} {what}, which is the limit; split the input"
    )))
}

/// Refuses a job that needs more memory than this process can have.
pub(crate) fn ensure_memory(job: &str, bytes: usize, remedy: &str) -> Result<()> {
    // Asking the system takes longer than a job this small.
    if bytes < 128 << 20 {
        return Ok(());
    }
    let available = available_memory();
    if bytes as u64 <= available {
        return Ok(());
    }
    let (needed, available) = (bytes as f64 / 1e9, available as f64 / 1e9);
    Err(Error::Limit(format!(
        "{job} needs about {needed:.1} GB of memory, but {available:.1} GB is available; {remedy}"
    )))
}

/// Stops a reader while there is still memory for the lists that it is about to double.
pub(crate) fn ensure_room_to_read(file: &str, lines: usize) -> Result<()> {
    const BYTES_A_LINE: usize = 16;
    const SPARE_BYTES: usize = 128 << 20;
    let job = format!("{file}: reading on from line {}", thousands(lines));
    ensure_memory(&job, SPARE_BYTES + BYTES_A_LINE * lines, "split the input")
}

/// The least that the machine, a container or `ulimit` leaves to this process.
fn available_memory() -> u64 {
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    let mut bounds = vec![system.available_memory() + system.free_swap()];
    if let Ok(pid) = sysinfo::get_current_pid() {
        system.refresh_processes(ProcessesToUpdate::Some(&[pid]), false);
        if let Some(process) = system.process(pid) {
            let left =
                |kind, used| getrlimit(kind).current.map(|cap: u64| cap.saturating_sub(used));
            bounds.extend(left(Resource::As, process.virtual_memory()));
            bounds.extend(left(Resource::Data, process.memory()));
            let container = process.cgroup_limits();
            bounds
                .extend(container.map(|group| group.total_memory.saturating_sub(process.memory())));
        }
    }
    bounds.into_iter().min().unwrap_or(u64::MAX)
}
