//! Sorts the files of a download by the student that they belong to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use term::text::some_of;

use super::entry::{Entry, Place, is_clutter};
use super::file_name::Wanted;
use super::gradescope;
use super::prefix::{self, Prefixed};
use super::request::Request;
use super::submission::{Origin, Person};
use crate::spelling::without_copy_number;

/// One student, with their files. Paths start inside their own folder.
#[derive(Clone, Default)]
pub(super) struct Owner {
    pub(super) person: Person,
    pub(super) team: Option<String>,
    pub(super) origin: Option<Origin>,
    pub(super) is_late: bool,
    pub(super) entries: Vec<Entry>,
    pub(super) notes: Vec<String>,
}

/// The owners in the order of their ids, and notes on what belongs to none.
pub(super) fn sort(
    mut entries: Vec<Entry>,
    download: &Path,
    request: &Request,
) -> (Vec<Owner>, Vec<String>) {
    let wanted = request.wanted;
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    while is_wrapped(&entries, download.is_file(), wanted) {
        entries.retain(|entry| entry.path.contains('/'));
        for entry in &mut entries {
            entry.path = split(entry).1.to_string();
        }
    }
    if is_one_submission(&entries, wanted) {
        let name = download.canonicalize().unwrap_or_default();
        let name = name.file_name().unwrap_or_default().to_string_lossy();
        let mut owner = Owner::default();
        owner.person.id = without_zip(&name).to_string();
        // At the top of a class these could have been students' ids, so they were listed.
        entries.retain(|entry| !is_clutter(split(entry).0, 1));
        owner.entries = entries;
        return (vec![owner], Vec::new());
    }

    let metadata = entries.extract_if(.., |entry| entry.path == gradescope::METADATA);
    let metadata = metadata.last();
    let (mut owners, strays) = by_top_name(entries, request.canvas_users);
    let mut notes = Vec::new();
    if !strays.is_empty() {
        notes.push(format!("left out, as no student's: {}", some_of(&strays)));
    }
    match metadata.as_ref().map(gradescope::submitters) {
        Some(Ok(submitters)) => owners = by_submitter(owners, &submitters),
        Some(Err(error)) => notes.push(format!(
            "{} cannot be read, so students are named after their folders: {error}",
            gradescope::METADATA
        )),
        None => {}
    }
    tell_apart(&mut owners);
    (owners, notes)
}

/// The first part of an entry's path, and the rest.
fn split(entry: &Entry) -> (&str, &str) {
    entry.path.split_once('/').unwrap_or((&entry.path, ""))
}

fn without_zip(name: &str) -> &str {
    let parts = name.rsplit_once('.');
    let zip = parts.filter(|(_, ending)| ending.eq_ignore_ascii_case("zip"));
    zip.map_or(name, |(stem, _)| stem)
}

/// Whether the whole class lies in one more folder.
fn is_wrapped(entries: &[Entry], is_zip: bool, wanted: &[Wanted]) -> bool {
    let tops: BTreeSet<_> = entries.iter().map(|entry| split(entry).0).collect();
    let (Some(&top), 1) = (tops.first(), tops.len()) else {
        return false;
    };
    let inside = entries.iter().filter(|entry| entry.path.contains('/'));
    let inside = inside.map(|entry| Entry::new(split(entry).1.to_string(), entry.place.clone()));
    let inside: Vec<_> = inside.collect();
    // Whoever names a folder has chosen its level, but a zip has the one it was made with.
    let is_export = top.starts_with("assignment_") && top.ends_with("_export");
    let is_student = prefix::moodle(top).is_some() || is_one_submission(&inside, wanted);
    (is_zip || is_export) && !inside.is_empty() && !is_student && top != "exercises"
}

/// Whether these are the files of one student, and not of a class.
fn is_one_submission(entries: &[Entry], wanted: &[Wanted]) -> bool {
    let is_answer = |entry: &&Entry| {
        entry.ends_in(".zip") || wanted.iter().any(|file| file.answers_to(entry.name()))
    };
    let is_at_home = |entry: &Entry| {
        let name = entry.path.strip_prefix("exercises/").unwrap_or(&entry.path);
        wanted.iter().any(|file| file.name == name)
    };
    let is_of_the_course = |entry: &Entry| {
        let folders = ["exercises", "solutions", "target", "tests", "xtask"];
        is_at_home(entry) || folders.contains(&split(entry).0)
    };
    let is_course_copy = entries.iter().any(|entry| entry.path == "COURSE.md");
    entries.iter().any(is_at_home)
        && (is_course_copy || entries.iter().filter(is_answer).all(is_of_the_course))
}

