//! Reports for GitHub Actions: annotations on the pull request, and a job summary.

use std::env;
use std::fs::File;
use std::io::Write;

use anyhow::{Context, Result};
use course::{WorkDir, syntax};
use term::text::{indented, printable};

use super::message::{plain, plain_all};
use crate::report::{ExerciseReport, Location, Report, Status, TestStatus};

/// One workflow command for each unfinished exercise in `dir`, and then the total.
/// GitHub shows only ten of each level, so further causes are left to the summary.
pub fn annotations(report: &Report, dir: &WorkDir) -> String {
    let mut lines = Vec::new();
    for exercise in &report.exercises {
        let Some(problem) = problems(exercise).into_iter().next() else {
            continue;
        };
        let level = match exercise.status {
            Status::Todo => "warning",
            _ => "error",
        };
        let (file, line) = match problem.location {
            Some(at) => (&at.file, at.line),
            None => (&exercise.file, line_of_function(dir, exercise).unwrap_or(1)),
        };
        let (file, title) = (property(file), property(&problem.title));
        let message = data(&printable(&problem.message));
        lines.push(format!(
            "::{level} file={file},line={line},title={title}::{message}"
        ));
    }
    lines.push(total(report));
    lines.join("\n")
}

/// A wrong answer has no line of its own, and a pull request shows only changed lines.
fn line_of_function(dir: &WorkDir, exercise: &ExerciseReport) -> Option<usize> {
    let to_do = || {
        exercise
            .tests
            .iter()
            .find(|test| test.status == TestStatus::Todo)
    };
    let test = exercise.main_failures().next().or_else(to_do)?;
    let source = dir.source(&format!("{}.rs", exercise.id));
    let functions = syntax::functions(source.text());
    let function = functions
        .iter()
        .find(|function| function.is_top_level && function.name == test.function)?;
    Some(function.line)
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
        for Problem { title, message, .. } in problems(exercise) {
            // An indented block has no fence that a student's text could close.
            explanations += &format!("\n### `{title}`\n\n{}\n", indented(&printable(&message), 4));
        }
    }
    let file = File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all((table + &explanations).as_bytes()))
        .with_context(|| {
            format!(
                "{}, named in GITHUB_STEP_SUMMARY, cannot be written",
                path.display()
            )
        })
}

struct Problem<'a> {
    title: String,
    message: String,
    location: Option<&'a Location>,
}

fn problems(exercise: &ExerciseReport) -> Vec<Problem<'_>> {
    let whole = |message, location| {
        let title = exercise.id.clone();
        vec![Problem {
            title,
            message,
            location,
        }]
    };
    match (exercise.status, &exercise.error) {
        (Status::Todo, _) => whole("this exercise still has a todo!()".to_string(), None),
        (_, Some(error)) => whole(plain_all(&error.messages), error.location.as_ref()),
        _ => exercise
            .main_failures()
            .map(|test| Problem {
                title: format!("{}: {}", exercise.id, test.function),
                message: test.message.as_ref().map(plain).unwrap_or_default(),
                location: test.location.as_ref(),
            })
            .collect(),
    }
}

fn total(report: &Report) -> String {
    format!(
        "{} of {} exercises passed",
        report.passed(),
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
