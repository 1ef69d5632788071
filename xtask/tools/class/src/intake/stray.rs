//! Rust files whose names are none of the course's, and which exercise each of them is.

use course::Source;

use super::entry::Entry;
use super::file_name::{self, Wanted};
use super::request::Request;

/// Of one student's strays, only this many are read. The rest are known by name alone.
const MOST_READ: usize = 200;
/// Every crate has these, so they are never taken for an exercise.
const CRATE_FILES: [&str; 4] = ["lib.rs", "main.rs", "build.rs", "mod.rs"];
/// What is in these came with the course.
const GIVEN_FOLDERS: [&str; 2] = ["given", "tests"];

pub(super) struct Stray<'a> {
    pub(super) entry: &'a Entry,
    /// The course's files that have a function which this one defines.
    defines: Vec<&'a str>,
    /// The course's file that it is, if that is beyond doubt.
    pub(super) identity: Option<&'a str>,
    /// Whether it has a purpose of its own, and so is no missing exercise by default.
    is_accounted_for: bool,
}

impl Stray<'_> {
    pub(super) fn defines_part_of(&self, wanted: &Wanted) -> bool {
        self.defines.contains(&&*wanted.name)
    }

    /// Whether it could be this file, which the student seems not to have handed in.
    pub(super) fn may_be(&self, missing: &Wanted) -> bool {
        self.defines_part_of(missing) || !self.is_accounted_for
    }
}

/// The strays among `entries`. The instructor has said what those at the `chosen` paths are.
pub(super) fn find<'a>(
    entries: &'a [Entry],
    request: &Request<'a>,
    chosen: &[&String],
) -> Vec<Stray<'a>> {
    let known: Vec<_> = request.wanted.iter().chain(request.others).collect();
    let is_stray = |entry: &&Entry| {
        !entry.is_folder()
            && file_name::words(entry.name()).is_some()
            && !entry.is_in_one_of(&GIVEN_FOLDERS)
            && !known.iter().any(|file| file.answers_to(entry.name()))
    };
    let stray = |(index, entry): (usize, &'a Entry)| {
        let bytes = (index < MOST_READ).then(|| entry.read(Source::MOST_BYTES as u64).ok());
        let source = Source::from_bytes(&bytes.flatten().unwrap_or_default());
        let functions = file_name::public_functions(&source);
        let defined = known.iter().filter(|file| file.has_one_of(&functions));
        let defines: Vec<_> = defined.map(|file| &*file.name).collect();
        let numbered = known.iter().find(|it| it.is_numbered_like(entry.name()));
        let is_spoken_for = chosen.contains(&&entry.path) || CRATE_FILES.contains(&entry.name());
        let identity = match (numbered.map(|file| &*file.name), &defines[..]) {
            _ if is_spoken_for => None,
            // `1.rs` may be the first of this week's, so its functions count for more.
            (_, &[only]) => Some(only),
            (Some(name), all) if all.is_empty() || all.contains(&name) => Some(name),
            _ => None,
        };
        Stray {
            entry,
            defines,
            identity,
            is_accounted_for: is_spoken_for || identity.is_some(),
        }
    };
    let strays = entries.iter().filter(is_stray);
    strays.enumerate().map(stray).collect()
}
