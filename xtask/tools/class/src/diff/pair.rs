//! One of the student's files, and what it would have to become.

use std::path::Path;

use anyhow::Result;
use course::{Course, Source, WorkDir, syntax};

use super::style;
use crate::intake::Submission;

/// Where the two sides are.
pub struct Folders {
    pub student: WorkDir,
    pub solutions: WorkDir,
    /// What counts in `student`, if that is no plain folder of exercises.
    pub handed_in: Option<Submission>,
    /// The way to `student` from the folder in which a patch is applied.
    prefix: &'static str,
}

impl Folders {
    pub fn own(course: &Course, solutions: WorkDir) -> Folders {
        Folders {
            student: course.exercises_dir(),
            solutions,
            handed_in: None,
            prefix: "exercises/",
        }
    }

    pub fn foreign(dir: &Path, handed_in: Option<Submission>, solutions: WorkDir) -> Folders {
        let student = WorkDir::foreign(dir);
        Folders {
            prefix: if student.path() == dir {
                ""
            } else {
                "exercises/"
            },
            student,
            solutions,
            handed_in,
        }
    }

    pub fn pair(&self, file_name: &str, ignores_style: bool) -> Result<Pair> {
        let source = match &self.handed_in {
            Some(submission) => submission.source(file_name),
            None => self.student.source(file_name),
        };
        let saved = match &source {
            Source::Text(text) if self.handed_in.is_some() => text.clone().into_bytes(),
            Source::Text(_) => files::read(&self.student.join(file_name))?,
            _ => Vec::new(),
        };
        let student = with_last_newline(source.text());
        let solution = with_last_newline(&files::read_text(&self.solutions.join(file_name))?);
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
            .any(|text| syntax::mentions(text, "helpers"))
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
