//! `cargo xtask lesson`.

use std::process::ExitCode;

use anyhow::Result;
use colored::Colorize;
use course::Course;
use grader::{Grader, view};

use crate::arguments::Arguments;

pub const USAGE: &str = "\
Prints an exercise's lesson from COURSE.md.

Usage: cargo xtask lesson [EXERCISE]

With no exercise, it takes the first one that has not passed.";

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let word = arguments.exercise()?;
    let grader = Grader::new(Course::find()?)?;
    let exercise = grader.named_or_current(word.as_deref())?;
    let mut lines = Vec::new();
    let mut is_in_block = false;
    for line in grader.course.lesson(exercise)?.lines() {
        if line.starts_with("```") {
            is_in_block = !is_in_block;
        } else if is_in_block {
            lines.push(format!("  {line}").trim_end().to_string());
        } else if line.starts_with('#') {
            lines.push(line.trim_start_matches(['#', ' ']).bold().to_string());
        } else {
            lines.push(line.to_string());
        }
    }
    let next = format!("next: open exercises/{}", exercise.file_name());
    view::finish(&format!("{}\n\n{}", lines.join("\n"), view::painted(&next)))
}
