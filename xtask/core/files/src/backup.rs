//! Keeps a copy of a student's file before anything replaces it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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
    let extension = path.extension().map(|e| format!(".{}", e.display()));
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
