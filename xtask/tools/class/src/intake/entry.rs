//! One file of a download, on disk or in an archive.

use std::cell::RefCell;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use zip::ZipArchive;

pub(super) trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

/// An open zip, shared by its entries.
#[derive(Clone)]
pub(super) struct Archive(Rc<RefCell<ZipArchive<Box<dyn Seekable>>>>);

impl Archive {
    pub(super) fn new(zip: ZipArchive<Box<dyn Seekable>>) -> Archive {
        Archive(Rc::new(RefCell::new(zip)))
    }

    fn read(&self, index: usize, most: u64) -> Result<Vec<u8>> {
        let mut zip = self.0.borrow_mut();
        let is_locked = zip.by_index_data(index)?.encrypted();
        ensure!(!is_locked, "it is locked with a password");
        let file = zip.by_index(index)?;
        let size = file.size();
        read_at_most(file, size, most)
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    /// With `/` between its parts. A zip that was opened is one of the parts.
    pub(super) path: String,
    pub(super) place: Place,
    /// Canvas numbers its uploads, so a higher one is newer. Elsewhere it is 0.
    pub(super) upload: u64,
}

#[derive(Clone)]
pub(super) enum Place {
    Disk(PathBuf),
    Archive(Archive, usize),
    /// Something that will not be read, for this reason.
    Refused(String),
    /// A folder. Even an empty one stands for a student.
    Folder,
}

impl Place {
    /// A link could lead to the solutions, or to another student's work.
    pub(super) fn link() -> Place {
        Place::Refused("it is a link, and links are not followed".to_string())
    }
}

impl Entry {
    pub(super) fn new(path: String, place: Place) -> Entry {
        Entry {
            path,
            place,
            upload: 0,
        }
    }

    pub(super) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The folders that it is in, innermost first.
    pub(super) fn folders(&self) -> impl Iterator<Item = &str> {
        self.path.rsplit('/').skip(1)
    }

    /// Whether it lies under a folder with one of these names.
    pub(super) fn is_in_one_of(&self, names: &[&str]) -> bool {
        // Above `exercises/`, a folder's name is the student's own choice.
        self.folders()
            .map(str::to_lowercase)
            .take_while(|folder| folder != "exercises")
            .any(|folder| names.contains(&&*folder))
    }

    pub(super) fn is_folder(&self) -> bool {
        matches!(self.place, Place::Folder)
    }

    /// Whether its name ends in `ending`, in any letter case.
    pub(super) fn ends_in(&self, ending: &str) -> bool {
        !self.is_folder() && self.name().to_lowercase().ends_with(ending)
    }

    pub(super) fn is_archive(&self) -> bool {
        let endings = [".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2"];
        endings.iter().any(|ending| self.ends_in(ending))
    }

    /// Its bytes, unless there are more than `most`.
    pub(super) fn read(&self, most: u64) -> Result<Vec<u8>> {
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
fn read_at_most(reader: impl Read, size: u64, most: u64) -> Result<Vec<u8>> {
    ensure!(
        size <= most,
        "it is larger than the limit of {} MB",
        most >> 20
    );
    let mut bytes = Vec::new();
    reader.take(size + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= size, "it is longer than it claims");
    Ok(bytes)
}

/// Whether a file or folder at this depth (from 0) is never anyone's answer.
pub(super) fn is_clutter(name: &str, depth: usize) -> bool {
    let is_one_of = |names: &[&str]| names.iter().any(|other| name.eq_ignore_ascii_case(other));
    // At the top, any plain word could be a student's id. `xtask` holds the untouched stubs.
    name.starts_with('.')
        || is_one_of(&["__MACOSX", "Thumbs.db", "desktop.ini"])
        || (depth > 0 && is_one_of(&["target", "xtask", "vendor", "node_modules"]))
}
