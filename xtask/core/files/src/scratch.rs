//! A folder that is deleted when it is dropped.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, process};

use anyhow::{Context, Result};

/// A run that was killed leaves its folders behind. No run takes this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// A folder for one compilation or one process.
pub struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn new(parent: &Path) -> io::Result<Scratch> {
        let path = parent.join(format!("queens-{}", unique_name()));
        fs::create_dir_all(&path)?;
        Ok(Scratch(path))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes a file into it. `name` may have folders, with `/` between them.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.0.join(name);
        let written = match name.rsplit_once('/') {
            Some((folder, _)) => fs::create_dir_all(self.0.join(folder)),
            None => Ok(()),
        };
        written
            .and_then(|()| fs::write(&path, contents))
            .with_context(|| {
                format!(
                    "{} cannot be written. Free some disk space, and try again",
                    path.display()
                )
            })?;
        Ok(path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// A file name that no other thread or process will choose.
pub(crate) fn unique_name() -> String {
    format!("{:016x}", RandomState::new().hash_one(process::id()))
}

pub(crate) fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let changed = entry.metadata().and_then(|metadata| metadata.modified());
        if changed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
