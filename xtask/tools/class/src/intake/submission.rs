//! What one student handed in, with every file accounted for.

use std::collections::BTreeMap;

use course::{Exercise, HELPERS, Source, Work, syntax};
use serde::{Deserialize, Serialize};

use crate::{canvas, moodle};

/// Each map is by a file's name in the course, such as `01_rows.rs`.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// The files that count.
    pub files: BTreeMap<String, File>,
    /// Other code that could count in their place.
    pub rivals: BTreeMap<String, Vec<File>>,
    /// Every file that is not known to be no answer, whether it counts or not.
    pub sent: Vec<SentFile>,
    /// Whether it has no file at all, hidden ones aside.
    pub is_empty: bool,
    /// What the instructor should know about how it was read.
    pub notes: Vec<String>,
}

/// A file that counts, or could.
#[derive(Clone, Debug, Serialize)]
pub struct File {
    /// Where it is in the submission.
    pub path: String,
    /// The SHA-256 of its bytes as they were handed in, if they could be read.
    pub sha256: Option<String>,
    #[serde(skip)]
    pub source: Source,
    /// Whether it is code that the student wrote, and not a stub, a blank or a document.
    #[serde(skip)]
    pub is_work: bool,
    /// Whether no other file has a better claim to count.
    #[serde(skip)]
    pub ranks_first: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct SentFile {
    pub path: String,
    pub sha256: Option<String>,
    /// Stands in for the SHA-256 of a file that was not read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
    /// The course's files that its name or its text points to.
    #[serde(skip)]
    pub may_answer: Vec<String>,
    /// Whether it was recognised as code for an exercise, or the instructor said that it is none.
    #[serde(skip)]
    pub is_explained: bool,
}

impl SentFile {
    /// The id that each part of its path would stand for at the top of a download.
    pub fn senders_in_path(&self) -> impl Iterator<Item = String> {
        self.path.split('/').map(|part| {
            match moodle::parse_name(part).or_else(|| canvas::parse_name(part, &[])) {
                Some(parsed) => parsed.sender.person.id,
                None => part.trim_end_matches(".zip").to_string(),
            }
        })
    }

    /// What shows that it is the same file in another run.
    pub fn identity(&self) -> &str {
        let digest = self.sha256.as_ref().or(self.fingerprint.as_ref());
        digest.unwrap_or(&self.path)
    }
}

/// One way to make an answer out of a submission's files.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub file: Option<&'a File>,
    /// `helpers.rs`, if the file uses it.
    pub helpers: Option<&'a File>,
}

impl<'a> Version<'a> {
    pub fn work(&self) -> Work {
        let source = |file: Option<&File>| file.map_or(Source::Missing, |file| file.source.clone());
        Work::new(source(self.file), source(self.helpers))
    }

    pub fn files(&self) -> impl Iterator<Item = &'a File> + use<'a> {
        self.file.into_iter().chain(self.helpers)
    }
}

impl Submission {
    /// The text that counts under this name in the course.
    pub fn source(&self, name: &str) -> Source {
        self.files
            .get(name)
            .map_or(Source::Missing, |file| file.source.clone())
    }

    /// Their answer to one exercise.
    pub fn work(&self, exercise: &Exercise) -> Work {
        Work::new(self.source(&exercise.file_name()), self.source(HELPERS))
    }

    /// Every answer that their files could make. The first is the one that counts.
    pub fn versions(&self, exercise: &Exercise) -> Vec<Version<'_>> {
        let candidates = |name: &str| {
            let rivals = self.rivals.get(name).into_iter().flatten().map(Some);
            [self.files.get(name)].into_iter().chain(rivals)
        };
        let mut versions = Vec::new();
        for file in candidates(&exercise.file_name()) {
            let with_helpers = candidates(HELPERS).map(|helpers| Version { file, helpers });
            let mut own: Vec<Version> = with_helpers.collect();
            if own
                .iter()
                .all(|version| version.work().used_helpers().is_none())
            {
                own = vec![Version {
                    file,
                    helpers: None,
                }];
            }
            versions.append(&mut own);
        }
        versions
    }

    /// Whether any of the answer to an exercise is missing or untouched.
    pub fn lacks_work(&self, exercise: &Exercise) -> bool {
        let work = self.work(exercise);
        let code = work.exercise.text();
        let is_work = |name: &String| self.files.get(name).is_some_and(|file| file.is_work);
        let mut functions = exercise.functions_to_write();
        !work.file_names(exercise).iter().all(is_work)
            || syntax::mentions(code, "todo")
            || !functions.all(|function| syntax::mentions(code, function.name()))
    }

    /// The files that were neither graded nor shown to be no answer.
    pub fn unexplained(&self) -> impl Iterator<Item = &SentFile> {
        self.sent.iter().filter(|file| !file.is_explained)
    }
}
