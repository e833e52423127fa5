//! What takes long to make, and is kept for later runs under a hash of all that it depends on.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use strum::{Display, EnumIter, IntoEnumIterator};

use crate::io::Source;
use crate::io::store::Store;
use crate::text::hex;
use crate::{Interrupted, Progress, Result, Run};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const KEY_BYTES: usize = 8;

/// What the cache holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Kind {
    Reference,
    Classifier,
    Proteomes,
    Search,
    Model,
    Tree,
    Genes,
    Orthologs,
}

impl Kind {
    pub fn description(self) -> &'static str {
        match self {
            Self::Reference => "the built-in model",
            Self::Classifier => "a classifier adapted to a model",
            Self::Proteomes => "summaries of reference proteomes",
            Self::Search => "a genome's hits in reference proteomes",
            Self::Model => "a model of sequence profiles",
            Self::Tree => "the tree of a model's genomes",
            Self::Genes => "the genes found on contigs",
            Self::Orthologs => "a genome's KEGG orthologs",
        }
    }

    /// The kind of a file or folder that we named.
    fn of(name: &str) -> Option<Self> {
        let is_key = |part: &str| {
            part.len() == 2 * KEY_BYTES && part.bytes().all(|own| own.is_ascii_hexdigit())
        };
        let is_ours = |kind: &Self| {
            name.starts_with(&format!("{kind}-")) && name.split(['-', '.']).any(is_key)
        };
        Self::iter().find(is_ours)
    }
}

/// The folder of the cache, if this system has one.
pub(crate) fn folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("SCALES_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("protscales")))
}

/// The files and folders of the cache. Anything else in its folder is not ours.
pub(crate) fn contents() -> io::Result<Vec<(Kind, PathBuf)>> {
    let Some(folder) = folder().filter(|folder| folder.is_dir()) else { return Ok(Vec::new()) };
    let entries: Vec<_> = fs::read_dir(folder)?.collect::<io::Result<_>>()?;
    let ours =
        entries.iter().filter_map(|own| Some((Kind::of(own.file_name().to_str()?)?, own.path())));
    Ok(ours.collect())
}

/// Says why a command that is usually quick takes its time.
struct FirstUse<'a>(&'a dyn Progress, &'a str);

impl Progress for FirstUse<'_> {
    fn begin(&self, stage: &str, steps: usize) {
        self.0.begin(&format!("{stage} (only once, for {})", self.1), steps);
    }

    fn advance(&self, steps: usize) -> std::result::Result<(), Interrupted> {
        self.0.advance(steps)
    }
}

/// How something is read from a stored file, and written to one.
pub(crate) type Codec<T> = (fn(&Store) -> Result<T>, fn(&T) -> Store);

/// The codec of anything that serde can write.
pub(crate) fn json<T: Serialize + DeserializeOwned>() -> Codec<T> {
    const KIND: &str = "cached";
    const FORMAT_VERSION: u64 = 2;
    (|store| store.content(KIND, FORMAT_VERSION), |own| Store::new(KIND, FORMAT_VERSION, own))
}

/// The place of one thing in the cache, or of a folder of them.
#[derive(Debug, Clone)]
pub(crate) struct Slot {
    kind: Kind,
    /// Without its ending.
    path: Option<PathBuf>,
}

impl Slot {
    /// `recipe` is all that the content depends on.
    pub fn new(kind: Kind, recipe: &[&[u8]]) -> Self {
        let hasher = recipe.iter().fold(Sha256::new(), |hasher, part| {
            hasher.chain_update(part.len().to_le_bytes()).chain_update(part)
        });
        let name = format!("{kind}-{VERSION}-{}", hex(&hasher.finalize()[..KEY_BYTES]));
        Self { kind, path: folder().map(|folder| folder.join(name)) }
    }

    /// A place within this one. `name` is a hash.
    pub fn part(&self, name: &str) -> Self {
        Self { path: self.path.as_ref().map(|folder| folder.join(name)), ..*self }
    }

    fn file(&self) -> Option<PathBuf> {
        Some(self.path.as_ref()?.with_added_extension("scales"))
    }

    /// What it holds, unless that is missing or damaged.
    pub fn load<T>(&self, read: impl FnOnce(&Store) -> Result<T>) -> Option<T> {
        let source = Source::file(self.file().filter(|path| path.is_file())?);
        Store::open(&source).and_then(|store| read(&store)).ok()
    }

    /// Keeps something, or says why it cannot. A checksum tells if it does not reach the disk whole.
    pub fn save(&self, store: &Store, run: &Run) {
        let write = || {
            let path = self.file().ok_or(io::ErrorKind::NotFound)?;
            let folder = path.parent().ok_or(io::ErrorKind::NotFound)?;
            fs::create_dir_all(folder)?;
            // Others may share the cache, as far as the umask lets them.
            let file = tempfile::Builder::new()
                .permissions(PermissionsExt::from_mode(0o666))
                .tempfile_in(folder)?;
            let mut out = io::BufWriter::new(&file);
            store.write(&mut out).and_then(|()| out.flush())?;
            drop(out);
            io::Result::Ok(file.persist(path)?)
        };
        if let Err(error) = write() {
            run.note(format!(
                "{} will be made again next time, since the cache cannot be written ({}); set \
                 SCALES_CACHE to a folder that you can write",
                self.kind.description(),
                error.kind()
            ));
        }
    }

    /// Waits until no other run is filling this place. Without locks, both do and either result stays.
    pub fn take_turn(&self, run: &Run) -> Result<Option<File>> {
        let open = |path: &Path| {
            path.parent().map_or(Ok(()), fs::create_dir_all).ok()?;
            File::create(path.with_added_extension("lock")).ok()
        };
        let Some(lock) = self.path.as_deref().and_then(open) else { return Ok(None) };
        let is_taken = || matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        if is_taken() {
            run.progress
                .begin(&format!("Waiting for another run to make {}", self.kind.description()), 0);
        }
        while is_taken() {
            run.progress.advance(0)?;
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(Some(lock))
    }

    /// What it holds, or else what `make` makes, which it then keeps. A second run waits for the first.
    pub fn load_or_make<T>(
        &self,
        (read, store): Codec<T>,
        make: impl FnOnce(&Run) -> Result<T>,
        run: &Run,
    ) -> Result<T> {
        if let Some(found) = self.load(read) {
            return Ok(found);
        }
        let (_turn, what) = (self.take_turn(run)?, self.kind.description());
        if let Some(found) = self.load(read) {
            return Ok(found);
        }
        if self.file().is_some_and(|path| path.is_file()) {
            run.note(format!("the cached copy of {what} was damaged, so it was made again"));
        }
        let made = make(&Run::new(&FirstUse(run.progress, what)))?;
        self.save(&store(&made), run);
        Ok(made)
    }
}
