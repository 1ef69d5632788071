//! Paths in a handout. They start from the course's root, and use `/`.

use std::path::Path;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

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
