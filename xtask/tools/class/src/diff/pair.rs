//! One of the student's files, and what it would have to become.

use std::path::Path;

use anyhow::Result;
use course::{Course, Exercise, Source, Work, WorkDir, syntax};
use term::text::printable;

use super::style;
use crate::intake::{File, Submission};
use crate::one_student;

/// Where one side's files are.
pub struct Side {
    /// What to call it.
    pub name: String,
    pub dir: WorkDir,
    /// What counts in `dir`, if that is no plain folder of exercises.
    handed_in: Option<Submission>,
    /// The way to the files from the folder in which a patch is applied.
    prefix: &'static str,
}

impl Side {
    pub fn own(name: &str, dir: WorkDir) -> Side {
        Side {
            name: name.to_string(),
            dir,
            handed_in: None,
            prefix: "exercises/",
        }
    }

    pub fn foreign(course: &Course, path: &Path, student: Option<&str>) -> Result<Side> {
        let mut handed_in = one_student::read(course, path, student)?;
        let mut dir = WorkDir::foreign(path);
        // An unzipped `submission.zip` is read in place too, so that a patch applies to it.
        let is_in_place = |(name, file): (&String, &File)| {
            file.path == format!("exercises/{name}") && path.join(&file.path).is_file()
        };
        if handed_in
            .take_if(|submission| submission.files.iter().all(is_in_place))
            .is_some()
        {
            dir = WorkDir::Foreign(path.join("exercises"));
        }
        Ok(Side {
            name: student.unwrap_or("student").to_string(),
            prefix: if dir.path() == path { "" } else { "exercises/" },
            dir,
            handed_in,
        })
    }

    pub fn work(&self, course: &Course, exercise: &Exercise) -> Work {
        match &self.handed_in {
            Some(submission) => submission.work(exercise),
            None => course.work(&self.dir, exercise),
        }
    }

    fn source(&self, file_name: &str) -> Source {
        match &self.handed_in {
            Some(submission) => submission.source(file_name),
            None => self.dir.source(file_name),
        }
    }

    /// One of its files, with the same file of the `other` side.
    pub fn pair(&self, other: &Side, file_name: &str, ignores_style: bool) -> Result<Pair> {
        let source = self.source(file_name);
        let saved = match &source {
            Source::Text(text) if self.handed_in.is_some() => text.clone().into_bytes(),
            Source::Text(_) => files::read(&self.dir.join(file_name))?,
            _ => Vec::new(),
        };
        let student = with_last_newline(source.text());
        let solution = match &other.dir {
            WorkDir::Own(dir) => with_last_newline(&files::read_text(&dir.join(file_name))?),
            WorkDir::Foreign(_) => with_last_newline(other.source(file_name).text()),
        };
        let target = match source {
            Source::Unreadable(_) => student.clone(),
            Source::Text(_) if ignores_style => style::blend(&student, &solution),
            _ => solution,
        };
        Ok(Pair {
            path: format!("{}{file_name}", self.prefix),
            other: printable(&other.name),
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
    /// Whose file it is compared with.
    other: String,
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

    pub fn heading(&self) -> String {
        let Pair { path, other, .. } = self;
        match self.source {
            Source::Missing => format!("{path} is missing"),
            Source::Unreadable(_) => format!("{path} cannot be compared"),
            _ if self.differs() => format!("{path} differs from {other}"),
            _ if self.ignores_style => format!("{path} has the same code as {other}"),
            _ => format!("{path} is the same as {other}"),
        }
    }
}
