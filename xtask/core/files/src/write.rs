//! Writes files so that neither a crash nor a mistyped name loses anything.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::read::decode;
use crate::scratch::unique_name;

/// How far into a generated file its marker may be.
const MARKER_BYTES: u64 = 1024;

/// Writes a file in one step, by renaming, so that nobody ever sees half of it.
/// A link is replaced rather than followed.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    replace_with(path, |file| Ok(file.write_all(contents)?))
}

/// As [`replace`], for contents that are written piece by piece.
pub fn replace_with(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
) -> Result<()> {
    let draft = path.with_file_name(format!(".{}.part", unique_name()));
    let write = || -> Result<()> {
        let mut file = BufWriter::new(File::create_new(&draft)?);
        fill(&mut file)?;
        // Windows cannot rename a file that is open.
        drop(file.into_inner()?);
        Ok(rename(&draft, path)?)
    };
    let result = write();
    if result.is_err() {
        let _ = fs::remove_file(&draft);
    }
    result.with_context(|| format!("{} cannot be written", path.display()))
}

/// Renames, waiting while an antivirus program holds the new file.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    // ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
    let held: &[i32] = if cfg!(windows) { &[5, 32, 33] } else { &[] };
    patiently(held, || fs::rename(from, to))
}

/// Tries for about two seconds, for as long as the error has one of the `passing` codes.
fn patiently(passing: &[i32], mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for step in 0..8 {
        match attempt() {
            Err(error)
                if error
                    .raw_os_error()
                    .is_some_and(|code| passing.contains(&code)) =>
            {
                thread::sleep(Duration::from_millis(8 << step));
            }
            result => return result,
        }
    }
    attempt()
}

/// As [`replace`], after making the folders that lead to the file.
pub fn put(path: &Path, contents: &[u8]) -> Result<()> {
    create_parent(path)?;
    replace(path, contents)
}

/// Makes the folders that lead to a file.
pub fn create_parent(path: &Path) -> Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent).with_context(|| format!("{} cannot be made", parent.display()))
}

/// Whether a file has, near its start, the `marker` that a command puts in all that it writes.
pub fn has_marker(path: &Path, marker: &str) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MARKER_BYTES).read_to_end(&mut start));
    read.is_ok() && decode(&start).contains(marker)
}

/// False if writing to `path` would destroy a file that the command did not write itself.
/// A slip such as `--html exercises/01_rows.rs` must not cost a student their work.
pub fn may_overwrite(path: &Path, marker: &str) -> bool {
    let has_content = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    !has_content || has_marker(path, marker)
}

/// Copies a file to `.backups/` in `root` under the first free number, and gives the copy's
/// path. That folder is outside `target/`, so `cargo clean` leaves it alone.
pub fn back_up(root: &Path, path: &Path) -> Result<PathBuf> {
    let dir = root.join(".backups");
    copy_numbered(path, &dir).with_context(|| {
        format!(
            "no backup of {} could be saved in {}",
            path.display(),
            dir.display()
        )
    })
}

fn copy_numbered(path: &Path, dir: &Path) -> io::Result<PathBuf> {
    let mut original = File::open(path)?;
    let stem = path.file_stem().unwrap_or_default().display();
    let extension = path
        .extension()
        .map(|extension| format!(".{}", extension.display()));
    let extension = extension.unwrap_or_default();
    fs::create_dir_all(dir)?;
    let mut number = 1;
    loop {
        let backup = dir.join(format!("{stem}.{number}{extension}"));
        match File::create_new(&backup) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => {
                let mut copy = created?;
                io::copy(&mut original, &mut copy)?;
                copy.sync_all()?;
                return Ok(backup);
            }
        }
    }
}

#[cfg(test)]
mod tests;
