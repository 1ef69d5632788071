//! The difference in behaviour, from both sides' verdicts on the same calls.
//!
//! The solution gives every expected answer, so the student's code agrees with it
//! just where it passes, and the simplest failure is the smallest board where they part.

use std::collections::HashSet;

use course::{Exercise, Function};
use grader::report::{ExerciseReport, Status, TestReport, TestStatus};
use grader::view;
use protocol::{Expected, Test, Value};
use term::text::{counted, wrapped};

use crate::grade::Verdict;

/// A line or a paragraph for each function, in colour where there is some.
pub fn compare(
    exercise: &Exercise,
    key: &[Test],
    verdict: &Verdict,
    solution: &ExerciseReport,
) -> String {
    let (number, student) = (exercise.number(), &verdict.report);
    if solution.status != Status::Passed {
        return wrapped(&format!(
            "behaviour is not compared, because the solution fails its own tests. \
             See `cargo xtask check {number} --solutions`"
        ));
    }
    if let Some(message) = student.error_messages().first() {
        return wrapped(&format!("it cannot be run: {}", message.fact));
    }
    let paragraphs = exercise
        .functions
        .iter()
        .map(|function| compare_function(function, key, student));
    let private = verdict.private_failures.iter();
    paragraphs
        .chain(private.map(|failure| wrapped(&failure.flag())))
        .collect::<Vec<_>>()
        .join("\n")
        .trim_end()
        .to_string()
}

fn compare_function(function: &Function, key: &[Test], student: &ExerciseReport) -> String {
    let name = function.name();
    let tests = || student.tests_of(name);
    let with = |status| tests().find(|test| test.status == status);
    let message = |test: &TestReport| test.message.as_ref().map(view::painted).unwrap_or_default();

    if let Some(simplest) = tests().find(|test| test.is_simplest) {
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
    for test in grader::tests_of(function, key) {
        test.for_each_call(&mut |arguments, expected| {
            has_many_answers |= matches!(expected, Expected::Placement(_));
            match arguments {
                [Value::Board(board), ..] => boards.insert(board.clone()),
                _ => calls.insert(format!("{arguments:?}")),
            };
            true
        });
    }
    let all = if calls.is_empty() {
        counted(boards.len(), "board")
    } else if tested.takes_only_a_size() {
        counted(calls.len(), "size")
    } else {
        counted(calls.len(), "call")
    };
    if has_many_answers {
        format!("agrees on all {all} (any valid placement counts)")
    } else {
        format!("agrees on all {all}")
    }
}
