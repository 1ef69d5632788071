//! Names what was not read or not taken, wherever a student's work could be in it.

use std::collections::BTreeSet;

use course::{HELPERS, Source, syntax};
use term::text::some_of;

use super::entry::{Entry, Place};
use super::file_name::Wanted;
use super::stray::Stray;
use super::submission::Submission;

pub(super) fn explain(
    submission: &mut Submission,
    entries: &[Entry],
    strays: &[Stray],
    wanted: &[&Wanted],
) {
    let mut is_any_missing = false;
    let mut taken = submission.files.values();
    let needs_helpers = taken.any(|file| syntax::mentions(file.source.text(), "helpers"));
    for file in wanted
        .iter()
        .filter(|file| file.name != HELPERS || needs_helpers)
    {
        let paths = match submission.files.get(&file.name) {
            None if !submission.undecided.contains_key(&file.name) => {
                is_any_missing = true;
                in_place_of_missing(file, entries, strays)
            }
            Some(taken) if taken.source == file.stub => {
                let others = strays.iter().filter(|it| it.identity.is_none());
                let others = others.filter(|it| it.defines_part_of(file));
                others.map(|it| it.entry.path.clone()).collect()
            }
            _ => Vec::new(),
        };
        if !paths.is_empty() {
            submission.not_taken.insert(file.name.clone(), paths);
        }
    }
    let unread = unread(entries, is_any_missing);
    let mut notes = Vec::new();
    if !unread.is_empty() {
        submission.is_partly_unread = is_any_missing;
        notes.push(format!("not read: {}", some_of(&unread)));
    }
    if !submission.not_taken.is_empty() {
        let names = some_of(&submission.not_taken.keys().collect::<Vec<_>>());
        let paths: BTreeSet<_> = submission.not_taken.values().flatten().collect();
        let paths = some_of(&paths.into_iter().collect::<Vec<_>>());
        notes.push(format!("no work found for {names}. Not taken: {paths}"));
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

/// The paths of the files that may be the `missing` one, the likeliest first.
fn in_place_of_missing(missing: &Wanted, entries: &[Entry], strays: &[Stray]) -> Vec<String> {
    // A handout has no `solutions/`, so that may be the student's own word for their work.
    let named = entries
        .iter()
        .filter(|entry| entry.is_in_one_of(&["solutions"]) && missing.answers_to(entry.name()));
    let mut strays: Vec<_> = strays
        .iter()
        .filter(|stray| stray.may_be(missing))
        .collect();
    strays.sort_by_key(|stray| !stray.defines_part_of(missing));
    let all = named.chain(strays.iter().map(|stray| stray.entry));
    all.map(|entry| entry.path.clone()).collect()
}

fn unread(entries: &[Entry], is_any_missing: bool) -> Vec<String> {
    let describe = |entry: &Entry| match &entry.place {
        Place::Refused(reason) if entry.is_archive() || is_any_missing => {
            Some(format!("{} ({reason})", entry.path))
        }
        _ => entry
            .is_archive()
            .then(|| format!("{} (only zips are opened)", entry.path)),
    };
    entries.iter().filter_map(describe).collect()
}
