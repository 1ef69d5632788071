//! Decides which of a student's files count, and says so wherever there was a choice.

use std::cmp::Reverse;

use course::Source;
use packing::sha256;
use term::text::some_of;

use super::entry::Entry;
use super::file_name::Wanted;
use super::owners::Owner;
use super::request::Request;
use super::stray::{self, Stray};
use super::submission::{File, Submission};
use super::{archive, gaps};

/// More files than this with a claim to one name are not even read.
const MOST_CANDIDATES: usize = 20;
/// Files in these have the exercises' names, but are the course's and not the student's.
const COURSE_FOLDERS: [&str; 2] = ["solutions", "tests"];

/// What speaks for a file, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    is_changed: bool,
    has_title: bool,
    upload: u64,
    is_in_exercises: bool,
    has_exact_name: bool,
}

impl Claim {
    fn advantage_over(self, other: Claim) -> &'static str {
        if self.is_changed != other.is_changed {
            "is not the untouched stub"
        } else if self.has_title != other.has_title {
            "is named after the exercise"
        } else if self.upload != other.upload {
            "was uploaded last"
        } else if self.is_in_exercises != other.is_in_exercises {
            "is in exercises/"
        } else {
            "has the exact name"
        }
    }
}

pub(super) fn files(owner: Owner, request: &Request) -> Submission {
    let entries = archive::open_all(owner.entries);
    let mut submission = Submission {
        person: owner.person,
        team: owner.team,
        origin: owner.origin,
        is_late: owner.is_late,
        notes: owner.notes,
        ..Submission::default()
    };
    let id = submission.person.id.clone();
    let chosen = |wanted: &Wanted| request.chosen.get(&(id.clone(), wanted.name.clone()));
    let all_chosen: Vec<_> = request.wanted.iter().filter_map(chosen).collect();
    let strays = stray::find(&entries, request, &all_chosen);
    for wanted in request.wanted {
        match entries.iter().find(|it| Some(&it.path) == chosen(wanted)) {
            Some(entry) => {
                submission.files.insert(wanted.name.clone(), read(entry));
            }
            None => take_best(&mut submission, wanted, &entries, &strays),
        }
    }
    let open: Vec<_> = request
        .wanted
        .iter()
        .filter(|it| chosen(it).is_none())
        .collect();
    gaps::explain(&mut submission, &entries, &strays, &open);
    submission
}

fn take_best(submission: &mut Submission, wanted: &Wanted, entries: &[Entry], strays: &[Stray]) {
    let name = wanted.name.clone();
    let named = entries
        .iter()
        .filter(|it| !it.is_folder() && wanted.answers_to(it.name()));
    let recognised = strays.iter().filter(|it| it.identity == Some(&*name));
    let found = named.chain(recognised.map(|stray| stray.entry));
    let found: Vec<_> = found
        .filter(|entry| !entry.is_in_one_of(&COURSE_FOLDERS))
        .collect();
    if found.len() > MOST_CANDIDATES {
        let paths = found.iter().map(|entry| entry.path.clone());
        return leave_undecided(submission, name, paths.collect());
    }
    let mut ranked: Vec<_> = found
        .into_iter()
        .map(|entry| weigh(entry, wanted))
        .collect();
    ranked.sort_by_key(|(claim, _)| Reverse(*claim));
    let mut ranked = ranked.into_iter();
    let Some((claim, best)) = ranked.next() else {
        return;
    };
    let rivals: Vec<_> = ranked
        .filter(|(_, file)| file.source != best.source)
        .collect();
    let paths: Vec<_> = rivals.iter().map(|(_, file)| file.path.clone()).collect();
    match rivals.first() {
        Some((second, _)) if *second == claim => {
            return leave_undecided(submission, name, [vec![best.path], paths].concat());
        }
        Some((second, _)) => submission.notes.push(format!(
            "{} counts as {name}, because it {}. Passed over: {}",
            best.path,
            claim.advantage_over(*second),
            some_of(&paths)
        )),
        None if claim.has_title => {}
        None => submission
            .notes
            .push(format!("{} counts as {name}", best.path)),
    }
    submission.files.insert(name, best);
}

fn leave_undecided(submission: &mut Submission, name: String, paths: Vec<String>) {
    let note = format!("it is ambiguous which file is {name}: {}", some_of(&paths));
    submission.notes.push(note);
    submission.undecided.insert(name, paths);
}

fn weigh(entry: &Entry, wanted: &Wanted) -> (Claim, File) {
    let file = read(entry);
    let folder = entry.folders().next().unwrap_or_default();
    let claim = Claim {
        is_changed: file.source != wanted.stub,
        has_title: wanted.answers_to(entry.name()),
        upload: entry.upload,
        is_in_exercises: folder.eq_ignore_ascii_case("exercises"),
        has_exact_name: entry.name() == wanted.name,
    };
    (claim, file)
}

fn read(entry: &Entry) -> File {
    let bytes = entry.read(Source::MOST_BYTES as u64);
    File {
        path: entry.path.clone(),
        sha256: bytes.as_deref().ok().map(sha256),
        source: match bytes {
            Ok(bytes) => Source::from_bytes(&bytes),
            Err(error) => Source::Unreadable(error.to_string()),
        },
    }
}
