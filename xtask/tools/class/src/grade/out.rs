//! The folder of results, and the store inside it.

use std::fs::{self, File, TryLockError};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::options::Options;

/// Holds what only `grade` reads, and marks the folder as one that `grade` made.
pub const STORE: &str = ".store";
/// The store's folder of verdicts. Raise the number when their format or the flags change.
pub const VERDICTS: &str = "v3";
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

const IF_OPEN: &str = "If it is open, close it and run this again";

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
    pub fn open(options: &Options) -> Result<Out> {
        let (dir, shown) = (&options.out, options.out.display());
        let lock = fs::create_dir_all(dir.join(STORE))
            .and_then(|()| fs::create_dir_all(dir.join(FEEDBACK)))
            .and_then(|()| File::create(dir.join(STORE).join("lock")))
            .with_context(|| format!("{shown} cannot be written. Give --out another folder"))?;
        // Some network drives have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!("another `grade` is writing to {shown}. Wait for it to end");
        }
        let out = Out {
            dir: dir.clone(),
            _lock: lock,
        };
        if options.fresh {
            out.remove(&format!("{STORE}/{VERDICTS}"))?;
        }
        Ok(out)
    }

    /// Deletes a file or a folder that an earlier run may have written.
    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.dir.join(name);
        let removed = match path.symlink_metadata() {
            Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path),
            Ok(_) => fs::remove_file(path),
            Err(_) => Ok(()),
        };
        removed.with_context(|| format!("the old {name} cannot be deleted. {IF_OPEN}"))
    }

    /// Writes one of its files. A crash never leaves half of one.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        self.write_with(name, |file| Ok(file.write_all(contents)?))
    }

    /// The same, piece by piece.
    pub fn write_with(
        &self,
        name: &str,
        fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let path = self.dir.join(name);
        files::create_parent(&path)?;
        files::replace_with(&path, fill).map_err(|error| anyhow!("{error:#}. {IF_OPEN}"))
    }

    /// Saves a value in the store, as `[checksum,value]`.
    pub fn store(&self, key: &str, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value)?;
        let entry = format!("[{},{json}]", oracle::fnv1a(json.as_bytes()));
        self.write(&format!("{STORE}/{key}.json"), entry.as_bytes())
    }
}

/// After a run that failed, the last run's uploads would pass for its results.
pub fn withdraw_uploads(options: &Options) {
    let lock = File::open(options.out.join(STORE).join("lock"));
    let is_free = |lock: &File| !matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    if !lock.as_ref().is_ok_and(is_free) || Out::check(options).is_err() {
        return;
    }
    for name in ["canvas.csv", "moodle.csv", CANVAS_FEEDBACK, MOODLE_FEEDBACK] {
        let path = options.out.join(name);
        if fs::remove_file(&path).is_err() && path.exists() {
            term::notice(&format!("{name} is from an earlier run. Do not upload it."));
        }
    }
}

/// A value from the store in `dir`. An entry that is damaged counts as none.
pub fn stored<T: DeserializeOwned>(dir: &Path, key: &str) -> Option<T> {
    let entry = fs::read_to_string(dir.join(format!("{STORE}/{key}.json"))).ok()?;
    let (checksum, json) = entry
        .strip_prefix('[')?
        .strip_suffix(']')?
        .split_once(',')?;
    if checksum.parse() != Ok(oracle::fnv1a(json.as_bytes())) {
        return None;
    }
    serde_json::from_str(json).ok()
}

/// The path of a student's page.
pub fn feedback_path(id: &str) -> String {
    format!("{FEEDBACK}/{}.html", file_stem(id))
}

/// A name for a student's file or folder: valid on every system, and no other student's.
pub fn file_stem(id: &str) -> String {
    let is_plain = |symbol: char| matches!(symbol, 'a'..='z' | '0'..='9' | '-' | '_');
    let stem = id.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
    if id.len() <= 60 && id.chars().all(is_plain) && !is_device {
        return id.to_string();
    }
    let safe = |symbol: char| {
        if symbol.is_alphanumeric() {
            symbol
        } else {
            '-'
        }
    };
    let name: String = id.chars().take(40).map(safe).collect();
    // A plain id has no `.`, so this can never be one.
    let hash = packing::sha256(id.as_bytes());
    format!("_{name}.{}", &hash[..12])
}
