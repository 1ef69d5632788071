//! The folder of results.

use std::fs::{self, File, TryLockError};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::arguments::Options;

/// Holds what only `grade` reads, and marks the folder as one that `grade` made.
pub const STORE: &str = ".store";
pub const GRADES: &str = "grades.json";
pub const FEEDBACK: &str = "feedback";
pub const CANVAS_FEEDBACK: &str = "canvas-feedback.zip";
pub const MOODLE_FEEDBACK: &str = "moodle-feedback.zip";
/// What each run writes anew.
const RESULTS: [&str; 10] = [
    GRADES,
    CANVAS_FEEDBACK,
    MOODLE_FEEDBACK,
    "mistakes.html",
    "grades.csv",
    "canvas.csv",
    "moodle.csv",
    "junit.xml",
    "index.html",
    FEEDBACK,
];

pub struct Out {
    pub dir: PathBuf,
    _lock: File,
}

impl Out {
    /// Refuses a folder in which the results would replace someone's own file.
    pub fn check(options: &Options) -> Result<()> {
        let (dir, shown) = (&options.out, options.out.display());
        ensure!(!dir.is_file(), "{shown} is a file. Give --out a folder");
        let real = |path: &Path| path.canonicalize().ok();
        ensure!(
            !dir.exists() || real(dir) != real(&options.submissions),
            "{shown} holds the submissions. Give --out a folder of its own"
        );
        let roster = options.roster.as_deref().and_then(real);
        for name in RESULTS.iter().filter(|name| dir.join(name).exists()) {
            ensure!(
                dir.join(STORE).is_dir(),
                "{shown} holds a {name} that `grade` did not write. Give --out a new folder"
            );
            ensure!(
                roster != real(&dir.join(name)),
                "the roster would be replaced by the new {name}. Move it out of {shown}"
            );
        }
        Ok(())
    }

    /// Makes the folder, and keeps any other `grade` out of it.
    pub fn open(dir: &Path) -> Result<Out> {
        let shown = dir.display();
        let lock = fs::create_dir_all(dir.join(STORE))
            .and_then(|()| fs::create_dir_all(dir.join(FEEDBACK)))
            .and_then(|()| File::create(dir.join(STORE).join("lock")))
            .with_context(|| format!("{shown} cannot be written. Give --out another folder"))?;
        // Some network drives have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another `grade` is writing to {shown}. Wait for it to end");
        }
        Ok(Out {
            dir: dir.to_path_buf(),
            _lock: lock,
        })
    }

    /// Deletes a file that an earlier run may have written.
    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.dir.join(name);
        if path.exists() {
            fs::remove_file(path).with_context(|| {
                format!(
                    "the old {name} cannot be deleted. If it is open, close it and run this again"
                )
            })?;
        }
        Ok(())
    }

    /// Writes one of its files. A crash never leaves half of one.
    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        files::replace_with(&self.dir.join(name), fill)
            .map_err(|error| anyhow!("{error:#}. If it is open, close it and run this again"))
    }
}

/// The path of a student's page.
pub fn feedback_path(id: &str) -> String {
    format!("{FEEDBACK}/{}.html", file_stem(id))
}

/// A name for a student's file or folder: valid on every system, and no other student's.
pub fn file_stem(id: &str) -> String {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    let stem = id.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
    if id.len() <= 60 && id.chars().all(is_plain) && !is_device {
        return id.to_string();
    }
    let tame = |c: char| if c.is_alphanumeric() { c } else { '-' };
    let name: String = id.chars().take(40).map(tame).collect();
    // A plain id has no `.`, so this can never be one.
    let hash = packing::sha256(id.as_bytes());
    format!("_{name}.{}", &hash[..12])
}
