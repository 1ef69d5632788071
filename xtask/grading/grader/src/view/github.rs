//! Reports for GitHub Actions: annotations on the pull request, and a job summary.

use std::env;
use std::fs::File;
use std::io::Write;

use anyhow::{Context, Result};

use crate::explain::text::indented;
use crate::report::{ExerciseReport, Location, Report, Status};

/// One workflow command for each cause, and then the total.
pub fn annotations(report: &Report) -> String {
    let mut lines = Vec::new();
    for exercise in &report.exercises {
        for (title, message, location) in problems(exercise) {
            let level = if exercise.status == Status::Todo {
                "warning"
            } else {
                "error"
            };
            let (file, line) = location.map_or((&exercise.file, 1), |at| (&at.file, at.line));
            let (file, title, message) = (property(file), property(&title), data(message));
            lines.push(format!(
                "::{level} file={file},line={line},title={title}::{message}"
            ));
        }
    }
    lines.push(total(report));
    lines.join("\n")
}

/// Adds a table and each explanation to the job's summary, if this runs in a job.
pub fn append_summary(report: &Report) -> Result<()> {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY") else {
        return Ok(());
    };
    let mut table = format!("## {}\n\n| Exercise | State |\n|---|---|\n", total(report));
    let mut explanations = String::new();
    for exercise in &report.exercises {
        table += &format!("| `{}` | {} |\n", exercise.id, exercise.status.word());
        for (title, message, _) in problems(exercise) {
            // An indented block has no fence that a student's text could close.
            explanations += &format!("\n### `{title}`\n\n{}\n", indented(message, 4));
        }
    }
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all((table + &explanations).as_bytes()))
        .context("the file in GITHUB_STEP_SUMMARY cannot be written")
}

fn problems(exercise: &ExerciseReport) -> Vec<(String, &str, Option<&Location>)> {
    let title = exercise.id.clone();
    match (exercise.status, &exercise.message) {
        (Status::Todo, _) => vec![(title, "this exercise still has a todo!()", None)],
        (_, Some(message)) => vec![(title, message, exercise.location.as_ref())],
        _ => Vec::from_iter(exercise.main_failures().map(|test| {
            let message = test.message.as_deref().unwrap_or_default();
            (
                format!("{title}: {}", test.function),
                message,
                test.location.as_ref(),
            )
        })),
    }
}

fn total(report: &Report) -> String {
    let passed = report
        .exercises
        .iter()
        .filter(|e| e.status == Status::Passed);
    format!(
        "{} of {} exercises passed",
        passed.count(),
        report.exercises.len()
    )
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
