//! A folder tree held in memory, so that nothing is written until all of it is known.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// Contents by path. Paths are relative to the course's root, and use `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("{} cannot be read", path.display()))
}

/// The paths of the files under `folder`, but for those in or at a path that is not `wanted`.
pub fn list(root: &Path, folder: &str, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    let entries = fs::read_dir(root.join(folder));
    for entry in entries.with_context(|| format!("{folder} cannot be read"))? {
        let path = format!("{folder}/{}", entry?.file_name().display());
        match (wanted(&path), root.join(&path).is_dir()) {
            (false, _) => {}
            (true, true) => paths.extend(list(root, &path, wanted)?),
            (true, false) => paths.push(path),
        }
    }
    Ok(paths)
}

/// Writes a file and the folders that lead to it. A file that was there is replaced
/// in one step, and a link is replaced rather than followed.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".handout-draft");
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        // Left by a run that was stopped.
        let _ = fs::remove_file(&draft);
        fs::write(&draft, contents)?;
        fs::rename(&draft, path)
    };
    write().with_context(|| format!("{} cannot be written", path.display()))
}

/// The last part of a path.
pub fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The path that `relative` leads to from `folder`.
pub fn resolve(folder: &str, relative: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
