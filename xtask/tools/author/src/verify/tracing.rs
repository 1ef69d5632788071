//! Checks that a right answer can be recorded, and that no finding speaks against it.

use anyhow::Result;
use course::{Exercise, Function, Work};
use grader::Grader;
use grader::finding::{self, Run};
use grader::recording::Recorder;
use protocol::{Expected, Test, Value};

/// An instrumented program is not optimised, so larger calls would take too long.
const LARGEST_CALL: usize = 6;

/// What is wrong with the recordings of this right answer, if anything.
pub fn fault(grader: &Grader, exercise: &Exercise, work: &Work) -> Result<Option<String>> {
    let tests = grader.answer_key(exercise)?;
    let found = grader.with_recorder(exercise, work, |recorder| {
        for function in &exercise.functions {
            for test in grader::tests_of(function, &tests) {
                for (arguments, expected) in sample_calls(function, test) {
                    if let Some(fault) = fault_of_call(recorder, function, &arguments, &expected)? {
                        return Ok(Some(format!("{fault}, in the test {}", test.name)));
                    }
                }
            }
        }
        Ok(None)
    })?;
    Ok(found.unwrap_or(Some(
        "cannot be followed line by line by `trace`".to_string(),
    )))
}

/// The first, the middle and the last call of a test.
fn sample_calls(function: &Function, test: &Test) -> Vec<(Vec<Value>, Expected)> {
    let mut indexes = vec![0, test.length / 2, test.length - 1];
    indexes.dedup();
    let calls = indexes
        .into_iter()
        .filter_map(|index| marking::call_at(test, index));
    calls
        .filter(|(arguments, _)| {
            finding::puzzle(function, arguments).is_none_or(|puzzle| puzzle.size <= LARGEST_CALL)
        })
        .collect()
}

fn fault_of_call(
    recorder: &Recorder,
    function: &Function,
    arguments: &[Value],
    expected: &Expected,
) -> Result<Option<String>> {
    let Some((recording, result)) = recorder.record(function, arguments)? else {
        return Ok(Some("shows no line under `trace`".to_string()));
    };
    if !recording.is_cut && !result.as_ref().is_ok_and(|answer| expected.accepts(answer)) {
        return Ok(Some("fails under `trace`".to_string()));
    }
    let run = Run {
        function,
        arguments,
        expected,
        result: &result,
        recording: &recording,
    };
    Ok(finding::broken_rule(run)
        .map(|finding| format!("is right, but gets the finding {:?}", finding.says)))
}
