//! A student's `exercises/` folder, made up for one audit.

use std::fs;
use std::path::Path;

use anyhow::Result;
use course::{Course, Exercise, HELPERS, Work};
use tempfile::TempDir;

use crate::catalogue::Program;

pub struct Folder<'a> {
    course: &'a Course,
    dir: TempDir,
}

impl<'a> Folder<'a> {
    /// One that starts with the exercise files of `source`.
    pub fn copy_of(course: &'a Course, source: &Path) -> Result<Folder<'a>> {
        let dir = TempDir::new()?;
        let names = course.exercises.iter().map(Exercise::file_name);
        for name in names
            .chain([HELPERS.to_string()])
            .filter(|name| source.join(name).exists())
        {
            fs::copy(source.join(&name), dir.path().join(&name))?;
        }
        Ok(Folder { course, dir })
    }

    pub fn write(&self, file_name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.dir.path().join(file_name), text)?)
    }

    pub fn put(&self, Program { exercise, work, .. }: &Program) -> Result<()> {
        self.write(&exercise.file_name(), work.exercise.text())?;
        self.write(HELPERS, work.helpers.text())
    }

    /// What the grader takes from it for one exercise.
    pub fn work(&self, exercise: &Exercise) -> Work {
        let read = Work::read(self.course, self.dir.path(), exercise);
        Work::new(read.exercise, read.helpers)
    }
}
