//! Verdicts as `verify` needs them.

use anyhow::Result;
use course::{Exercise, Work};
use grader::report::ExerciseReport;
use grader::{Cancel, Grader, view};

/// Compiles and runs `work`, even if the cache has it or it is an untouched stub.
pub fn fresh_verdict(grader: &Grader, exercise: &Exercise, work: &Work) -> Result<ExerciseReport> {
    let tests = grader.answer_key(exercise)?;
    Ok(grader
        .assess(exercise, work, &tests, &Cancel::default())?
        .report)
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
