//! The folder of results.

use std::fs::{self, File, TryLockError};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::arguments::Options;
use crate::overrides;

/// Holds what only `grade` reads, and marks the folder as one that `grade` made.
pub const STORE: &str = ".store";
pub const FEEDBACK: &str = "feedback";
/// What each run writes anew.
const RESULTS: [&str; 7] = [
    "grades.json",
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
        let out = Out {
            dir: dir.to_path_buf(),
            _lock: lock,
        };
        if !dir.join(overrides::FILE).exists() {
            out.write(overrides::FILE, |file| {
                Ok(writeln!(file, "{}", overrides::COLUMNS.join(","))?)
            })?;
        }
        Ok(out)
    }

    /// Writes by renaming, so that a crash never leaves half a file.
    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let path = self.dir.join(name);
        let draft = path.with_added_extension("part");
        let write = || -> Result<()> {
            let mut file = BufWriter::new(File::create(&draft)?);
            fill(&mut file)?;
            drop(file.into_inner()?);
            Ok(fs::rename(&draft, &path)?)
        };
        write().with_context(|| {
            let path = path.display();
            format!("{path} cannot be written. If it is open, close it and run this again")
        })
    }
}
