//! What one student handed in.

use std::collections::BTreeMap;

use course::{Exercise, HELPERS, Source, Work};
use serde::Serialize;
use term::text::some_of;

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

impl Person {
    /// The number that a school's systems are likeliest to know them by.
    pub fn school_id(&self) -> &str {
        let known = [&self.student_number, &self.canvas_id, &self.moodle_id];
        if known.iter().all(|id| id.is_empty()) {
            &self.id
        } else {
            &self.student_number
        }
    }
}

/// The name under which a submission was downloaded, and so under which feedback goes back.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The whole name of one of its files.
    Canvas(String),
    /// Its folder's name, up to `_assignsubmission_`.
    Moodle(String),
}

/// What one student handed in.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// Whose it is.
    pub person: Person,
    /// The team that it was handed in for, if that is known.
    pub team: Option<String>,
    /// Where it is from, if feedback can go back there.
    pub origin: Option<Origin>,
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
    /// Their answer to one exercise.
    pub fn work(&self, exercise: &Exercise) -> Work {
        Work::new(self.source(&exercise.file_name()), self.source(HELPERS))
    }

    /// Whether the work of this name in the course may be in something that was not graded.
    pub fn is_in_doubt(&self, name: &str) -> bool {
        let is_unread = match self.files.get(name) {
            Some(file) => file.sha256.is_none(),
            None => self.is_partly_unread,
        };
        is_unread || self.undecided.contains_key(name) || self.not_taken.contains_key(name)
    }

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
