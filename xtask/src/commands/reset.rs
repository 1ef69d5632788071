//! `cargo xtask reset`.

use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use course::{Course, HELPERS, Source};
use grader::{Grader, view};

use crate::arguments::Arguments;

pub const USAGE: &str = "\
Puts the untouched stub back, after saving your file in .backups/.

Usage: cargo xtask reset EXERCISE...

`cargo xtask reset helpers` does the same for helpers.rs.";

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let words = arguments.words()?;
    ensure!(
        !words.is_empty(),
        "name the exercise to reset, as in `cargo xtask reset 3`"
    );
    let grader = Grader::new(Course::find()?)?;
    let course = &grader.course;
    let is_helpers = |word: &String| word == "helpers" || word.ends_with(HELPERS);
    let (helpers, words): (Vec<String>, Vec<String>) = words.into_iter().partition(is_helpers);
    if !words.is_empty() {
        for exercise in course.select(&words)? {
            view::say(&reset(course, &exercise.file_name())?);
            grader.forget_hints(exercise)?;
        }
    }
    if !helpers.is_empty() {
        view::say(&reset(course, HELPERS)?);
    }
    Ok(ExitCode::SUCCESS)
}

/// Resets one file, and says what it did.
fn reset(course: &Course, file_name: &str) -> Result<String> {
    let path = course.exercises_dir().join(file_name);
    let shown = course.shown(&path);
    let stub = course::text::read(&course.stubs_dir().join(file_name))?;
    let backup = match Source::read(&path) {
        Source::Text(text) if text == stub => return Ok(format!("{shown} is untouched already.")),
        Source::Missing => None,
        _ => Some(
            course
                .back_up(&path)
                .with_context(|| format!("{shown} was left as it is"))?,
        ),
    };
    fs::create_dir_all(course.exercises_dir())?;
    fs::write(&path, stub).with_context(|| format!("{shown} cannot be written"))?;
    let saved = backup.map(|backup| format!("\nYour work is saved in {}", course.shown(&backup)));
    Ok(format!(
        "{shown} is a fresh stub again.{}",
        saved.unwrap_or_default()
    ))
}
