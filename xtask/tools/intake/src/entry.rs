//! One file of a download, on disk or in an archive.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::archive::Archive;

#[derive(Clone)]
pub(crate) struct Entry {
    /// With `/` between its parts. A zip that was opened is one of the parts.
    pub(crate) path: String,
    pub(crate) place: Place,
    /// Canvas numbers its uploads, so a higher one is newer. Elsewhere it is 0.
    pub(crate) upload: u64,
}

#[derive(Clone)]
pub(crate) enum Place {
    Disk(PathBuf),
    Archive(Archive, usize),
    /// Something that will not be read, for this reason.
    Refused(String),
    /// A folder. Even an empty one stands for a student.
    Folder,
}

impl Place {
    /// A link could lead to the solutions, or to another student's work.
    pub(crate) fn link() -> Place {
        Place::Refused("it is a link, and links are not followed".to_string())
    }
}

impl Entry {
    pub(crate) fn new(path: String, place: Place) -> Entry {
        let upload = 0;
        Entry {
            path,
            place,
            upload,
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The folders that it is in, innermost first.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &str> {
        self.path.rsplit('/').skip(1)
    }

    /// Whether it lies under a folder with one of these names.
    pub(crate) fn is_in_one_of(&self, names: &[&str]) -> bool {
        // Above `exercises/`, a folder's name is the student's own choice.
        (self.folders().map(str::to_lowercase))
            .take_while(|folder| folder != "exercises")
            .any(|folder| names.contains(&&*folder))
    }

    pub(crate) fn is_folder(&self) -> bool {
        matches!(self.place, Place::Folder)
    }

    /// Whether its name ends in `ending`, in any letter case.
    pub(crate) fn ends_in(&self, ending: &str) -> bool {
        !self.is_folder() && self.name().to_lowercase().ends_with(ending)
    }

    /// Its bytes, unless there are more than `most`.
    pub(crate) fn read(&self, most: u64) -> Result<Vec<u8>> {
        match &self.place {
            Place::Disk(path) => {
                let file = File::open(path)?;
                read_at_most(&file, file.metadata()?.len(), most)
            }
            Place::Archive(archive, index) => archive.read(*index, most),
            Place::Refused(reason) => bail!("{reason}"),
            Place::Folder => bail!("it is a folder"),
        }
    }
}

/// Reads what claims to be `size` bytes long. An archive can lie about that.
pub(crate) fn read_at_most(reader: impl Read, size: u64, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= most {
        reader.take(size + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= size, "it is longer than it claims");
        return Ok(bytes);
    }
    bail!("it is larger than the limit of {} MB", most >> 20)
}

/// Whether a file or folder at this depth (from 0) is never anyone's answer.
pub(crate) fn is_clutter(name: &str, depth: usize) -> bool {
    let is_one_of = |names: &[&str]| names.iter().any(|other| name.eq_ignore_ascii_case(other));
    // At the top, any plain word could be a student's id. `xtask` holds the untouched stubs.
    name.starts_with('.')
        || is_one_of(&["__MACOSX", "Thumbs.db", "desktop.ini"])
        || (depth > 0 && is_one_of(&["target", "xtask", "vendor", "node_modules"]))
}
