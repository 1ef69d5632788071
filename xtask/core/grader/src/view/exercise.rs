//! One exercise in full.

use colored::Colorize;
use course::{Course, Exercise};

use super::symbol;
use crate::explain::text::{WIDTH, counted, indented, labelled, printable, shortened};
use crate::report::{ExerciseReport, Status, TestReport, TestStatus};

const MOST_PRINTED_LINES: usize = 12;
const MOST_REMARKS: usize = 2;

/// How much to say of an exercise that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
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
    detail: Detail,
) -> String {
    let (state, body) = match report.status {
        Status::Passed => ("passed", vec![passed(course, exercise, report)]),
        Status::Error => (
            "could not be tested",
            Vec::from_iter(report.message.clone()),
        ),
        Status::Todo => ("is to do", vec![functions(exercise, report)]),
        Status::Failed => ("failed", failures(exercise, report, detail)),
    };
    let heading = format!("{} {state}", exercise.id).bold();
    let body = indented(&painted(&body.join("\n\n")), 2);
    format!("{} {heading}\n\n{body}", symbol(report.status))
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
        .map(|f| f.name().len())
        .max()
        .unwrap_or(0);
    let mut lines = Vec::new();
    for function in &exercise.functions {
        let name = function.name();
        let with = |status| {
            let own = report
                .tests
                .iter()
                .filter(move |test| test.function == name);
            own.filter(move |test| test.status == status)
        };
        let state = if let failed @ 1.. = with(TestStatus::Failed).count() {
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
        };
        lines.push(labelled(&format!("{name:<width$}  "), &state));
    }
    lines.join("\n")
}

fn failures(exercise: &Exercise, report: &ExerciseReport, detail: Detail) -> Vec<String> {
    let shown = if detail == Detail::FirstFailure {
        1
    } else {
        usize::MAX
    };
    let mut sections = Vec::new();
    for failure in report.main_failures().take(shown) {
        sections.extend(failure.message.clone());
        sections.extend(failure.output.as_deref().map(printed));
        let test = format!("{}, in tests/{}", failure.name, exercise.file_name());
        let mut tests = vec![labelled("test: ", &test)];
        if detail == Detail::AllFailures {
            let is_sibling = |t: &&TestReport| t.function == failure.function && !t.simplest;
            let others = report.tests.iter().filter(is_sibling);
            tests.extend(
                others
                    .filter(|t| t.status == TestStatus::Failed)
                    .map(in_brief),
            );
        }
        sections.push(tests.join("\n"));
    }
    if exercise.functions.len() > 1 {
        sections.push(functions(exercise, report));
    }
    sections
}

/// One line, so that the explanation above stays on the screen.
fn in_brief(test: &TestReport) -> String {
    let name = format!("also: {}", test.name);
    let (Some(call), Some(actual)) = (&test.call, &test.actual) else {
        return name;
    };
    let line = format!(
        "{name}: {} gave {actual}",
        call.replace(".parse().unwrap()", "")
    );
    let is_plain = line.chars().count() <= WIDTH && !actual.contains('"');
    if is_plain { line } else { name }
}

/// What a student's code printed, set off so that it cannot pass for our own words.
pub fn printed(output: &str) -> String {
    let output = printable(output);
    let mut lines = vec!["your code printed:".to_string()];
    let quote = |line| {
        format!("| {}", shortened(line, WIDTH - 2))
            .trim_end()
            .to_string()
    };
    lines.extend(output.lines().take(MOST_PRINTED_LINES).map(quote));
    if output.lines().count() > MOST_PRINTED_LINES {
        lines.push("(and more)".to_string());
    }
    lines.join("\n")
}

/// Clippy's remarks on an exercise that passed, or `None` if it has none.
pub fn advice(exercise: &Exercise, remarks: &[String]) -> Option<String> {
    let count = counted(remarks.first().map(|_| remarks.len())?, "remark");
    let mut sections = vec![format!(
        "Clippy has {count} on {}. It is advice, and changes no verdict.",
        exercise.id
    )];
    for remark in remarks.iter().take(MOST_REMARKS) {
        // The lines that start with `=` are about lint levels and links.
        let lines = remark
            .lines()
            .filter(|line| !line.trim_start().starts_with("= "));
        sections.push(lines.collect::<Vec<_>>().join("\n"));
    }
    Some(indented(&sections.join("\n\n"), 2))
}

/// `text` with the labels at the start of its lines in colour.
pub fn painted(text: &str) -> String {
    let paint = |line: &str| match line.split_once(':') {
        Some((label @ ("note" | "test" | "also"), rest)) => format!("{}:{rest}", label.bold()),
        Some((label @ ("help" | "next"), rest)) => format!("{}:{rest}", label.cyan().bold()),
        Some((label @ "expected", rest)) => format!("{label}:{}", rest.green()),
        Some((label @ ("  actual" | "   panic"), rest)) => format!("{label}:{}", rest.red()),
        Some((label, rest)) if label.starts_with("error") => {
            format!("{}:{rest}", label.red().bold())
        }
        _ => line.to_string(),
    };
    text.lines().map(paint).collect::<Vec<_>>().join("\n")
}
