//! Finds each student's exercise files in a folder or a bulk download.
//!
//! ```text
//! list every file -> sort them by owner -> open each owner's zips -> pick -> Submission
//! ```
//!
//! Nothing is unpacked: an archive is only ever read, so no name in it can reach the disk.

mod archive;
mod entry;
mod file_name;
mod folder;
mod gaps;
mod gradescope;
mod owners;
mod pick;
mod prefix;
mod stray;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use course::Source;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::entry::Entry;
pub use crate::file_name::Wanted;
use crate::owners::Owner;

/// Who handed something in, as far as the download says. What it does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Person {
    /// Unique in the class, and the same in every download.
    pub id: String,
    /// Their name.
    pub name: String,
    /// Their email address.
    pub email: String,
    /// The number that their school knows them by.
    pub student_number: String,
    /// Their user name.
    pub login: String,
    /// Their user id in Canvas.
    pub canvas_id: String,
    /// Their participant number in this Moodle assignment.
    pub moodle_id: String,
}

/// What one student handed in.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// Whose it is.
    pub person: Person,
    /// Whether the download marks it as late.
    pub is_late: bool,
    /// The files that count, by their names in the course.
    pub files: BTreeMap<String, File>,
    /// For each name that several files have an equal claim to, their paths.
    pub undecided: BTreeMap<String, Vec<String>>,
    /// For each name that is missing or untouched, the paths of files that may hold that work.
    pub not_taken: BTreeMap<String, Vec<String>>,
    /// Whether a file that is missing may be in something that could not be read.
    pub is_partly_unread: bool,
    /// What the instructor should know about how it was read.
    pub notes: Vec<String>,
}

impl Submission {
    /// The text that counts under this name in the course.
    pub fn source(&self, name: &str) -> Source {
        match (self.files.get(name), self.undecided.get(name)) {
            (Some(file), _) => file.source.clone(),
            (None, Some(paths)) => Source::Unreadable(format!(
                "it is ambiguous which file counts: {}",
                some_of(paths).replace(char::is_control, "?")
            )),
            (None, None) => Source::Missing,
        }
    }
}

/// A file that counts.
#[derive(Clone, Debug, Serialize)]
pub struct File {
    /// Where it is in the submission.
    pub path: String,
    /// The SHA-256 of its bytes as they were handed in, if they could be read.
    pub sha256: Option<String>,
    /// Its text.
    #[serde(skip)]
    pub source: Source,
}

/// A whole download.
#[derive(Debug)]
pub struct Download {
    /// One for each student, in the order of their ids.
    pub submissions: Vec<Submission>,
    /// What belongs to no student.
    pub notes: Vec<String>,
}

/// What to look for.
pub struct Request<'a> {
    /// The files to take.
    pub wanted: &'a [Wanted],
    /// The course's other files, which are never mistaken for wanted ones.
    pub others: &'a [Wanted],
    /// The instructor's own picks: the path, by student's id and wanted file's name.
    pub chosen: &'a BTreeMap<(String, String), String>,
    /// A folder that holds no submission, even if it lies among them.
    pub except: &'a Path,
}

/// Reads a folder or a zip of submissions. A fault in one of them becomes a note on it.
pub fn read(path: &Path, request: &Request) -> Result<Download> {
    let (owners, notes) = owners::sort(list(path, request)?, path, request.wanted);
    let submissions = owners.into_iter().map(|owner| pick::files(owner, request));
    Ok(Download {
        submissions: submissions.collect(),
        notes,
    })
}

/// Reads a folder or a zip that holds the work of one student.
pub fn read_one(path: &Path, request: &Request) -> Result<Submission> {
    let mut found = read(path, request)?.submissions;
    found.retain(|submission| !submission.files.is_empty());
    ensure!(
        found.len() <= 1,
        "{} holds several submissions: {}. Name one student's folder or zip",
        path.display(),
        some_of(&Vec::from_iter(found.iter().map(|it| &it.person.id)))
    );
    // Only Canvas and Moodle give a name, and their prefixes have to come off.
    if let Some(named) = found.pop().filter(|it| !it.person.name.is_empty()) {
        return Ok(named);
    }
    let owner = Owner {
        entries: list(path, request)?,
        ..Owner::default()
    };
    Ok(pick::files(owner, request))
}

fn list(path: &Path, request: &Request) -> Result<Vec<Entry>> {
    let shown = path.display();
    ensure!(
        path.exists(),
        "{shown} does not exist. Name the folder or the zip that holds the work"
    );
    let entries = match path.is_dir() {
        true => folder::list(path, request.except),
        false => archive::list_download(path),
    };
    entries.with_context(|| format!("{shown} cannot be used"))
}

/// The SHA-256 of `bytes`, as `sha256sum` prints it.
pub fn sha256(bytes: &[u8]) -> String {
    let digest = Sha256::digest(bytes);
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The first few of `names`, and how many more there are.
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 5;
    let shown = Vec::from_iter(names.iter().take(SHOWN).map(AsRef::as_ref)).join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
