//! A model that is fitted on first use and kept for later runs.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::Model;
use super::fit::{Parameters, fit};
use crate::io::output::write_file;
use crate::io::store::Store;
use crate::io::{Source, read_counts};
use crate::text::hex;
use crate::{Error, Preset, Result, Run};

/// The model of `counts`, which are bytes in memory, from `folder` if it is there.
///
/// A second run waits for the first. If the folder cannot be written, the model is still returned.
pub fn cached_fit(
    counts: &Source,
    preset: Preset,
    folder: Option<&Path>,
    run: &Run,
) -> Result<Model> {
    let key = hex(&Sha256::digest(counts.bytes.as_deref().unwrap_or_default())[..4]);
    let path = folder.map(|folder| {
        folder.join(format!("reference-{}-{key}-{preset}.scales", env!("CARGO_PKG_VERSION")))
    });
    let stored = || Model::from_store(&Store::open(&Source::file(path.as_ref()?)).ok()?).ok();
    if let Some(model) = stored() {
        return Ok(model);
    }
    let _turn = path.as_deref().map(|path| take_turn(path, run)).transpose()?;
    if let Some(model) = stored() {
        return Ok(model);
    }

    let inner = Run::new(run.progress);
    let counts = read_counts(std::slice::from_ref(counts), None, &inner)?;
    let model = fit(counts, &Parameters { preset, ..Parameters::default() }, &inner)?;
    let nowhere = || Error::Parameter("there is no cache folder".into());
    match path.ok_or_else(nowhere).and_then(|path| write_file(&path, &|out| model.to_store().write(out), &inner)) {
        Err(stop @ Error::Interrupted(_)) => return Err(stop),
        Err(error) => run.note(format!("the built-in model will be fitted again next time ({error}); set SCALES_CACHE to a folder that you can write")),
        Ok(()) => {}
    }
    Ok(model)
}

/// Waits until no other run is fitting this model. Without locks, both fit and either result stays.
fn take_turn(path: &Path, run: &Run) -> Result<Option<File>> {
    let opened = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create(path.with_extension("lock")));
    let Ok(lock) = opened else { return Ok(None) };
    let is_taken = || matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    if is_taken() {
        run.progress.begin("Waiting for another run to fit the built-in model", 0);
    }
    while is_taken() {
        run.progress.advance(0)?;
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(Some(lock))
}
