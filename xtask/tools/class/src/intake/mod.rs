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
mod request;
mod stray;
mod submission;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use term::text::some_of;

use self::entry::Entry;
pub use self::file_name::Wanted;
use self::owners::Owner;
pub use self::request::Request;
pub use self::submission::{File, Origin, Person, Submission};

/// A whole download.
#[derive(Debug)]
pub struct Download {
    /// One for each student, in the order of their ids.
    pub submissions: Vec<Submission>,
    /// What belongs to no student.
    pub notes: Vec<String>,
}

/// Reads a folder or a zip of submissions. A fault in one of them becomes a note on it.
pub fn read(path: &Path, request: &Request) -> Result<Download> {
    let (owners, notes) = owners::sort(list(path, request)?, path, request);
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
        "{} holds several submissions: {}. Choose one with --student NAME",
        path.display(),
        some_of(&found.iter().map(|it| &it.person.id).collect::<Vec<_>>())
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
    let entries = if path.is_dir() {
        folder::list(path, request.except)
    } else {
        archive::list_download(path)
    };
    entries.with_context(|| format!("{shown} cannot be used"))
}

#[cfg(test)]
mod tests;
