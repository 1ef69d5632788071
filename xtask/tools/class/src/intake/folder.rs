//! Lists the files under a folder.

use std::path::Path;
use std::{fs, io};

use anyhow::Result;

use super::archive::MAX_ENTRIES;
use super::entry::{Entry, Place, is_clutter};

const DEEPEST: usize = 32;

pub(super) fn list(root: &Path, except: &[&Path]) -> Result<Vec<Entry>> {
    let except: Vec<_> = except.iter().flat_map(|path| path.canonicalize()).collect();
    let mut entries = Vec::new();
    for child in fs::read_dir(root.canonicalize()?)? {
        let child = child?;
        if !except.contains(&child.path()) {
            // Each student has a list, and so a limit, of their own.
            let mut own = Vec::new();
            visit(&child, "", 0, &mut own);
            if own.len() > MAX_ENTRIES {
                let reason = format!("it holds more than the limit of {MAX_ENTRIES} files");
                own.truncate(1);
                own[0].place = Place::Refused(reason);
            }
            entries.append(&mut own);
        }
    }
    Ok(entries)
}

fn visit(child: &fs::DirEntry, above: &str, depth: usize, entries: &mut Vec<Entry>) {
    let path = format!("{above}{}", child.file_name().to_string_lossy());
    if is_clutter(&path, false) || entries.len() > MAX_ENTRIES {
        return;
    }
    let mut add = || -> io::Result<()> {
        let kind = child.file_type()?;
        let place = if kind.is_file() {
            Place::Disk(child.path())
        } else if kind.is_symlink() {
            Place::link()
        } else if !kind.is_dir() {
            Place::Refused("it is not a plain file".to_string())
        } else if depth > DEEPEST {
            Place::Refused(format!("it is over {DEEPEST} folders deep"))
        } else {
            entries.push(Entry::new(path.clone(), Place::Folder));
            for inner in fs::read_dir(child.path())? {
                visit(&inner?, &format!("{path}/"), depth + 1, entries);
            }
            return Ok(());
        };
        entries.push(Entry::new(path.clone(), place));
        Ok(())
    };
    if let Err(error) = add() {
        entries.push(Entry::new(path, Place::Refused(error.kind().to_string())));
    }
}
