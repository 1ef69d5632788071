//! Decides which of a student's files count, and says so wherever there was a choice.

use std::cmp::Reverse;

use course::{HELPERS, Source};

use crate::entry::{Entry, Place};
use crate::owners::Owner;
use crate::{File, Request, Submission, Wanted, archive, file_name, sha256, some_of};

/// More files than this with a claim to one name are not even read.
const MOST_CANDIDATES: usize = 20;
/// Files in these have the exercises' names, but are the course's and not the student's.
const COURSE_FOLDERS: [&str; 2] = ["solutions", "tests"];

/// What speaks for a file, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    is_changed: bool,
    upload: u64,
    is_in_exercises: bool,
    has_exact_name: bool,
}

impl Claim {
    fn advantage_over(self, other: Claim) -> &'static str {
        match self {
            _ if self.is_changed != other.is_changed => "is not the untouched stub",
            _ if self.upload != other.upload => "was uploaded last",
            _ if self.is_in_exercises != other.is_in_exercises => "is in exercises/",
            _ => "has the exact name",
        }
    }
}

pub(crate) fn files(owner: Owner, request: &Request) -> Submission {
    let entries = archive::open_all(owner.entries);
    let mut submission = Submission {
        person: owner.person,
        is_late: owner.is_late,
        notes: owner.notes,
        ..Submission::default()
    };
    for wanted in request.wanted {
        let key = (submission.person.id.clone(), wanted.name.clone());
        match request.chosen.get(&key) {
            Some(path) => take_chosen(&mut submission, wanted, &entries, path),
            None => take_best(&mut submission, wanted, &entries),
        }
    }
    explain_gaps(&mut submission, &entries, request.wanted);
    submission
}

pub(crate) fn is_archive(entry: &Entry) -> bool {
    let endings = [".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2"];
    endings.iter().any(|ending| entry.ends_in(ending))
}

fn take_chosen(submission: &mut Submission, wanted: &Wanted, entries: &[Entry], path: &str) {
    let name = wanted.name.clone();
    match entries.iter().find(|entry| entry.path == path) {
        Some(entry) => drop(submission.files.insert(name, read(entry))),
        None => {
            let note = format!("{path} was chosen as {name}, but there is no such file");
            submission.notes.push(note);
            take_best(submission, wanted, entries);
        }
    }
}

fn take_best(submission: &mut Submission, wanted: &Wanted, entries: &[Entry]) {
    let name = wanted.name.clone();
    let is_candidate = |entry: &&Entry| {
        !entry.is_folder() && wanted.answers_to(entry.name()) && !is_the_courses(entry)
    };
    let found = Vec::from_iter(entries.iter().filter(is_candidate));
    if found.len() > MOST_CANDIDATES {
        let paths = found.iter().map(|entry| entry.path.clone());
        return leave_undecided(submission, name, paths.collect());
    }
    let mut ranked = Vec::from_iter(found.into_iter().map(|entry| weigh(entry, wanted)));
    ranked.sort_by_key(|(claim, _)| Reverse(*claim));
    let mut ranked = ranked.into_iter();
    let Some((claim, best)) = ranked.next() else {
        return;
    };
    let rivals = Vec::from_iter(ranked.filter(|(_, file)| file.source != best.source));
    let paths = Vec::from_iter(rivals.iter().map(|(_, file)| file.path.clone()));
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
        None => {}
    }
    submission.files.insert(name, best);
}

fn leave_undecided(submission: &mut Submission, name: String, paths: Vec<String>) {
    let note = format!("it is ambiguous which file is {name}: {}", some_of(&paths));
    submission.notes.push(note);
    submission.undecided.insert(name, paths);
}

fn is_the_courses(entry: &Entry) -> bool {
    let mut folders = entry.folders().map(str::to_lowercase);
    // Above `exercises/`, a folder's name is the student's own choice.
    let known = folders.find(|name| name == "exercises" || COURSE_FOLDERS.contains(&&**name));
    known.is_some_and(|name| name != "exercises")
}

fn weigh(entry: &Entry, wanted: &Wanted) -> (Claim, File) {
    let file = read(entry);
    let folder = entry.folders().next().unwrap_or_default();
    let claim = Claim {
        is_changed: file.source != wanted.stub,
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

/// Names what was not read, wherever a student's work could be in it.
fn explain_gaps(submission: &mut Submission, entries: &[Entry], wanted: &[Wanted]) {
    let is_missing = |file: &&Wanted| {
        let name = &file.name;
        name != HELPERS
            && !submission.files.contains_key(name)
            && !submission.undecided.contains_key(name)
    };
    let missing = Vec::from_iter(wanted.iter().filter(is_missing));
    let (mut unread, mut unknown) = (Vec::new(), Vec::new());
    for entry in entries.iter().filter(|entry| !entry.is_folder()) {
        let answers_to = |file: &Wanted| file.answers_to(entry.name());
        let is_unclaimed = || match is_the_courses(entry) {
            true => missing.iter().copied().any(answers_to),
            false => file_name::words(entry.name()).is_some() && !wanted.iter().any(answers_to),
        };
        match &entry.place {
            Place::Refused(reason) if is_archive(entry) || !missing.is_empty() => {
                unread.push(format!("{} ({reason})", entry.path));
            }
            _ if is_archive(entry) => unread.push(format!("{} (only zips are opened)", entry.path)),
            _ if !missing.is_empty() && is_unclaimed() => unknown.push(&entry.path),
            _ => {}
        }
    }
    let mut notes = Vec::new();
    if !unread.is_empty() {
        submission.is_partly_unread = !missing.is_empty();
        notes.push(format!("not read: {}", some_of(&unread)));
    }
    let missing = Vec::from_iter(missing.iter().map(|file| &file.name));
    if !unknown.is_empty() {
        let (missing, unknown) = (some_of(&missing), some_of(&unknown));
        notes.push(format!("not found: {missing}. Not taken: {unknown}"));
    } else if unread.is_empty() && submission.files.is_empty() && submission.undecided.is_empty() {
        notes.push("no exercise file was found".to_string());
    }
    for file in submission.files.values() {
        if let Source::Unreadable(reason) = &file.source {
            notes.push(format!("{} cannot be read: {reason}", file.path));
        }
    }
    submission.notes.append(&mut notes);
}