/// One owner for each folder, zip or prefix at the top, and the files that are none of these.
fn by_top_name(entries: Vec<Entry>, canvas_users: &[&str]) -> (Vec<Owner>, Vec<String>) {
    let is_canvas = is_canvas(&entries, canvas_users);
    let mut owners: BTreeMap<String, Owner> = BTreeMap::new();
    let mut strays = Vec::new();
    for entry in entries {
        let (top, below) = split(&entry);
        let from_canvas = if is_canvas {
            prefix::canvas(top, canvas_users)
        } else {
            None
        };
        let prefixed = prefix::moodle(top).or(from_canvas);
        let Some(found) = prefixed.or_else(|| plain(&entry)) else {
            strays.push(entry.path);
            continue;
        };
        let parts = [&*found.rest, below];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        let path = if parts.is_empty() {
            top.into()
        } else {
            parts.join("/")
        };
        let owner = owners.entry(found.person.id.clone()).or_default();
        owner.person = found.person;
        owner.is_late |= found.is_late;
        // Under the name of a zip, Canvas can take a page back. Under any other, only text.
        if owner.origin.is_none() || without_zip(top) != top {
            owner.origin = found.origin.or(owner.origin.take());
        }
        owner.entries.push(Entry {
            path,
            upload: found.upload,
            ..entry
        });
    }
    (owners.into_values().collect(), strays)
}

/// `a_2026_10_work.zip` only looks like Canvas's if `b_2026_10_work.zip` is not beside it.
fn is_canvas(entries: &[Entry], users: &[&str]) -> bool {
    let found = entries
        .iter()
        .filter_map(|e| prefix::canvas(split(e).0, users));
    let mut ids = BTreeMap::new();
    found
        .map(|found| found.person)
        .filter(|person| !person.canvas_id.is_empty())
        .all(|person| *ids.entry(person.canvas_id).or_insert(person.id.clone()) == person.id)
}

/// A folder or a zip that is named after its student.
fn plain(entry: &Entry) -> Option<Prefixed> {
    let (top, below) = split(entry);
    let mut found = Prefixed::default();
    if !below.is_empty() || matches!(entry.place, Place::Folder | Place::Refused(_)) {
        found.person.id = top.to_string();
    } else if entry.is_archive() {
        found.person.id = without_zip(top).to_string();
    } else {
        return None;
    }
    Some(found)
}

/// One owner for each member of a group.
fn by_submitter(folders: Vec<Owner>, submitters: &BTreeMap<String, Vec<Person>>) -> Vec<Owner> {
    let mut owners = Vec::new();
    for mut folder in folders {
        let people = submitters.get(&folder.person.id).into_iter().flatten();
        let people: Vec<_> = people.filter(|person| !person.id.is_empty()).collect();
        owners.extend(people.iter().map(|&person| Owner {
            person: person.clone(),
            team: (people.len() > 1).then(|| folder.person.id.clone()),
            ..folder.clone()
        }));
        if people.is_empty() {
            let note = format!("{} does not say whose this is", gradescope::METADATA);
            folder.notes.push(note);
            owners.push(folder);
        }
    }
    owners
}

/// Makes ids unique, and points out those that may be one student twice.
fn tell_apart(owners: &mut [Owner]) {
    owners.sort_by(|a, b| a.person.id.cmp(&b.person.id));
    let mut ids = BTreeSet::new();
    let mut alike: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, owner) in owners.iter_mut().enumerate() {
        let id = owner.person.id.clone();
        let mut copy = 1;
        while !ids.insert(owner.person.id.clone()) {
            copy += 1;
            owner.person.id = format!("{id} ({copy})");
        }
        alike
            .entry(without_copy_number(&id).to_lowercase())
            .or_default()
            .push(index);
    }
    for group in alike.values().filter(|group| group.len() > 1) {
        let ids: Vec<_> = group
            .iter()
            .map(|&index| &owners[index].person.id)
            .collect();
        let note = format!("{} may be one student. Each is graded", some_of(&ids));
        for &index in group {
            owners[index].notes.push(note.clone());
        }
    }
}
