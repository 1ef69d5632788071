//! What is graded, and what it is worth.

use anyhow::{Result, bail, ensure};
use course::{Course, Exercise, Source};

use super::options::Options;
use crate::intake::CourseFiles;
use crate::lms::rounded;
use crate::table;

pub struct Assignment<'a> {
    pub title: &'a str,
    pub tasks: Vec<Task<'a>>,
    pub files: CourseFiles,
    /// The points that are taken off late work.
    pub late_penalty: Option<f64>,
    /// Whether a right function earns its share in a file that does not compile.
    pub scores_functions_that_compile: bool,
}

/// An assigned exercise.
pub struct Task<'a> {
    pub exercise: &'a Exercise,
    pub points: f64,
    pub stub: Source,
}

impl<'a> Assignment<'a> {
    /// The course's settings, with the command line's changes.
    pub fn new(course: &'a Course, options: &'a Options) -> Result<Assignment<'a>> {
        let exercises = course.select(&options.list("--assigned"))?;
        let task = |exercise: &&'a Exercise| Task {
            exercise,
            points: course.points(exercise),
            stub: course.stubs_dir().source(&exercise.file_name()),
        };
        let mut assignment = Assignment {
            title: options.text("--title").unwrap_or("N-Queens"),
            tasks: exercises.iter().map(task).collect(),
            files: CourseFiles::new(course, &exercises),
            late_penalty: None,
            scores_functions_that_compile: course.settings.score_functions_that_compile,
        };
        for setting in options.list("--points") {
            assignment.set_points(course, &setting)?;
        }
        if let Some(text) = options.text("--late-penalty") {
            let most = assignment.max_score();
            let points = table::points(text, most).map(f64::abs);
            let Some(points) = points.filter(|points| *points <= most) else {
                bail!(
                    "--late-penalty cannot take `{text}`. Give up to {most} points, or a \
                     percentage such as 10%"
                );
            };
            assignment.late_penalty = Some(rounded(points));
        }
        Ok(assignment)
    }

    fn set_points(&mut self, course: &Course, setting: &str) -> Result<()> {
        let (name, points) = setting.split_once('=').unwrap_or_default();
        let Ok(points @ 0.0..=1e6) = points.trim().parse() else {
            bail!("--points cannot take `{setting}`. Write it like 7=2,8=2.5");
        };
        let named = course.select(&[name.trim().to_string()])?;
        let is_named = |task: &&mut Task| named.iter().any(|named| named.id == task.exercise.id);
        let tasks: Vec<_> = self.tasks.iter_mut().filter(is_named).collect();
        ensure!(
            !tasks.is_empty(),
            "--points names `{name}`, which is not assigned. Add it with --assigned"
        );
        for task in tasks {
            task.points = rounded(points);
        }
        Ok(())
    }

    pub fn max_score(&self) -> f64 {
        rounded(self.tasks.iter().map(|task| task.points).sum())
    }
}
