//! One file of a download, on disk or in an archive.

use std::cell::RefCell;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use zip::ZipArchive;

/// The size of one student's zips together.
pub(super) const MAX_BYTES: u64 = 256 << 20;

/// Where `reset` keeps the work that it replaces.
pub(super) const BACKUPS: &str = ".backups";

pub(super) trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

/// An open zip, shared by its entries.
pub(super) type Archive = Rc<RefCell<ZipArchive<Box<dyn Seekable>>>>;

#[derive(Clone)]
pub(super) struct Entry {
    /// With `/` between its parts. A zip that was opened is one of the parts.
    pub(super) path: String,
    pub(super) place: Place,
    /// Canvas numbers its uploads, so a higher one is newer. Elsewhere it is 0.
    pub(super) upload: u64,
    /// Of a zip that could not be opened, and so has lost its place.
    pub(super) fingerprint: Option<String>,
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
            fingerprint: None,
        }
    }

    pub(super) fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// The path of its folder.
    pub(super) fn parent(&self) -> &str {
        self.path.rsplit_once('/').unwrap_or_default().0
    }

    /// The names of the folders that it is in, in lower case and innermost first.
    pub(super) fn folders(&self) -> impl Iterator<Item = String> {
        self.path.rsplit('/').skip(1).map(str::to_lowercase)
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

    /// Tells it from another file of the same name, even if it is too large to grade.
    pub(super) fn fingerprint(&self) -> Option<String> {
        match &self.place {
            Place::Disk(path) => match self.read(MAX_BYTES) {
                Ok(bytes) => Some(packing::sha256(&bytes)),
                Err(_) => Some(format!("{} bytes", path.metadata().ok()?.len())),
            },
            Place::Archive(archive, index) => {
                let zip = archive.borrow();
                let file = zip.by_index_data(*index).ok()?;
                Some(format!("{} bytes, CRC {}", file.size(), file.crc32()))
            }
            Place::Refused(_) | Place::Folder => self.fingerprint.clone(),
        }
    }

    /// Its bytes, unless there are more than `most`.
    pub(super) fn read(&self, most: u64) -> Result<Vec<u8>> {
        match &self.place {
            Place::Disk(path) => {
                let file = File::open(path)?;
                read_at_most(&file, file.metadata()?.len(), most)
            }
            Place::Archive(archive, index) => {
                let mut zip = archive.borrow_mut();
                let is_locked = zip.by_index_data(*index)?.encrypted();
                ensure!(!is_locked, "it is locked with a password");
                let file = zip.by_index(*index)?;
                let size = file.size();
                read_at_most(file, size, most)
            }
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

/// Whether a path leads to what a system or a tool made. Its first part may be a student's id,
/// and so any plain word, unless the path `starts_inside` their folder.
pub(super) fn is_clutter(path: &str, starts_inside: bool) -> bool {
    let path = path.to_lowercase();
    let parts: Vec<&str> = path.split('/').collect();
    let inside = &parts[usize::from(!starts_inside)..];
    let is_hidden = |part: &&str| {
        // iCloud leaves `.NAME.icloud` in the place of a file that it has not downloaded.
        let may_be_work = inside.contains(part) && (*part == BACKUPS || part.ends_with(".icloud"));
        (part.starts_with('.') && !may_be_work)
            || ["__macosx", "thumbs.db", "desktop.ini"].contains(part)
            // Where Windows notes that a file was downloaded. WSL makes a file of that.
            || part.ends_with("zone.identifier")
    };
    let is_built = |part: &&str| ["target", "vendor", "node_modules"].contains(part);
    // Of the kit, only the list of what was handed out matters, and the stubs, edited by mistake.
    let is_kit = inside
        .iter()
        .position(|part| *part == "xtask")
        .is_some_and(|xtask| {
            let below = &inside[xtask + 1..];
            !matches!(
                below,
                [] | ["course"] | ["course", "stubs" | "handout.json", ..]
            )
        });
    parts.iter().any(is_hidden) || inside.iter().any(is_built) || is_kit
}
