//! What is kept between runs. Every entry is named after all that went into it,
//! never after a path or a time stamp, so an entry is never stale, only unused.

use std::env;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::scratch::Scratch;

/// Names `inputs`, together with the grader's own code and its compiler.
pub(crate) fn digest(inputs: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (env!("GRADER_STAMP"), inputs).hash(&mut hasher);
    hasher.finish()
}

pub(crate) struct Cache {
    dir: PathBuf,
}

impl Cache {
    /// `QUEENS_CACHE`, or else `queens/` in the target folder that we were built in.
    pub(crate) fn open() -> Result<Cache> {
        let dir = match env::var_os("QUEENS_CACHE") {
            Some(dir) => std::path::absolute(dir)?,
            None => {
                let program = env::current_exe()?;
                let mut above = program
                    .ancestors()
                    .skip(1)
                    .filter(|dir| !dir.ends_with("deps"));
                above.nth(1).context("no target folder")?.join("queens")
            }
        };
        Ok(Cache { dir })
    }

    pub(crate) fn scratch(&self) -> Result<Scratch> {
        Scratch::new(&self.dir.join("scratch"))
    }

    /// A folder that `fill` fills the first time. Other threads and processes wait for it.
    pub(crate) fn folder(
        &self,
        kind: &str,
        digest: u64,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let path = self.entry(kind, digest);
        if !path.exists() {
            let scratch = self.scratch()?;
            fs::create_dir_all(self.dir.join(kind))?;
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
        }
        Ok(path)
    }

    pub(crate) fn read(&self, kind: &str, digest: u64) -> Option<Vec<u8>> {
        fs::read(self.entry(kind, digest)).ok()
    }

    /// Writes by renaming, so that a reader never sees half an entry.
    pub(crate) fn write(&self, kind: &str, digest: u64, bytes: &[u8]) -> Result<()> {
        let scratch = self.scratch()?;
        let draft = scratch.write("entry", bytes)?;
        fs::create_dir_all(self.dir.join(kind))?;
        Ok(fs::rename(draft, self.entry(kind, digest))?)
    }

    fn entry(&self, kind: &str, digest: u64) -> PathBuf {
        self.dir.join(kind).join(format!("{digest:016x}"))
    }
}
