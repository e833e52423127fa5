//! What takes long to make on first use, and is kept for later runs.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::io::output::write_file;
use crate::io::store::Store;
use crate::io::stored::MODEL_FORMAT_VERSION;
use crate::io::{Source, read_counts};
use crate::spectral::classify::Classifier;
use crate::spectral::fit::{FitOptions, fit};
use crate::spectral::{Model, Settings};
use crate::text::hex;
use crate::{Error, Interrupted, Preset, Progress, Result, Run};
use sha2::{Digest, Sha256};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Says why a command that is usually quick takes its time.
struct FirstUse<'a>(&'a dyn Progress, &'a str);

impl Progress for FirstUse<'_> {
    fn begin(&self, stage: &str, steps: usize) {
        self.0.begin(&format!("Making {}, once: {}", self.1, stage.to_lowercase()), steps);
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
pub fn cached_fit(counts: &Source, preset: Preset, run: &Run) -> Result<Model> {
    let parameters = FitOptions { procedure: preset.into(), ..FitOptions::default() };
    let name = format!("reference-{VERSION}-{}-{preset}.scales", key(counts, &parameters));
    let make =
        |run: &Run| fit(read_counts(std::slice::from_ref(counts), None, run)?, &parameters, run);
    cached(&name, "the built-in model", make, (Model::from_store, Model::to_store), run)
}

/// A classifier adapted to a model, from the cache if it is there.
pub fn cached_adaptation(classifier: Classifier, model: &Model, run: &Run) -> Result<Classifier> {
    if classifier.fits(model) || !classifier.is_portable() {
        return classifier.adapted_to(model, run);
    }
    let mut recipe =
        serde_json::json!([model.fingerprint(), model.settings()]).to_string().into_bytes();
    classifier.to_store().write(&mut recipe).map_err(Error::file("read", "the classifier"))?;
    let name = format!("classifier-{VERSION}-{}.scales", hex(&Sha256::digest(recipe)[..8]));
    let make = |run: &Run| classifier.adapted_to(model, run);
    let what = "the classifier's background for this model";
    cached(&name, what, make, (Classifier::from_store, Classifier::to_store), run)
}

/// How something is read from a stored file, and written to one.
type Codec<T> = (fn(&Store) -> Result<T>, fn(&T) -> Store);

/// A second run waits for the first. If the folder cannot be written, the result is still returned.
fn cached<T: Sync>(
    name: &str,
    what: &str,
    make: impl FnOnce(&Run) -> Result<T>,
    (load, save): Codec<T>,
    run: &Run,
) -> Result<T> {
    let path = folder().map(|folder| folder.join(name));
    let stored = || {
        let source = Source::file(path.as_ref().filter(|path| path.is_file())?);
        Some(Store::open(&source).and_then(|store| load(&store)))
    };
    if let Some(Ok(found)) = stored() {
        return Ok(found);
    }
    let _turn = path.as_deref().map(|path| take_turn(path, what, run)).transpose()?;
    match stored() {
        Some(Ok(found)) => return Ok(found),
        Some(Err(_)) => {
            run.note(format!("the cached copy of {what} was damaged, so it was made again"))
        }
        None => {}
    }

    let progress = FirstUse(run.progress, what);
    let inner = Run::new(&progress);
    let made = make(&inner)?;
    let nowhere = || Error::Parameter("there is no cache folder".into());
    match path
        .ok_or_else(nowhere)
        .and_then(|path| write_file(&path, &|out| save(&made).write(out), &inner))
    {
        Err(stop @ Error::Interrupted(_)) => return Err(stop),
        Err(error) => run.note(format!(
            "{what} will be made again next time ({error}); set SCALES_CACHE to a folder that you \
             can write"
        )),
        Ok(()) => {}
    }
    Ok(made)
}

/// Waits until no other run is making this file. Without locks, both make it and either result stays.
fn take_turn(path: &Path, what: &str, run: &Run) -> Result<Option<File>> {
    let opened = path
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create(path.with_extension("lock")));
    let Ok(lock) = opened else { return Ok(None) };
    let is_taken = || matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    if is_taken() {
        run.progress.begin(&format!("Waiting for another run to make {what}"), 0);
    }
    while is_taken() {
        run.progress.advance(0)?;
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(Some(lock))
}
