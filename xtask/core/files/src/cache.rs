//! What is kept between runs. Deleting it costs only time.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::scratch::Scratch;
use crate::write::{create_parent, replace};

/// In each folder, the names and lengths of its other files.
const INVENTORY: &str = "inventory";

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

    /// A folder that `fill` fills the first time, and again if one of its files is missing
    /// or of another length. Other threads and processes wait for it.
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
        let scratch = self.scratch()?;
        create_parent(&path)?;
        let lock = File::create(path.with_extension("lock"));
        // Some network drives have no locks. Then the work is merely done twice.
        let _ = lock.as_ref().map(File::lock);
        if !is_whole(&path) {
            fill(scratch.path())?;
            scratch.write(INVENTORY, inventory(scratch.path()))?;
            self.discard_folder(kind, key);
            if let Err(error) = fs::rename(scratch.path(), &path)
                && !is_whole(&path)
            {
                return Err(error).with_context(|| format!("{} cannot be written", path.display()));
            }
        }
        Ok(path)
    }

    /// Has [`Cache::folder`] fill it again.
    pub fn discard_folder(&self, kind: &str, key: u64) {
        let _ = fs::remove_dir_all(self.path(kind, key));
    }

    /// An entry, if there is one and it is as it was written.
    pub fn read(&self, kind: &str, key: u64) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.path(kind, key)).ok()?;
        let (contents, checksum) = bytes.split_last_chunk()?;
        let length =
            (*checksum == oracle::fnv1a(contents).to_le_bytes()).then_some(contents.len())?;
        bytes.truncate(length);
        Some(bytes)
    }

    /// Stores an entry if it can. One that cannot be stored is only made again.
    pub fn write(&self, kind: &str, key: u64, bytes: &[u8]) {
        let path = self.path(kind, key);
        let sealed = [bytes, &oracle::fnv1a(bytes).to_le_bytes()].concat();
        let _ = create_parent(&path).and_then(|()| replace(&path, &sealed));
    }

    fn path(&self, kind: &str, key: u64) -> PathBuf {
        self.dir.join(kind).join(format!("{key:016x}"))
    }
}

fn inventory(folder: &Path) -> String {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut lines: Vec<String> = entries
        .filter(|entry| entry.file_name() != INVENTORY)
        .map(|entry| {
            format!(
                "{:?} {:?}",
                entry.file_name(),
                entry.metadata().ok().map(|file| file.len())
            )
        })
        .collect();
    lines.sort();
    lines.join("\n")
}

fn is_whole(folder: &Path) -> bool {
    fs::read(folder.join(INVENTORY)).is_ok_and(|stored| stored == inventory(folder).as_bytes())
}
