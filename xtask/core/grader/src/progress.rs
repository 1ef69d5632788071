//! Where a student stands. It comes from their files alone, so it cannot go wrong.

use std::path::Path;

use anyhow::{Result, bail};
use course::{Exercise, Work};
use supervisor::Cancel;

use crate::report::{Report, Status};
use crate::{Grader, parallel};

impl Grader {
    /// The verdict on each of these exercises as they are in `dir`, using every core.
    pub fn grade_folder(&self, dir: &Path, exercises: &[&Exercise]) -> Result<Report> {
        let reports = parallel::map(exercises, |exercise| {
            let work = match self.sandbox {
                Some(_) => Work::read_foreign(&self.course, dir, exercise),
                None => Work::read(&self.course, dir, exercise),
            };
            self.grade(exercise, &work, &Cancel::default())
        });
        Ok(Report::new(reports.into_iter().collect::<Result<_>>()?))
    }

    /// The exercise that `word` names. With no word, the first that has not passed,
    /// taking the assigned ones first.
    pub fn named_or_current(&self, word: Option<&str>) -> Result<&Exercise> {
        let course = &self.course;
        if let Some(word) = word {
            return course.exercise(word);
        }
        for exercise in course.assigned()?.into_iter().chain(&course.exercises) {
            let work = Work::read(course, &course.exercises_dir(), exercise);
            if self.grade(exercise, &work, &Cancel::default())?.status != Status::Passed {
                return Ok(exercise);
            }
        }
        bail!("every exercise passes, so name the one that you mean, such as 3")
    }
}
