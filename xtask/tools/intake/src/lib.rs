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
mod gradescope;
mod owners;
mod pick;
mod prefix;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use course::Source;
use serde::Serialize;
use sha2::{Digest, Sha256};

pub use crate::file_name::Wanted;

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
    /// Whether a file that is missing may be in something that could not be read.
    pub is_partly_unread: bool,
    /// What the instructor should know about how it was read.
    pub notes: Vec<String>,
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
    /// The instructor's own picks: the path, by student's id and wanted file's name.
    pub chosen: &'a BTreeMap<(String, String), String>,
    /// A folder that holds no submission, even if it lies among them.
    pub except: &'a Path,
}

/// Reads a folder or a zip of submissions. A fault in one of them becomes a note on it.
pub fn read(path: &Path, request: &Request) -> Result<Download> {
    let shown = path.display();
    ensure!(
        path.exists(),
        "{shown} does not exist. Name the folder or the zip that holds the submissions"
    );
    let entries = match path.is_dir() {
        true => folder::list(path, request.except),
        false => archive::list_download(path),
    };
    let entries = entries.with_context(|| format!("{shown} cannot be used"))?;
    let (owners, notes) = owners::sort(entries, path, request.wanted);
    let submissions = owners.into_iter().map(|owner| pick::files(owner, request));
    Ok(Download {
        submissions: submissions.collect(),
        notes,
    })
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
