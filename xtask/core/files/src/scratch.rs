//! A folder that is deleted when it is dropped.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;
use std::{fs, process};

use anyhow::{Context, Result};

/// A run that was killed leaves its folders behind. No run takes this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// A folder for one compilation or one process.
pub struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn new(parent: &Path) -> Result<Scratch> {
        static CLEAN_UP: Once = Once::new();
        CLEAN_UP.call_once(|| remove_abandoned(parent));
        let path = parent.join(unique_name());
        fs::create_dir_all(&path).with_context(|| {
            let parent = parent.display();
            format!("{parent} cannot be written. Set QUEENS_CACHE to a folder that can")
        })?;
        Ok(Scratch(path))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes a file into it. `name` may have folders, with `/` between them.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.0.join(name);
        if let Some((folder, _)) = name.rsplit_once('/') {
            fs::create_dir_all(self.0.join(folder))?;
        }
        fs::write(&path, contents)
            .with_context(|| format!("{} cannot be written", path.display()))?;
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

fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let changed = entry.metadata().and_then(|metadata| metadata.modified());
        if changed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
