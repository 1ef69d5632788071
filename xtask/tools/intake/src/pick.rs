//! Decides which of a student's files count, and says so wherever there was a choice.

use std::cmp::Reverse;

use course::Source;

use crate::entry::Entry;
use crate::owners::Owner;
use crate::stray::{self, Stray};
use crate::{File, Request, Submission, Wanted, archive, gaps, sha256, some_of};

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
        match self {
            _ if self.is_changed != other.is_changed => "is not the untouched stub",
            _ if self.has_title != other.has_title => "is named after the exercise",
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
    let id = submission.person.id.clone();
    let chosen = |wanted: &Wanted| request.chosen.get(&(id.clone(), wanted.name.clone()));
    let all_chosen = Vec::from_iter(request.wanted.iter().filter_map(chosen));
    let strays = stray::find(&entries, request, &all_chosen);
    for wanted in request.wanted {
        match entries.iter().find(|it| Some(&it.path) == chosen(wanted)) {
            Some(entry) => drop(submission.files.insert(wanted.name.clone(), read(entry))),
            None => take_best(&mut submission, wanted, &entries, &strays),
        }
    }
    let open = Vec::from_iter(request.wanted.iter().filter(|it| chosen(it).is_none()));
    gaps::explain(&mut submission, &entries, &strays, &open);
    submission
}

pub(crate) fn is_archive(entry: &Entry) -> bool {
    let endings = [".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2"];
    endings.iter().any(|ending| entry.ends_in(ending))
}

fn take_best(submission: &mut Submission, wanted: &Wanted, entries: &[Entry], strays: &[Stray]) {
    let name = wanted.name.clone();
    let named = (entries.iter()).filter(|it| !it.is_folder() && wanted.answers_to(it.name()));
    let recognised = strays.iter().filter(|it| it.identity == Some(&*name));
    let found = named.chain(recognised.map(|stray| stray.entry));
    let found = Vec::from_iter(found.filter(|entry| !entry.is_in_one_of(&COURSE_FOLDERS)));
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
        None if claim.has_title => {}
        None => (submission.notes).push(format!("{} counts as {name}", best.path)),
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
