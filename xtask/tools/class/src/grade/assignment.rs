//! What is graded, and what it is worth.

use anyhow::{Result, bail, ensure};
use course::{Course, Exercise, HELPERS, Source};
use term::text::listed;

use super::amount::Amount;
use super::arguments::Options;
use super::student::Student;
use crate::intake::Wanted;

pub struct Assignment<'a> {
    pub title: &'a str,
    pub tasks: Vec<Task<'a>>,
    /// The files to take from each submission.
    pub wanted: Vec<Wanted>,
    /// The files of the exercises that are not assigned.
    pub others: Vec<Wanted>,
    /// The points that are taken off late work.
    pub late_penalty: Option<f64>,
}

/// An assigned exercise.
pub struct Task<'a> {
    pub exercise: &'a Exercise,
    pub points: f64,
    pub stub: Source,
    /// Whether a right function earns its share in a file that does not compile.
    pub scores_functions_that_compile: bool,
    /// Whether a function must pass the private tests too.
    pub counts_private_tests: bool,
}

impl<'a> Assignment<'a> {
    /// The course's settings, with the command line's changes.
    pub fn new(course: &'a Course, options: &'a Options) -> Result<Assignment<'a>> {
        let wanted = |name: String| Wanted::new(course, name);
        let mut assignment = Assignment {
            title: &options.title,
            tasks: Vec::new(),
            wanted: Vec::new(),
            others: Vec::new(),
            late_penalty: None,
        };
        for exercise in course.select(&options.assigned)? {
            let file = wanted(exercise.file_name());
            assignment.tasks.push(Task {
                exercise,
                points: course.points(exercise),
                stub: file.stub.clone(),
                scores_functions_that_compile: course.settings.score_functions_that_compile,
                counts_private_tests: course.settings.private_tests_count,
            });
            assignment.wanted.push(file);
        }
        assignment.wanted.push(wanted(HELPERS.to_string()));
        let names = course.exercises.iter().map(Exercise::file_name);
        let others = names.filter(|name| assignment.wanted.iter().all(|it| it.name != *name));
        assignment.others = others.map(wanted).collect();
        for setting in &options.points {
            assignment.set_points(course, setting)?;
        }
        if let Some(text) = &options.late_penalty {
            let most = assignment.max_score();
            let points = Amount::parse(text).map(|amount| amount.points(most).abs());
            let Some(points) = points.filter(|points| *points <= most) else {
                bail!(
                    "--late-penalty cannot take `{text}`. Give up to {most} points, or a percentage such as 10%"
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
        let is_named = |task: &&mut Task| named.iter().any(|it| it.id == task.exercise.id);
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

    /// Points out the exercises that nobody has begun, which were probably not set.
    pub fn note_on_undone(&self, students: &[Student]) -> Option<String> {
        let is_begun = |task: &&Task| {
            let name = task.exercise.file_name();
            let mut sources = students.iter().map(|it| it.submission.source(&name));
            sources.any(|source| source != Source::Missing && source != task.stub)
        };
        let (begun, undone): (Vec<&Task>, Vec<&Task>) = self.tasks.iter().partition(is_begun);
        if begun.is_empty() || undone.is_empty() {
            return None;
        }
        let numbers: Vec<_> = begun
            .iter()
            .map(|task| task.exercise.number().to_string())
            .collect();
        Some(format!(
            "nobody handed in work on {}, so everyone loses those points. If that was not set, add `--assigned {}`",
            listed(undone.iter().map(|task| &task.exercise.id)),
            numbers.join(",")
        ))
    }

    pub fn max_score(&self) -> f64 {
        rounded(self.tasks.iter().map(|task| task.points).sum())
    }
}

/// To two decimals, as gradebooks keep scores.
pub fn rounded(score: f64) -> f64 {
    // Adding zero turns the -0 of an empty sum into 0.
    (score * 100.0).round() / 100.0 + 0.0
}
