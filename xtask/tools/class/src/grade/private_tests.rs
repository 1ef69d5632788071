//! The instructor's own tests. All that leaves here is which of them a function failed.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use course::Exercise;
use grader::{Assessment, Build, Cancel, Grader, Profile, Recipe};
use protocol::Test;

use super::flags::A_MOMENT;

/// The limit of a private test that can only raise a flag: the full one would cost a class hours.
/// A solver gets only [`A_MOMENT`], which is enough for a table of answers to answer wrongly.
const A_SHORT_TIME: Duration = Duration::from_millis(250);

/// For each function that passed the other tests, the name of a private one that it fails.
pub fn failures(
    grader: &Grader,
    exercise: &Exercise,
    assessment: &Assessment,
    tests: &[Test],
    cancel: &Cancel,
) -> Result<BTreeMap<String, String>> {
    let mut failures = BTreeMap::new();
    let salvaged;
    let program = match (&assessment.program, &assessment.salvaged) {
        (Some(program), _) => program,
        (None, Some(work)) if !tests.is_empty() => {
            salvaged = grader.build(Recipe::new(exercise, work, Profile::Debug), cancel)?;
            match &salvaged {
                Build::Built(program) => program,
                Build::Failed(_) => return Ok(failures),
            }
        }
        (None, _) => return Ok(failures),
    };
    let course = grader.course();
    for function in &exercise.functions {
        let time = if course.settings.private_tests_count {
            course.limits.time()
        } else if function.kind.piece().is_some() {
            A_MOMENT
        } else {
            A_SHORT_TIME
        };
        if assessment.report.has_passed(function.name())
            && let Some(test) = program.first_failure(function, tests, time, cancel)?
        {
            failures.insert(function.name().to_string(), test.name.clone());
        }
    }
    Ok(failures)
}
