//! One exercise in full.

use colored::Colorize;
use course::{Course, Exercise, Function, Work, syntax};
use term::Label;
use term::text::{WIDTH, counted, indented, labelled, printable, shortened};

use super::fit::fitted;
use super::message::{MAX_PRINTED_LINES, painted, painted_all, printed};
use super::overview::symbol;
use crate::message::Detail;
use crate::mistakes;
use crate::report::{ExerciseReport, Status, TestReport, TestStatus};

/// What is left of 24 lines after the heading, the next step and the shell's prompt, or
/// after the heading and the footer of `watch`.
const BODY_HEIGHT: usize = 18;
const MAX_WARNINGS: usize = 3;

/// How much to say of an exercise that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verbosity {
    /// The simplest failure of the first function that has one, on one screen.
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
        Status::Error if tested_in_full(exercise, report).is_empty() => {
            ("could not be tested", errors(exercise, report, verbosity))
        }
        Status::Error => (
            "could not be tested in full",
            errors(exercise, report, verbosity),
        ),
        Status::Todo => ("is to do", functions(exercise, report)),
        Status::Failed if verbosity == Verbosity::FirstFailure => {
            ("failed", first_failure(exercise, report))
        }
        Status::Failed => ("failed", all_failures(exercise, report)),
    };
    let heading = format!("{} {state}", exercise.id).bold();
    format!(
        "{} {heading}\n\n{}",
        symbol(report.status),
        indented(&body, 2)
    )
}

fn passed(course: &Course, exercise: &Exercise, report: &ExerciseReport) -> String {
    let tests = format!("All {} pass", counted(report.tests.len(), "test"));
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
    if report.tests_of(function.name()).next().is_none() {
        "does not compile".to_string()
    } else if failed > 0 {
        format!("fails {}", counted(failed, "test"))
    } else if with(TestStatus::Blocked).next().is_some() {
        match &function.rests_on {
            _ if report.error.is_some() => "needs code that does not compile".to_string(),
            Some(base) => format!("may depend on {base}"),
            None => "was not tested in full".to_string(),
        }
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

/// The functions that have a verdict, in a file that does not compile.
fn tested_in_full<'a>(exercise: &'a Exercise, report: &ExerciseReport) -> Vec<&'a Function> {
    let has_a_verdict = |function: &&Function| {
        let mut tests = report.tests_of(function.name());
        report.has_passed(function.name())
            || tests.any(|test| matches!(test.status, TestStatus::Failed | TestStatus::Todo))
    };
    exercise.functions.iter().filter(has_a_verdict).collect()
}

/// Why the file makes no program, and how the functions stand that were graded anyway.
fn errors(exercise: &Exercise, report: &ExerciseReport, verbosity: Verbosity) -> String {
    let messages = report.error_messages();
    if verbosity == Verbosity::AllFailures {
        let rest = if report.tests.is_empty() {
            String::new()
        } else {
            all_failures(exercise, report)
        };
        return format!("{}\n\n{rest}", painted_all(messages))
            .trim_end()
            .to_string();
    }
    let mut rest: Vec<String> = messages
        .iter()
        .skip(1)
        .map(|message| message.fact.clone())
        .collect();
    for function in tested_in_full(exercise, report) {
        rest.push(format!("{} {}", function.name(), state(function, report)));
    }
    if messages.len() > 1 || report.main_failures().next().is_some() {
        rest.push(format!("see `check {} --all`", exercise.number()));
    }
    let also = if rest.is_empty() {
        String::new()
    } else {
        format!("\n\n{}", Label::Also.painted(&rest.join("; ")))
    };
    let room = BODY_HEIGHT + 1 - also.matches('\n').count();
    messages
        .first()
        .map(|first| fitted(first, None, room))
        .unwrap_or_default()
        + &also
}

