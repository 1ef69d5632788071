//! The difference in behaviour, from both sides' verdicts on the same calls.
//!
//! The solution gives every expected answer, so the student's code agrees with it
//! just where it passes, and the simplest failure is the smallest board where they part.

use std::collections::HashSet;

use course::{Exercise, Function};
use grader::explain::text::{counted, wrapped};
use grader::report::{ExerciseReport, Status, TestReport, TestStatus};
use protocol::{Expected, Test, Value};

/// A line or a paragraph for each function, as plain text.
pub fn compare(
    exercise: &Exercise,
    key: &[Test],
    student: &ExerciseReport,
    solution: &ExerciseReport,
) -> String {
    let number = exercise.number();
    if solution.status != Status::Passed {
        return wrapped(&format!(
            "behaviour is not compared, because the solution fails its own tests. \
             See `cargo xtask check {number} --solutions`"
        ));
    }
    if let Some(message) = &student.message {
        let reason = message.split("\n\n").next().unwrap_or_default();
        return wrapped(&format!("it cannot be run: {}", reason.replace('\n', " ")));
    }
    let paragraphs = (exercise.functions.iter()).map(|function| of(function, key, student));
    Vec::from_iter(paragraphs).join("\n").trim_end().to_string()
}

fn of(function: &Function, key: &[Test], student: &ExerciseReport) -> String {
    let name = function.name();
    let tests = || student.tests.iter().filter(|test| test.function == name);
    let with = |status| tests().find(|test| test.status == status);
    let message = |test: &TestReport| test.message.clone().unwrap_or_default();

    if let Some(simplest) = tests().find(|test| test.simplest) {
        let heading = format!("{name} parts from the solution. The smallest case:");
        format!("{}\n\n{}\n", wrapped(&heading), message(simplest))
    } else if let Some(blocked) = with(TestStatus::Blocked) {
        let heading = format!("{name} parts from the solution too:");
        format!("{}\n{}", wrapped(&heading), message(blocked))
    } else if with(TestStatus::Todo).is_some() {
        wrapped(&format!("{name} is not finished: it reaches a todo!()"))
    } else {
        wrapped(&format!("{name} {}", agreement(function, key)))
    }
}

fn agreement(function: &Function, key: &[Test]) -> String {
    let tested = function.tested();
    let (mut boards, mut calls) = (HashSet::new(), HashSet::new());
    let mut has_many_answers = false;
    for test in key.iter().filter(|test| test.function == tested.name) {
        test.for_each_call(&mut |arguments, expected| {
            has_many_answers |= matches!(expected, Expected::Placement(_));
            match arguments {
                [Value::Board(board), ..] => boards.insert(board.clone()),
                _ => calls.insert(format!("{arguments:?}")),
            };
            true
        });
    }
    let all = match &tested.parameters[..] {
        _ if calls.is_empty() => counted(boards.len(), "board"),
        [(_, only)] if only == "usize" => counted(calls.len(), "size"),
        _ => counted(calls.len(), "call"),
    };
    match has_many_answers {
        true => format!("agrees on all {all} (any valid placement counts)"),
        false => format!("agrees on all {all}"),
    }
}
