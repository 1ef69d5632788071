//! Checks that `trace` can follow a right answer line by line, and leaves it right.

use std::time::Duration;

use anyhow::Result;
use course::{Exercise, Work};
use grader::run::recording_mode;
use grader::{Cancel, Grader};
use instrument::{Instrumented, with_instrumented};
use protocol::{Step, Test};

/// An instrumented program is not optimised, so larger calls would take too long.
const LARGEST_CALL: usize = 6;

/// What is wrong with the trace of this right answer, if anything.
pub fn fault(grader: &Grader, exercise: &Exercise, work: &Work) -> Result<Option<String>> {
    let tests = grader.answer_key(exercise)?;
    let time = grader.course().limits.time();
    let found = with_instrumented(grader, exercise, work, |copy| {
        first_fault(copy, exercise, &tests, time)
    })?;
    Ok(found.unwrap_or(Some(
        "cannot be followed line by line by `trace`".to_string(),
    )))
}

/// Makes the first, the middle and the last call of each test.
fn first_fault(
    copy: &Instrumented,
    exercise: &Exercise,
    tests: &[Test],
    time: Duration,
) -> Result<Option<String>> {
    for function in &exercise.functions {
        for test in tests
            .iter()
            .filter(|test| test.function == function.tested().name)
        {
            let mut indexes = vec![0, test.length / 2, test.length - 1];
            indexes.dedup();
            for (arguments, expected) in indexes
                .into_iter()
                .filter_map(|index| marking::call_at(test, index))
            {
                if function.kind.piece().is_some()
                    && marking::difficulty(&arguments).0 > LARGEST_CALL
                {
                    continue;
                }
                let outcome = copy.program.call(
                    function,
                    &arguments,
                    recording_mode(function),
                    time,
                    &Cancel::default(),
                )?;
                if !outcome.result.is_ok_and(|answer| expected.accepts(&answer)) {
                    return Ok(Some(format!("fails the test {} under `trace`", test.name)));
                }
                if !outcome
                    .steps
                    .iter()
                    .any(|step| matches!(step, Step::Enter(..)))
                {
                    return Ok(Some(format!(
                        "shows no line under `trace`, in the test {}",
                        test.name
                    )));
                }
            }
        }
    }
    Ok(None)
}
