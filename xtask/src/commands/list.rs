//! `cargo xtask list`.

use std::process::ExitCode;

use anyhow::Result;
use course::Course;
use grader::explain::text::{listed, wrapped};
use grader::{Grader, view};

use crate::arguments::Arguments;

pub const USAGE: &str = "\
Shows every exercise and its state, which comes from your files alone.

Usage: cargo xtask list [PART...]";

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let mut words = arguments.words()?;
    if words.is_empty() {
        words.push("all".to_string());
    }
    let grader = Grader::new(Course::find()?)?;
    let course = &grader.course;
    let exercises = course.select(&words)?;
    let report = grader.grade_folder(&course.exercises_dir(), &exercises)?;
    let graded = Vec::from_iter(exercises.into_iter().zip(&report.exercises));
    let mut text = view::overview(course, &graded);
    if course.assigned()?.len() < course.exercises.len() {
        let assigned = listed(&course.settings.assigned);
        text += &format!(
            "\n{}",
            wrapped(&format!("Assigned: {assigned}. The rest is optional."))
        );
    }
    view::finish(&text)
}
