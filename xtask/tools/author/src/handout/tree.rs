//! A folder tree held in memory, so that nothing is written until all of it is known.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

/// Contents by path. Paths are relative to the course's root, and use `/`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The paths of the files under `folder`, but for those in or at a path that is not `wanted`.
pub fn list(root: &Path, folder: &str, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
    let path_of = |entry: &DirEntry| {
        let inside = entry.path().strip_prefix(root).unwrap_or(entry.path());
        inside.to_string_lossy().replace('\\', "/")
    };
    let walk = WalkDir::new(root.join(folder))
        .min_depth(1)
        .follow_links(true);
    let mut paths = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| wanted(&path_of(entry)))
    {
        let entry = entry.with_context(|| format!("{folder} cannot be read"))?;
        if entry.file_type().is_file() {
            paths.push(path_of(&entry));
        }
    }
    Ok(paths)
}

/// Writes a file and the folders that lead to it.
pub fn write(path: &Path, contents: &[u8]) -> Result<()> {
    files::create_parent(path)?;
    files::replace(path, contents)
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
            ".." if parts.last().is_some_and(|last| *last != "..") => {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
