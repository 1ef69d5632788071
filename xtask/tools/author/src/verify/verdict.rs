//! Verdicts as `verify` needs them, and its own verdict on the course.

use anyhow::Result;
use course::{Exercise, Function, Work};
use grader::report::{ExerciseReport, Status, TestStatus};
use grader::{Grader, view};
use term::Exit;
use term::text::{counted, labelled};

/// Compiles and runs `work`, even if the cache has it or it is an untouched stub.
pub fn fresh_verdict(grader: &Grader, exercise: &Exercise, work: &Work) -> Result<ExerciseReport> {
    let tests = grader.answer_key(exercise)?;
    Ok(grader.assess(exercise, work, &tests)?.report)
}

/// The verdict, and the first reason for it.
pub fn outcome(report: &ExerciseReport) -> String {
    let verdict = format!("Its verdict is \"{}\"", report.status.word());
    let failures = report.main_failures().flat_map(|test| &test.message);
    match report.error_messages().iter().chain(failures).next() {
        Some(reason) => format!("{verdict}:\n{}", view::plain(reason)),
        None => verdict,
    }
}

/// Whether every test reaches a `todo!()`, but for those of the given functions, which pass.
pub fn is_stub(exercise: &Exercise, report: &ExerciseReport) -> bool {
    let is_as_it_should_be = |function: &Function| {
        let wanted = if function.is_given {
            TestStatus::Passed
        } else {
            TestStatus::Todo
        };
        report
            .tests_of(function.name())
            .all(|test| test.status == wanted)
    };
    report.status == Status::Todo && exercise.functions.iter().all(is_as_it_should_be)
}

/// What is wrong with the course, each in a sentence that names the next step.
pub type Faults = Vec<String>;

pub fn report(faults: &Faults) -> Result<Exit> {
    for fault in faults {
        term::say(&format!("\n{}", labelled("fault: ", fault)))?;
    }
    term::say(&format!("\n{} found.", counted(faults.len(), "fault")))?;
    Ok(Exit::success_if(faults.is_empty()))
}
