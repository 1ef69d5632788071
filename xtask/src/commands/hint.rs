//! `cargo xtask hint`.

use std::process::ExitCode;

use anyhow::Result;
use course::{Course, Work};
use grader::{Cancel, Grader, view};

use crate::arguments::Arguments;

pub const USAGE: &str = "\
Gives one more hint at each call: a nudge, the idea, then an outline in words.
If your code makes a mistake that the grader knows, that comes first.

Usage: cargo xtask hint [EXERCISE]

With no exercise, it takes the first one that has not passed.";

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let word = arguments.exercise()?;
    let grader = Grader::new(Course::find()?)?;
    let course = &grader.course;
    let exercise = grader.named_or_current(word.as_deref())?;
    let work = Work::read(course, &course.exercises_dir(), exercise);
    let report = grader.grade(exercise, &work, &Cancel::default())?;
    let hints = grader.next_hint(exercise, &report)?;
    let next = match hints.steps.len() < exercise.hints.len() {
        true => format!(
            "next: for one more, run `cargo xtask hint {}` again",
            exercise.number()
        ),
        false => format!(
            "next: watch your own code run, with `cargo xtask trace {} 4`",
            exercise.number()
        ),
    };
    view::finish(&format!(
        "{}\n\n{}",
        view::hints(exercise, &hints),
        view::painted(&next)
    ))
}
