//! A model that is fitted on first use and kept for later runs.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::io::output::write_file;
use crate::io::store::Store;
use crate::io::stored::MODEL_FORMAT_VERSION;
use crate::io::{Source, read_counts};
use crate::spectral::fit::{FitOptions, fit};
use crate::spectral::{Model, Settings};
use crate::text::hex;
use crate::{Error, Interrupted, Preset, Progress, Result, Run};
use sha2::{Digest, Sha256};

/// Says why a command that is usually quick takes its time.
struct FirstUse<'a>(&'a dyn Progress);

impl Progress for FirstUse<'_> {
    fn begin(&self, stage: &str, steps: usize) {
        self.0.begin(&format!("Fitting the built-in model, once: {}", stage.to_lowercase()), steps);
    }

    fn advance(&self, steps: usize) -> std::result::Result<(), Interrupted> {
        self.0.advance(steps)
    }
}

fn folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("SCALES_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("protscales")))
}

/// A hash of all that the stored model depends on.
fn key(counts: &Source, parameters: &FitOptions) -> String {
    let settings = Settings::new(parameters.procedure, parameters.components);
    let recipe = serde_json::json!([MODEL_FORMAT_VERSION, parameters, settings]).to_string();
    let hasher =
        Sha256::new_with_prefix(recipe).chain_update(counts.bytes.as_deref().unwrap_or_default());
    hex(&hasher.finalize()[..8])
}

/// The model of `counts`, which are bytes in memory, from the cache if it is there.
///
/// A second run waits for the first. If the folder cannot be written, the model is still returned.
pub fn cached_fit(counts: &Source, preset: Preset, run: &Run) -> Result<Model> {
    let parameters = FitOptions { procedure: preset.into(), ..FitOptions::default() };
    let name = format!(
        "reference-{}-{}-{preset}.scales",
        env!("CARGO_PKG_VERSION"),
        key(counts, &parameters)
    );
    let path = folder().map(|folder| folder.join(name));
    let stored = || {
        let source = Source::file(path.as_ref().filter(|path| path.is_file())?);
        Some(Store::open(&source).and_then(|store| Model::from_store(&store)))
    };
    if let Some(Ok(model)) = stored() {
        return Ok(model);
    }
    let _turn = path.as_deref().map(|path| take_turn(path, run)).transpose()?;
    match stored() {
        Some(Ok(model)) => return Ok(model),
        Some(Err(_)) => {
            run.note("the cached copy of the built-in model was damaged, so it was fitted again")
        }
        None => {}
    }

    let progress = FirstUse(run.progress);
    let inner = Run::new(&progress);
    let counts = read_counts(std::slice::from_ref(counts), None, &inner)?;
    let model = fit(counts, &parameters, &inner)?;
    let nowhere = || Error::Parameter("there is no cache folder".into());
    match path
        .ok_or_else(nowhere)
        .and_then(|path| write_file(&path, &|out| model.to_store().write(out), &inner))
    {
        Err(stop @ Error::Interrupted(_)) => return Err(stop),
        Err(error) => run.note(format!(
            "the built-in model will be fitted again next time ({error}); set \
             SCALES_CACHE to a folder that you can write"
        )),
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
