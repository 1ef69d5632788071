//! What is kept between runs. Deleting it costs only time.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::scratch::Scratch;
use crate::write::{create_parent, replace};

/// Entries by kind and key. A key is a hash of all that went into the entry, so an entry
/// is never stale, only unused.
#[derive(Clone, Debug)]
pub struct Cache {
    dir: PathBuf,
}

impl Cache {
    /// `QUEENS_CACHE`, or else `queens/` in the target folder that this program was built in.
    pub fn open() -> Result<Cache> {
        if let Some(dir) = env::var_os("QUEENS_CACHE") {
            let dir = std::path::absolute(dir).context("QUEENS_CACHE names no folder")?;
            return Ok(Cache { dir });
        }
        // A program is in `target/PROFILE`, and a test in `target/PROFILE/deps`.
        let program = env::current_exe()?;
        let mut above = program.ancestors().filter(|dir| !dir.ends_with("deps"));
        let target = above.nth(2).context("there is no target folder")?;
        Ok(Cache {
            dir: target.join("queens"),
        })
    }

    /// A new, empty folder.
    pub fn scratch(&self) -> Result<Scratch> {
        Scratch::new(&self.dir.join("scratch"))
    }

    /// A folder that `fill` fills the first time. Other threads and processes wait for it.
    pub fn folder(
        &self,
        kind: &str,
        key: u64,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let path = self.path(kind, key);
        if path.exists() {
            return Ok(path);
        }
        let scratch = self.scratch()?;
        create_parent(&path)?;
        let lock = File::create(path.with_extension("lock"))?;
        // Some network drives have no locks. Then the work is merely done twice.
        let _ = lock.lock();
        if !path.exists() {
            fill(scratch.path())?;
            if let Err(error) = fs::rename(scratch.path(), &path)
                && !path.exists()
            {
                return Err(error).context("the cache cannot be written");
            }
        }
        Ok(path)
    }

    /// An entry, if there is one.
    pub fn read(&self, kind: &str, key: u64) -> Option<Vec<u8>> {
        fs::read(self.path(kind, key)).ok()
    }

    /// Stores an entry.
    pub fn write(&self, kind: &str, key: u64, bytes: &[u8]) -> Result<()> {
        let path = self.path(kind, key);
        create_parent(&path)?;
        replace(&path, bytes)
    }

    fn path(&self, kind: &str, key: u64) -> PathBuf {
        self.dir.join(kind).join(format!("{key:016x}"))
    }
}