/// The first function's simplest failure, and how the other functions stand.
fn first_failure(exercise: &Exercise, report: &ExerciseReport) -> String {
    let Some((failure, mut message)) = report
        .main_failures()
        .find_map(|test| Some((test, test.message.clone()?)))
    else {
        return functions(exercise, report);
    };
    let mut also = Vec::new();
    for function in &exercise.functions {
        let name = function.name();
        let is_blocked = report
            .tests_of(name)
            .any(|test| test.status == TestStatus::Blocked);
        if name == failure.function {
            // The first line and the board say all that the call in Rust would.
            if function.is_threat() || function.kind.piece().is_some() {
                message
                    .details
                    .retain(|detail| !matches!(detail, Detail::Call(_)));
            }
        } else if is_blocked && function.rests_on.as_ref() == Some(&failure.function) {
            also.push(format!(
                "Fix {} first. {name} may depend on it.",
                failure.function
            ));
        } else {
            also.push(format!("{name} {}.", state(function, report)));
        }
    }
    let also = if also.is_empty() {
        String::new()
    } else {
        format!("\n{}", Label::Also.painted(&also.join(" ")))
    };
    fitted(
        &message,
        failure.output.as_deref(),
        BODY_HEIGHT - also.matches('\n').count(),
    ) + &also
}

fn all_failures(exercise: &Exercise, report: &ExerciseReport) -> String {
    let mut sections = Vec::new();
    for failure in report.main_failures() {
        sections.extend(failure.message.as_ref().map(painted));
        sections.extend(
            failure
                .output
                .as_deref()
                .map(|output| printed(output, Some(MAX_PRINTED_LINES))),
        );
        if let (Some(mistake), Some(_)) = (&failure.mistake, failure.finding) {
            sections.push(Label::Note.painted(&mistakes::as_note(&mistake.says)));
        }
        let mut tests = vec![Label::Test.painted(&name_and_file(exercise, failure))];
        let others = report
            .tests_of(&failure.function)
            .filter(|test| test.status == TestStatus::Failed && !test.is_simplest);
        tests.extend(others.map(in_brief));
        sections.push(tests.join("\n"));
    }
    if exercise.functions.len() > 1 {
        sections.push(functions(exercise, report));
    }
    sections.join("\n\n")
}

fn name_and_file(exercise: &Exercise, test: &TestReport) -> String {
    format!("{}, in tests/{}", test.name, exercise.file_name())
}

fn in_brief(test: &TestReport) -> String {
    let fact = test.message.as_ref().map_or("", |message| &message.fact);
    Label::Also.painted(&format!("{}: {fact}", test.name))
}

/// Clippy's warnings on an exercise that passed, a line for each, or `None` if it has none.
pub fn advice(exercise: &Exercise, warnings: &[String]) -> Option<String> {
    if warnings.is_empty() {
        return None;
    }
    let mut lines = vec![format!(
        "Clippy has {} on {}. This is advice, and changes no verdict.",
        counted(warnings.len(), "remark"),
        exercise.id
    )];
    for warning in warnings.iter().take(MAX_WARNINGS) {
        lines.push(shortened(&format!("  {}", printable(warning)), WIDTH));
    }
    lines.push("To see the details, run `cargo clippy -p exercises`.".to_string());
    Some(lines.join("\n"))
}

/// What a student may wonder about when nothing fails: their prints, and a `main` of their own.
pub fn prints_and_main(exercise: &Exercise, work: &Work) -> Option<String> {
    const PRINTS: [&str; 5] = ["print", "println", "eprint", "eprintln", "dbg"];
    let source = work.exercise.text();
    let (tokens, number) = (syntax::tokens(source), exercise.number());
    let is_main = |function: &syntax::Definition| function.is_top_level && function.name == "main";
    let note = if syntax::functions(source).iter().any(is_main) {
        format!(
            "The `main` in this file is never run. To call your function yourself, \
             use `cargo xtask try {number}`."
        )
    } else if PRINTS
        .iter()
        .any(|name| syntax::has_sequence(&tokens, &[name, "!"]))
    {
        format!(
            "What your code prints is shown only for a call that fails. To see it for \
             any call, use `cargo xtask try {number}`."
        )
    } else {
        return None;
    };
    Some(Label::Note.painted(&note))
}
