//! One of the student's files, and what it would have to become.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use course::{Course, Source, text};
use intake::Submission;

use crate::style;

/// Where the two sides are.
pub struct Folders {
    pub student: PathBuf,
    pub solutions: PathBuf,
    /// Whether the student is someone other than the user.
    pub is_foreign: bool,
    /// What counts in `student`, if that is no plain folder of exercises.
    pub handed_in: Option<Submission>,
    /// The way to `student` from the folder in which a patch is applied.
    prefix: &'static str,
}

impl Folders {
    pub fn own(course: &Course, solutions: PathBuf) -> Folders {
        Folders {
            student: course.exercises_dir(),
            solutions,
            is_foreign: false,
            handed_in: None,
            prefix: "exercises/",
        }
    }

    pub fn foreign(dir: &Path, handed_in: Option<Submission>, solutions: PathBuf) -> Folders {
        let student = course::exercises_in(dir);
        Folders {
            prefix: if student == dir { "" } else { "exercises/" },
            student,
            solutions,
            is_foreign: true,
            handed_in,
        }
    }

    pub fn pair(&self, file_name: &str, ignores_style: bool) -> Result<Pair> {
        let path = self.student.join(file_name);
        let source = match &self.handed_in {
            Some(submission) => submission.source(file_name),
            None if self.is_foreign => Source::read_foreign(&path),
            None => Source::read(&path),
        };
        let saved = match &source {
            Source::Text(text) if self.handed_in.is_some() => text.clone().into_bytes(),
            Source::Text(_) => fs::read(&path)?,
            _ => Vec::new(),
        };
        let student = with_last_newline(source.text());
        let solution = with_last_newline(&text::read(&self.solutions.join(file_name))?);
        let target = match source {
            Source::Unreadable(_) => student.clone(),
            Source::Text(_) if ignores_style => style::blend(&student, &solution),
            _ => solution,
        };
        Ok(Pair {
            path: format!("{}{file_name}", self.prefix),
            source,
            saved,
            student,
            target,
            ignores_style,
        })
    }
}

fn with_last_newline(text: &str) -> String {
    text.lines().flat_map(|line| [line, "\n"]).collect()
}

pub struct Pair {
    /// As a patch names it.
    pub path: String,
    pub source: Source,
    /// The student's file, byte for byte.
    pub saved: Vec<u8>,
    /// Its text, with `\n` after each line.
    pub student: String,
    /// The solution; or, ignoring style, its code in the student's style.
    pub target: String,
    ignores_style: bool,
}

impl Pair {
    pub fn differs(&self) -> bool {
        self.student != self.target
    }

    pub fn uses_helpers(&self) -> bool {
        [&self.student, &self.target]
            .iter()
            .any(|text| style::has_word(text, "helpers"))
    }

    /// Why it cannot be compared, if it cannot.
    pub fn trouble(&self) -> Option<String> {
        let Source::Unreadable(reason) = &self.source else {
            return None;
        };
        let path = &self.path;
        Some(format!(
            "{path} cannot be compared: {reason}. Put a plain text file in its place"
        ))
    }

    /// What follows its path in a heading.
    pub fn verdict(&self) -> &'static str {
        match self.source {
            Source::Missing => "is missing",
            Source::Unreadable(_) => "cannot be compared",
            _ if self.differs() => "differs from the solution",
            _ if self.ignores_style => "has the same code as the solution",
            _ => "is the same as the solution",
        }
    }
}
