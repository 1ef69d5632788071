//! Notices when a file that the instructor grades with has been changed in this copy.

use std::collections::BTreeMap;
use std::fs;

use term::Label;
use term::text::listed;

use crate::course::Course;
use crate::manifest::Exercise;

/// The file that holds the checksums, from the course's root.
pub const CHECKSUMS: &str = "xtask/course/checksums.json";
const GIVEN: [&str; 4] = ["board.rs", "lib.rs", "observe.rs", "picture.rs"];

/// The checksum of each given file, test and driver that is there, by its path from the root.
fn current(course: &Course) -> BTreeMap<String, String> {
    let mut paths: Vec<String> = GIVEN
        .map(|name| format!("exercises/given/src/{name}"))
        .into();
    for exercise in &course.exercises {
        paths.extend(
            ["tests", "tests/drivers"].map(|folder| format!("{folder}/{}", exercise.file_name())),
        );
    }
    let with_checksum = |path: String| {
        let text = files::read_text(&course.root.join(&path)).ok()?;
        Some((path, checksum(&text)))
    };
    paths.into_iter().filter_map(with_checksum).collect()
}

/// FNV-1a of all but the white space, which editors and git change. This is a stored format.
fn checksum(text: &str) -> String {
    let words: String = text.split_ascii_whitespace().collect();
    format!("{:08x}", oracle::fnv1a(words.as_bytes()))
}

/// The text of [`CHECKSUMS`] for the course as it is now.
pub fn document(course: &Course) -> String {
    as_text(&current(course))
}

/// As [`document`], accepting changes to the tests of only these exercises.
pub fn document_accepting(course: &Course, exercises: &[&Exercise]) -> String {
    let mut checksums = current(course);
    for (path, was) in stored(course) {
        let is_accepted = |exercise: &&Exercise| path.ends_with(&exercise.file_name());
        if path.starts_with("tests/") && !exercises.iter().any(is_accepted) {
            checksums.entry(path).and_modify(|now| *now = was);
        }
    }
    as_text(&checksums)
}

fn as_text(checksums: &BTreeMap<String, String>) -> String {
    serde_json::to_string_pretty(checksums).expect("a map of strings") + "\n"
}

fn stored(course: &Course) -> BTreeMap<String, String> {
    let stored = fs::read(course.root.join(CHECKSUMS)).unwrap_or_default();
    serde_json::from_slice(&stored).unwrap_or_default()
}

/// The paths of the files that differ from their checksums. A course may have none stored.
pub fn changed(course: &Course) -> Vec<String> {
    let stored = stored(course);
    let differing = current(course)
        .into_iter()
        .filter(|(path, now)| stored.get(path).is_some_and(|was| was != now));
    differing.map(|(path, _)| path).collect()
}

/// Warns of changed files, if there are any.
pub fn warn_of_changes(course: &Course) {
    let changed = changed(course);
    if changed.is_empty() {
        return;
    }
    let mut warning = format!(
        "you have changed {}. Your instructor grades with the original, so a verdict here may \
         not be theirs. To get it back, run `git restore {}`, or copy it from your handout",
        listed(&changed),
        changed[0]
    );
    if course.solutions_dir().is_ok() {
        warning += ". If the course is yours, run `cargo xtask verify --update`: until then, its \
             known mistakes may go unrecognised";
    }
    term::tell(Label::Warning, &warning);
}
