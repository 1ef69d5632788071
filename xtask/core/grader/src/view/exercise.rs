//! One exercise in full.

use colored::Colorize;
use course::{Course, Exercise, Function};
use term::Label;
use term::text::{WIDTH, counted, indented, labelled, printable, shortened};

use super::message::{painted, painted_all};
use super::overview::symbol;
use crate::report::{ExerciseReport, Status, TestReport, TestStatus};

/// How many lines of a student's prints go under a failure.
pub const MOST_PRINTED_LINES: usize = 12;
const MOST_WARNINGS: usize = 2;

/// How much to say of an exercise that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verbosity {
    /// The simplest failure of the first function that has one.
    FirstFailure,
    /// That of each function, and then every other failure in brief.
    AllFailures,
}

/// A heading, and under it what is wrong or left to do.
pub fn details(
    course: &Course,
    exercise: &Exercise,
    report: &ExerciseReport,
    verbosity: Verbosity,
) -> String {
    let (state, body) = match report.status {
        Status::Passed => ("passed", passed(course, exercise, report)),
        Status::Error => ("could not be tested", painted_all(report.error_messages())),
        Status::Todo => ("is to do", functions(exercise, report)),
        Status::Failed => ("failed", failures(exercise, report, verbosity)),
    };
    let heading = format!("{} {state}", exercise.id).bold();
    format!(
        "{} {heading}\n\n{}",
        symbol(report.status),
        indented(&body, 2)
    )
}

fn passed(course: &Course, exercise: &Exercise, report: &ExerciseReport) -> String {
    let tests = format!("all {} pass", counted(report.tests.len(), "test"));
    let solution = course
        .solutions_dir()
        .map(|dir| course.shown(&dir.join(exercise.file_name())));
    match solution {
        Ok(path) if path != report.file => format!("{tests}. Compare yours with {path}"),
        _ => tests,
    }
}

/// Each function on a line, with how far it is.
fn functions(exercise: &Exercise, report: &ExerciseReport) -> String {
    let width = exercise
        .functions
        .iter()
        .map(|function| function.name().len())
        .max()
        .unwrap_or(0);
    let mut lines = Vec::new();
    for function in &exercise.functions {
        lines.push(labelled(
            &format!("{:<width$}  ", function.name()),
            &state(function, report),
        ));
    }
    lines.join("\n")
}

fn state(function: &Function, report: &ExerciseReport) -> String {
    let with = |status| {
        report
            .tests_of(function.name())
            .filter(move |test| test.status == status)
    };
    let failed = with(TestStatus::Failed).count();
    if failed > 0 {
        format!("fails {}", counted(failed, "test"))
    } else if with(TestStatus::Blocked).next().is_some() {
        format!(
            "waits on {}",
            function.rests_on.as_deref().unwrap_or("a failure")
        )
    } else if let Some(todo) = with(TestStatus::Todo).next() {
        match &todo.location {
            Some(at) if at.file == report.file => {
                format!("reaches the todo!() on line {}", at.line)
            }
            Some(at) => format!("reaches a todo!() in {}", printable(&at.file)),
            None => "is not written yet".to_string(),
        }
    } else {
        "passes".to_string()
    }
}

fn failures(exercise: &Exercise, report: &ExerciseReport, verbosity: Verbosity) -> String {
    let mut sections = Vec::new();
    for failure in report.main_failures() {
        sections.extend(failure.message.as_ref().map(painted));
        sections.extend(
            failure
                .output
                .as_deref()
                .map(|output| printed(output, Some(MOST_PRINTED_LINES))),
        );
        let test = format!("{}, in tests/{}", failure.name, exercise.file_name());
        let mut tests = vec![Label::Test.painted(&test)];
        if verbosity == Verbosity::AllFailures {
            let others = report
                .tests_of(&failure.function)
                .filter(|test| test.status == TestStatus::Failed && !test.is_simplest);
            tests.extend(others.map(in_brief));
        }
        sections.push(tests.join("\n"));
        if verbosity == Verbosity::FirstFailure {
            break;
        }
    }
    if exercise.functions.len() > 1 {
        sections.push(functions(exercise, report));
    }
    sections.join("\n\n")
}

/// One line, so that the explanation above stays on the screen.
fn in_brief(test: &TestReport) -> String {
    let mut line = test.name.clone();
    if let (Some(call), Some(actual)) = (&test.call, &test.actual) {
        let longer = format!("{line}: {} gave {actual}", call.brief);
        let is_a_picture = actual.contains('"');
        if "also: ".len() + longer.chars().count() <= WIDTH && !is_a_picture {
            line = longer;
        }
    }
    Label::Also.painted(&line)
}

/// What a student's code printed, set off so that it cannot pass for our own words.
/// With `most_lines`, it is cut to that many, each of the width of a message.
pub fn printed(output: &str, most_lines: Option<usize>) -> String {
    let mut lines = vec!["your code printed:".to_string()];
    for (index, line) in printable(output).lines().enumerate() {
        if Some(index) == most_lines {
            lines.push("(and more)".to_string());
            break;
        }
        let width = if most_lines.is_some() {
            WIDTH - 2
        } else {
            usize::MAX
        };
        lines.push(
            format!("| {}", shortened(line, width))
                .trim_end()
                .to_string(),
        );
    }
    lines.join("\n")
}

/// Clippy's warnings on an exercise that passed, or `None` if it has none.
pub fn advice(exercise: &Exercise, warnings: &[String]) -> Option<String> {
    if warnings.is_empty() {
        return None;
    }
    let mut sections = vec![format!(
        "Clippy has {} on {}. It is advice, and changes no verdict.",
        counted(warnings.len(), "remark"),
        exercise.id
    )];
    for warning in warnings.iter().take(MOST_WARNINGS) {
        // The lines that start with `=` are about lint levels and links.
        let lines = warning
            .lines()
            .filter(|line| !line.trim_start().starts_with("= "));
        sections.push(lines.collect::<Vec<_>>().join("\n"));
    }
    Some(indented(&sections.join("\n\n"), 2))
}
