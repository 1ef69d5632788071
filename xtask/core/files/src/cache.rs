//! What is kept between runs. Deleting it, or being unable to write it, costs only time.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};

use anyhow::{Context, Result};

use crate::scratch::{self, Scratch};
use crate::write::{create_parent, put, rename};

/// In each folder, the names and checksums of its other files.
const INVENTORY: &str = "inventory";

/// Entries by kind and key. A key is a hash of all that went into the entry, so an entry
/// is never stale, only unused.
pub struct Cache {
    dir: PathBuf,
    /// Holds `dir` if this cache is to be deleted when it is dropped.
    _temporary: Option<Scratch>,
    /// Folders that could not be moved into `dir`, by the path that they would have had.
    unstored: Mutex<BTreeMap<PathBuf, Scratch>>,
}

impl Cache {
    /// `QUEENS_CACHE`, or else `queens/` in the target folder that this program was built in.
    pub fn open() -> Result<Cache> {
        let dir = match env::var_os("QUEENS_CACHE") {
            Some(dir) => std::path::absolute(dir).context("QUEENS_CACHE names no folder")?,
            None => target_dir()?.join("queens"),
        };
        Ok(Cache {
            dir,
            _temporary: None,
            unstored: Mutex::default(),
        })
    }

    /// An empty cache that lasts until it is dropped.
    pub fn temporary(&self) -> Result<Cache> {
        let scratch = self.scratch()?;
        Ok(Cache {
            dir: scratch.path().to_path_buf(),
            _temporary: Some(scratch),
            unstored: Mutex::default(),
        })
    }

    /// A new, empty folder: in the cache, or else among the system's temporary files.
    pub fn scratch(&self) -> Result<Scratch> {
        static CLEAN_UP: Once = Once::new();
        let parent = self.dir.join("scratch");
        CLEAN_UP.call_once(|| scratch::remove_abandoned(&parent));
        Scratch::new(&parent)
            .or_else(|error| Scratch::new(&env::temp_dir()).map_err(|_| error))
            .with_context(|| {
                let parent = parent.display();
                format!(
                    "{parent} cannot be written. Free some disk space, or set \
                     QUEENS_CACHE to another folder"
                )
            })
    }

    /// A folder that `fill` fills the first time, and again if one of its files is missing
    /// or has changed. Other threads and processes wait for it.
    pub fn folder(
        &self,
        kind: &str,
        key: u64,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let path = self.path(kind, key);
        if is_whole(&path) {
            return Ok(path);
        }
        let mut unstored = self.unstored.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(scratch) = unstored.get(&path)
            && is_whole(scratch.path())
        {
            return Ok(scratch.path().to_path_buf());
        }
        // Without a lock, as on some network drives, the work is merely done twice.
        let _ = create_parent(&path);
        let lock = File::create(path.with_extension("lock"));
        let _ = lock.as_ref().map(File::lock);
        if is_whole(&path) {
            return Ok(path);
        }
        let scratch = self.scratch()?;
        fill(scratch.path())?;
        scratch.write(INVENTORY, inventory(scratch.path()))?;
        let _ = fs::remove_dir_all(&path);
        if rename(scratch.path(), &path).is_ok() {
            return Ok(path);
        }
        let filled = scratch.path().to_path_buf();
        unstored.insert(path, scratch);
        Ok(filled)
    }

    /// Where the caller may keep files for another process to read. Nothing checks them.
    pub fn lasting_folder(&self, kind: &str, key: u64) -> PathBuf {
        self.path(kind, key)
    }

    /// An entry, if there is one and it is as it was written.
    pub fn read(&self, kind: &str, key: u64) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.path(kind, key)).ok()?;
        let (contents, stored) = bytes.split_last_chunk()?;
        let length = (*stored == checksum(contents).to_le_bytes()).then_some(contents.len())?;
        bytes.truncate(length);
        Some(bytes)
    }

    /// Stores an entry if it can. One that cannot be stored is only made again.
    pub fn write(&self, kind: &str, key: u64, bytes: &[u8]) {
        let path = self.path(kind, key);
        let sealed = [bytes, &checksum(bytes).to_le_bytes()].concat();
        let _ = put(&path, &sealed);
    }

    fn path(&self, kind: &str, key: u64) -> PathBuf {
        self.dir.join(kind).join(format!("{key:016x}"))
    }
}

/// Cargo marks its target folder with this file, whatever the layout inside.
fn target_dir() -> Result<PathBuf> {
    let program = env::current_exe().context("this program cannot find its own file")?;
    let marked = program
        .ancestors()
        .find(|dir| dir.join(".rustc_info.json").is_file());
    let target = marked.or(program.ancestors().nth(2));
    Ok(target.context("there is no target folder")?.to_path_buf())
}

fn checksum(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

fn inventory(folder: &Path) -> String {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut lines: Vec<String> = entries
        .filter(|entry| entry.file_name() != INVENTORY)
        .map(|entry| {
            let checksum = fs::read(entry.path()).ok().map(|bytes| checksum(&bytes));
            format!("{:?} {checksum:?}", entry.file_name())
        })
        .collect();
    lines.sort();
    lines.join("\n")
}

fn is_whole(folder: &Path) -> bool {
    fs::read(folder.join(INVENTORY)).is_ok_and(|stored| stored == inventory(folder).as_bytes())
}

/// A key for the cache. It may change with the compiler, so it is in no stored format.
pub fn hash(inputs: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    hasher.finish()
}
